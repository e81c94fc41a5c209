"""A source and a page in, findings out. Pure: no browser, network, clock or disk."""
