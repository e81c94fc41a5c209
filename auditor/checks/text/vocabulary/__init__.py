"""What the checks know of written language: numbers, units, negations and wrong encodings."""
