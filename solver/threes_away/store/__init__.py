"""Solutions as files, which are called tables. Standard library only."""
