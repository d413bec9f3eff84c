"""The screens outside a battle: the title, and everything in a run."""
