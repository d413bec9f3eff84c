"""Pixels, colours and letters, and their encoding as terminal cells."""
