"""Strategies other than best play (habits, cards, bots and policy files), and their grading."""
