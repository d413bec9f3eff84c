"""What plays over the fighters: animations, particles, pop-ups and the camera."""
