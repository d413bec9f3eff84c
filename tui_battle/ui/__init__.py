"""The Textual app: screens, windows, the battle log and prompts."""

import os

# Textual reads this once, on import. Our own timer sets the pace; this only shortens the wait for a repaint.
os.environ.setdefault("TEXTUAL_FPS", "240")
