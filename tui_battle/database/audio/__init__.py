"""A pack's music and effects as text: reading them, and finding their faults. Nothing here makes a sound."""
