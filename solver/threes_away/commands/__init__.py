"""The commands of `threes`, with one module or package for each.

Each command has a public Python function of the same name. It also has what the command line
needs: `USAGE` and `EXAMPLES` for the help, `configure` to add its flags to a parser, and `run` to
call the function with the parsed flags and print the result.
"""
