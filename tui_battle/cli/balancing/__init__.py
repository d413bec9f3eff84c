"""The commands that have bots play: `report` finds what is unfair, `sim` measures it and `tune` mends it."""
