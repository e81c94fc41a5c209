"""Checks of how the post looks to a reader, on each screen."""
