"""Reads, checks and writes calendars, and chooses posts from them."""
