"""Reads a post's pages for one view. `loop.py` captures and compares for as long as the wait policy says."""
