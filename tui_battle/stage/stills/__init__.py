"""Pictures that do not move."""
