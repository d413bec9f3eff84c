"""Action commands in real time: set-up, grading and drawing, with no Textual and no clock."""
