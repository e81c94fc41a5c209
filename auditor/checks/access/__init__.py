"""Checks of who can read a post: paywalls, drafts and second copies."""
