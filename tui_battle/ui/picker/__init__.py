"""Choosing a single battle: its troop, its party, the bag and the opening."""
