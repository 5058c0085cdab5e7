"""Read a grid: a score sheet with a row for each round and a column for each player.

layout.py finds the headers, and turns a sheet that has its players down the side. columns.py says
what each column is, rows.py reads and checks the rounds, and games.py groups them into games.
"""
