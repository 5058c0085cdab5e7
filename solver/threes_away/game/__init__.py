"""The game itself, with each rule stated once. Standard library only.

Read turn.py for one player's throws, game.py for what any game must say, and pot.py for the book's.
"""
