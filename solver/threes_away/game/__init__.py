"""The rules of the game, each stated once. This package uses only the standard library.

Start with turn.py, for one player's throws. Then read game.py, for the interface that every game
implements, and pot.py, for the standard game.
"""
