"""Takes publications to a `Report`. The package is not called `audit`, since that is an exported function."""
