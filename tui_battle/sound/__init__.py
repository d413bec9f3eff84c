"""Music and effects.

The game holds a `player.SoundPlayer`, and asks `cues` what to name. All else here runs in a process of its
own, so that synthesis never delays a frame and a driver's complaints never reach the screen.
"""
