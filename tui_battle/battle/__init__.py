"""The rules. No display, clock or files."""
