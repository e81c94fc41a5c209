"""Finds where each source is published: lists a site, reads its pages, and pairs them with the sources by content."""
