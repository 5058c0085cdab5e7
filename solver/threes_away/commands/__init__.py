"""A module or a small package for each command: its function, result, text and flags."""
