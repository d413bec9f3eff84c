"""The time that the stage and the log live in."""

HURRY = 4.0


class BattleClock:
    """Follows the app's clock, but stands still in a pause. A hurry speeds up even what is under way."""

    def __init__(self) -> None:
        self.now = 0.0
        self.rate = 1.0
        self._real: float | None = None

    def follow(self, real: float) -> float:
        """Catch up with the app's clock. Returns the real seconds that have gone by."""
        elapsed = 0 if self._real is None else max(real - self._real, 0)
        self._real = real
        self.now += elapsed * self.rate
        return elapsed

    def resume(self, real: float) -> None:
        """Go on from here, as if no time had passed since it last followed."""
        self._real = real

    def in_app_time(self, moment: float) -> float:
        """When a moment of this time will come, by the app's clock."""
        return (self._real or 0) + (moment - self.now) / self.rate
