"""The pot game among perfect players, who are counted and not named.

counting.py reads a game into arrays, and says what that assumes. induction.py solves one round.
replays.py and horizon.py follow its sequels, and table.py makes the solution.
"""
