"""Checks of code blocks, inline code, and what a generator includes."""
