"""The fighters' drawings, poses and labels."""
