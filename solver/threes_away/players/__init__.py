"""Strategies other than best play, and their grades: habits, cards, bots and policy files."""
