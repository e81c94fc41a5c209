"""Each reader turns one kind of calendar file into the same tree of posts."""
