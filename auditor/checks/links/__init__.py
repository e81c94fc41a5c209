"""Checks that each link is there, leads where the source says, and works."""
