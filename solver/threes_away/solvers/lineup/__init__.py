"""The pot game among named players, each with a strategy.

It assumes what solvers/pot/counting.py does, and also that no strategy looks at the pot, and that
each ante in the pot is shared out alike. So the antes need no horizon.
"""
