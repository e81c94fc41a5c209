"""Reads the pages of a site: those that are listed, those that links lead to, and those that a path suggests."""
