"""Screens that lie over another, and return a result."""
