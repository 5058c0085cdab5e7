"""A score sheet with a row for each round and a column for each player, read as a log's turns."""
