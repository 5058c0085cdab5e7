"""Read game logs and score sheets as people keep them, and write logs. See docs/logs.md.

sheets.py turns a file into rows of text. forms.py turns those rows into games, whether they are a
log of throws, a list of scores or a grid of scores. replay_game.py then plays each game through.
"""
