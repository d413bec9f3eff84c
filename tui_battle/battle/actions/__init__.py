"""An action, from its menu entry to its last hit."""
