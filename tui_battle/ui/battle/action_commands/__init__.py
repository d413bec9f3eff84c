"""Action commands in real time: set-up, grading and drawing."""
