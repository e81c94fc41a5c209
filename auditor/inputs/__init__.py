"""The user's files, read within limits and so that every mistake can be named with its line."""
