"""Turns an alignment into findings. Each check is one file, named in `registry.py`."""
