"""One module for each site generator: how it is known, its settings, what it leaves out, and its syntax."""
