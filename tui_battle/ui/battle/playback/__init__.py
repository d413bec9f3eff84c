"""How events are played: what moves, shows and sounds, as of the callback that the log has reached."""
