"""The solvers, which find best play. They get the rules from `Turn` and `Game` objects.

Start with recursion.py, which solves one turn, and game_recursion.py, which solves a whole game.
Both are short and slow. The subpackages are faster solvers that are tested against those two, and
dispatch.py chooses among them.
"""
