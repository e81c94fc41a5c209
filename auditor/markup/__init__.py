"""HTML to `Document`, for sources, pages and API replies alike."""
