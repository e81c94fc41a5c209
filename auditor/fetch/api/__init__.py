"""Observation through a platform's public API: a stranger's view of what is stored."""
