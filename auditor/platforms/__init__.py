"""Each platform has its markers in NAME.yaml and, if it has an API, its `CLIENT` in NAME.py."""
