"""One module for each source format. `FORMATS` in `sources/source.py` lists them."""
