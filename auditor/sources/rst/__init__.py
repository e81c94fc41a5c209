"""Reads reStructuredText with docutils, and stands in for what Sphinx adds to it."""
