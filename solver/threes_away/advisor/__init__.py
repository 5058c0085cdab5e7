"""Answer a user's question: work out the position, find its table, and rank the keeps.

Start reading at advisor.py.
"""
