"""Matches, in exact integers."""
