"""What is kept on disk: saves, records and replays."""
