"""Each source format is one file, named in `registry.py`."""
