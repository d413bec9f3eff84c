"""Finds the stats at which a fight is won as often as its author wants."""
