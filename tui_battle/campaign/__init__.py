"""A run: its map, rewards and party, and the saves and records that outlast it. No display."""
