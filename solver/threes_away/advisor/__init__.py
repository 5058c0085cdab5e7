"""Answer a user's question: read it, find its table, and rank the keeps. Start at advisor.py."""
