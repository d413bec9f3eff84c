"""The title screen, and what it leads to before a run begins."""
