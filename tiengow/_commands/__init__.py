"""One module for each command, with `add_arguments(parser)` and `run(args)`. Its docstring is its help."""
