"""Reads an RPG Maker MV or MZ project into the same records as a pack."""
