"""A whole game: where its troops are met, its chapters, and what is unfair in it."""
