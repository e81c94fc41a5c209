"""The syntax that belongs to no one generator, and what the rules of all dialects are made of."""
