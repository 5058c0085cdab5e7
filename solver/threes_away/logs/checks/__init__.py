"""Four checks that test a score sheet against itself, and against what dice can do.

A heading cannot prove that a column is a player, and a row of numbers need not be a game. So a
sheet is first read into `ScoreRow`s, and these checks then decide what counts:

    labels.py   games are numbered in order, and a row with no number is not a new game
    sums.py     a row that adds up the rows above it is a total
    stated.py   a Total row or a Winner column must agree with the scores
    dice.py     a column that dice would almost never give is not a player

A check raises InputError if the sheet contradicts itself. If it has to choose between two readings,
it reports a doubt, which the review prints beside the payments.
"""
