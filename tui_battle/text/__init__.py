"""Events and content put into words, for every front end. No Textual."""
