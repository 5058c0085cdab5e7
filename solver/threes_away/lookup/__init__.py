"""The table format, and advice read from a table. Standard library only."""
