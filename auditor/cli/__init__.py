"""The command line: the only part that prints or exits.

Commands import the pipeline when they run, so that `--help` and shell completion stay quick.
"""
