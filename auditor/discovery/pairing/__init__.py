"""Decides which page shows which source. It touches no network and no disk."""
