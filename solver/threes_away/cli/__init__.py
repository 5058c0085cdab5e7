"""The `threes` program, which runs the chosen module of commands/ and sets the exit status."""
