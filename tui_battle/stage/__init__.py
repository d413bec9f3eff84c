"""Pixels: sprites, motion and effects, as functions of time. No Textual, no clock."""
