"""Two versions of some content: getting the earlier from git, and naming what differs."""
