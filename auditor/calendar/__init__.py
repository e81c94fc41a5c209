"""The user's calendar: its format, loading it, choosing from it, and drafting one."""
