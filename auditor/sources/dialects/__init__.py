"""A dialect is what one generator or platform adds to Markdown. Each is one file, named in `registry.py`."""
