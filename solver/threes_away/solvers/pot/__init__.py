"""Solve the pot game for perfect players.

Perfect players all play alike, so it is enough to know how many hold the lead, and not which ones.

    counting.py    reads the rules of a round into arrays, and lists what the solvers assume
    induction.py   solves one round, given the values of the rounds that can follow it
    replays.py     finds the values of all rounds exactly, for goal `win`
    horizon.py     finds them to an error bound, for goal `money` and the `stretch` schedule
    deviation.py   finds the chance of one player who does not play like the others
    table.py       puts the results together as a `Solution`
"""
