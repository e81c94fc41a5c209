"""Turns an alignment into findings. `engine` runs the checks, and each other package holds those of one area."""
