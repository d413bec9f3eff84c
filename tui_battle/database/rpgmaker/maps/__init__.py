"""A project's maps: what can happen on each, and the order in which a player comes to it."""
