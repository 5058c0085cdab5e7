"""The solver: from rules to tables."""
