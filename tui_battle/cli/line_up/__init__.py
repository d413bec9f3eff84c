"""From options to matchups, for every command that measures fights."""
