"""Looking at a publication, with a browser or through an API."""
