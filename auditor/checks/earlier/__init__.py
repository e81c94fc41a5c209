"""Compares a page with the one that last passed, or with another site's."""
