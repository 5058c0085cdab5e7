"""The `threes` command: a thin module for each subcommand, imported only when it is run."""
