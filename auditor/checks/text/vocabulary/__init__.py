"""What the checks know of written language: numbers, units, signs and negations."""
