"""What earlier runs found, in SQLite, and telling the user when that changes."""
