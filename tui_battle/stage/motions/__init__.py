"""Plays a pack's motions: who is where, and in what pose, at any moment."""
