"""The classic rule set."""
