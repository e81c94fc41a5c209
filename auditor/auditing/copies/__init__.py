"""Checks the copies of a post that a site gives strangers besides its page: in feeds, in a public API and as AMP."""
