"""Lists a site's posts without a browser. Feeds and sitemaps are read here, and APIs by the platforms' clients."""
