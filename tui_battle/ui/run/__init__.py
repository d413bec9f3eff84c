"""The screens of a run, between its battles."""
