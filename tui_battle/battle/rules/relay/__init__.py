"""The relay rule set."""
