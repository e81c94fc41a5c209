"""The ways of listing a site. Each is one module with a `LISTER`, and one line in registry.py."""
