"""Turns a platform's export into source files and a calendar."""
