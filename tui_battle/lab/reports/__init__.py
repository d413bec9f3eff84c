"""What a batch of battles or runs came to, for people and for scripts."""
