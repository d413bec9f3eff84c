"""The duo rule set."""
