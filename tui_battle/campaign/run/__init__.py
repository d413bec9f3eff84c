"""The rules of a run: its map, stops, rewards and party."""
