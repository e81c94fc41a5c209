"""Checks of the title, and of what a page tells search engines."""
