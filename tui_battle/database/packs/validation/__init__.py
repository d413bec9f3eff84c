"""Finds what is wrong with a pack before it is played."""
