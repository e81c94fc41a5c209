"""Reports: each format is a function from a `Report` to text."""
