"""The commands that balance a whole game: `report` finds what is unfair, and `tune` what to type."""
