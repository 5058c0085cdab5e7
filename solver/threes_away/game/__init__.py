"""The game itself: rules, dice, turns and rounds. Standard library only."""
