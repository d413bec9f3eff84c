"""Whether a project's figures can be trusted, and what its author has said to that end."""
