"""From a game to best play. No solver states a rule: each asks the game.

recursion.py solves any turn and game_recursion.py any game, plainly. The packages beside them are
fast, say what they assume, and are tested against those two. dispatch.py picks one.
"""
