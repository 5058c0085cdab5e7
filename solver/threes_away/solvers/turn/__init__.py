"""Fast solvers for one turn. Each is tested against solvers/recursion.py."""
