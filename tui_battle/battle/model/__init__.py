"""The state of a battle, and the fighters in it."""
