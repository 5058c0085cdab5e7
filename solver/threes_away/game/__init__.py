"""The game itself, with each rule stated once. Standard library only."""
