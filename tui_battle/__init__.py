"""A turn-based battle game for the terminal."""
