"""A project's troop pages and common events, read into our scripts."""
