"""Fast solvers for one turn, tested against solvers/recursion.py. Start with kernel.py."""
