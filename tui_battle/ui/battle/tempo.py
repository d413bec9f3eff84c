"""The time that the stage and the log live in."""

from tui_battle.stage.stage import Stage
from tui_battle.ui.windows.picture import StageWindow

HURRY = 4.0


class Tempo:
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

    def skip(self, seconds: float) -> None:
        if self._real is not None:
            self._real += seconds

    def by_the_clock(self, moment: float) -> float:
        """When a moment of this time will come, by the app's clock."""
        return (self._real or 0) + (moment - self.now) / self.rate


class Battlefield(StageWindow):
    def __init__(self, stage: Stage, tempo: Tempo) -> None:
        super().__init__(stage)
        self._tempo = tempo

    def advance(self, now: float) -> float:
        return self._tempo.by_the_clock(super().advance(self._tempo.now))

    def figure_under_mouse(self) -> object:
        return self.stage.figure_at(*self.mouse, self._tempo.now)
