"""What can be told about a project's JavaScript by reading it. None of it is ever run."""
