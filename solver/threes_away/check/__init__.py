"""Check a solution in two independent ways: by exact proof, and by simulation with seeded dice.

Nothing here imports the solvers. proof.py and simulation.py each explain their method, and
verify.py runs both.
"""
