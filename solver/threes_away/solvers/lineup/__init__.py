"""Work out the pot game for a line-up: particular players, each with their own strategy.

    settlements.py   says which player gets what, for each way that a round can end
    round.py         finds the chance of each of those settlements
    game.py          adds up the rounds of one game; start here
    evening.py       plays several games in a row

These make the assumptions listed in solvers/pot/counting.py, and two more: no strategy depends on
the size of the pot, and every ante in the pot is shared out in the same way. So rounds that differ
only in their pot are solved once, and the expected antes need no cut-off.
"""
