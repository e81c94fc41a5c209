"""Finds where each word of a source stands on a page. It uses no browser, network, clock or disk."""
