"""Single battles, for players and makers: picking one, testing it, and watching it again."""
