"""Solve matches exactly. A match is a fixed number of rounds, and the best total wins.

    chains.py   finds best play; start here
    totals.py   adds up independent turns, and compares final totals
    shares.py   finds the share of the win that given strategies get
    table.py    presents best play as a `Solution`

These assume that the seats throw in order, that a turn adds `Match.points_for` to the player's own
total, and that the best totals share the win equally. `check_assumptions` rejects any other match.

Totals are kept as *costs*, so that lower is always better: the points, negated if the highest wins.
"""
