"""The solver: from a problem to its solution. Begin with recursion.py."""
