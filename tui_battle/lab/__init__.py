"""Batches of battles and runs, played by bots, and reports on them. No screen."""
