"""The `threes` program: it picks a module of commands/, runs it, and sets the exit status."""
