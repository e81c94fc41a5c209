"""Keeps what earlier runs found, in SQLite, and tells the user when that changes."""
