"""Keeps all that a run's verdicts rest on in a folder, and reads it back."""
