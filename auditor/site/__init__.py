"""What the pages of a site teach about it. It touches no network and no disk."""
