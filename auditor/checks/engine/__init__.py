"""Runs the checks, and turns what they yield into findings with ids."""
