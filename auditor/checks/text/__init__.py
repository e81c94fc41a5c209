"""Checks of the prose: words that are lost, changed, added, doubled or garbled."""
