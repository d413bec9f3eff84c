"""What passes in and out of a battle: set-ups, requests, answers, events and views."""
