"""Takes a snapshot of a page, with a browser or through an API. It knows no source."""
