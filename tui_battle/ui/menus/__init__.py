"""Screens that can be opened from anywhere: pause, help, settings and inspect."""
