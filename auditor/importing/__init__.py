"""Turns what a platform stores into source files and a calendar, and keeps them up to date."""
