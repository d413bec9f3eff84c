"""The game as lines of text and numbered menus, for screen readers and scripts. No Textual, no clock."""
