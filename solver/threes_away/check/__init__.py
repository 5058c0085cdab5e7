"""The proof checker and the simulator. Nothing here imports the solver."""
