"""The small advisor: a question, its table, and the ranked keeps. Begin with advisor.py."""
