"""One module for each command, named after it.

Its docstring is its help. `configure(parser)` adds its arguments, and `run(args, out)` returns its exit status.
Every module is imported for `--help`, so each imports what it works with inside `run`.
"""
