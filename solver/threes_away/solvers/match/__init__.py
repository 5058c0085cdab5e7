"""Matches, in exact integers.

These solvers assume that the seats throw in turn, that a turn adds `points_for` to the mover's own
total, and that the best totals share the win equally. `check_assumptions` refuses any other.

They count in *costs*, of which less is better: the points, negated if the highest wins.
"""
