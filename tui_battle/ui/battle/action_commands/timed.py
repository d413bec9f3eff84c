"""The prompts that want one press, timed by their own panel: sweep, charge and reveal."""

from collections.abc import Sequence

from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import Charge, Reveal, Sweep
from tui_battle.ui.battle.action_commands.game import (
    ARROWS,
    EARLIEST_WINDOW_MS,
    KEY_POOL,
    READING_MS,
    READY_MS,
    SHORTEST_WINDOW_MS,
    Conditions,
    Game,
    Grading,
    grade_beats,
    key_pool,
    zone_paint,
)
from tui_battle.ui.battle.action_commands.graders import (
    GRACE_MS,
    Beat,
    Press,
    Window,
)
from tui_battle.ui.battle.action_commands.panel import (
    DONE,
    FAINT,
    FILL,
    GOLD,
    KEYCAP,
    TEXT,
    TRAIL,
    WAITING,
    ZONE,
    Band,
    Paint,
    PromptPanel,
)

UNAIDED_WIND_UP_MS = 1200
QUICK_SHARE = 0.6
"""A key that is answered within this share of its time is perfect."""


class SweepGame(Game):
    """Stop the cursor in the zone, on any pass."""

    def __init__(self, prompt: Sweep, conditions: Conditions) -> None:
        self._conditions, self._pass_ms = conditions, max(prompt.pass_ms, SHORTEST_WINDOW_MS)
        self._passes = max(prompt.passes, 1)
        width = min(max(prompt.zone * conditions.ease, 0.02), 0.75)
        self._start = conditions.dice.uniform(0.25, max(min(0.7, 0.95 - width), 0.25))
        self._end = self._start + width
        windows = []
        for number in range(self._passes):
            entered = 1 - self._end if number % 2 else self._start
            opens = READING_MS + (number + entered) * self._pass_ms
            windows.append(Window(opens, opens + width * self._pass_ms))
        perfects = tuple(best for window in windows for best in conditions.perfect_around(sum(window) / 2))
        ends = READING_MS + self._passes * self._pass_ms
        self._beat = Beat(tuple(windows), READING_MS, ends, perfects=perfects)

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return tuple(sum(window) / 2 for window in self._beat.windows)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return grade_beats([self._beat], presses, now)

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        travelled = (
            max((verdict.at if verdict else min(now, self._beat.ends)) - READING_MS, 0) / self._pass_ms
        )
        number = min(int(travelled), self._passes - 1)
        share = travelled - number
        panel.heading = [self._conditions.confirm_cap, (" to stop in the zone", TEXT)]
        panel.corner = f"pass {number + 1}/{self._passes}"
        panel.band.zone(self._start, self._end, zone_paint(verdict))
        for opens, closes in self._beat.perfects[: zone_paint(verdict) == ZONE]:
            start, end = ((at - READING_MS) / self._pass_ms for at in (opens, closes))
            panel.band.cover(start, end, "★", GOLD)
        panel.band.marker(1 - share if number % 2 else share, -1 if number % 2 else 1, TRAIL)


def _draw_lights(band: Band, lights: int, progress: float, last: str, paint: Paint) -> None:
    """A fuse that burns through the lights to the last, which it reaches at progress 1."""
    end = 0.9
    band.cover(0, min(progress, 1) * end, "━", FILL)
    for light in range(1, lights):
        lit = progress >= light / lights
        band.write(light / lights * end, " ● " if lit else " ○ ", GOLD if lit else WAITING)
    band.write(1, f"[{last:^7}]", paint)


class ChargeGame(Game):
    """Left winds up, or it starts unaided; press on the last light. It stands in for hold-and-release."""

    keys = ("confirm", "left")

    def __init__(self, prompt: Charge, conditions: Conditions) -> None:
        self._conditions, self._lights = conditions, max(prompt.lights, 1)
        self._wind_ms = max(self._lights * prompt.step_ms, EARLIEST_WINDOW_MS)
        self._window_ms = max(prompt.window_ms, SHORTEST_WINDOW_MS) * conditions.ease

    def _began(self, presses: Sequence[Press]) -> float:
        return min([UNAIDED_WIND_UP_MS, *(max(at, 0) for at, key in presses if key == "left")])

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        margin = GRACE_MS / 2 if self._conditions.harder_ms else min(self._window_ms / 2, SHORTEST_WINDOW_MS)
        return (self._began(presses) + self._wind_ms + margin,)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        began = self._began(presses)
        lit = began + self._wind_ms
        # Players anticipate a steady beat, so the grace is given on the early side too.
        window = Window(lit - GRACE_MS, lit + self._window_ms)
        perfects = self._conditions.perfect_around(self.aims(presses)[0])
        beat = Beat((window,), max(began, READY_MS), window.closes, perfects=perfects)
        grading = grade_beats([beat], [press for press in presses if press.key == "confirm"], now)
        if grading.result and grading.verdicts[0].word == "early":
            return grading._replace(result=Timing(fill=(grading.verdicts[0].at - began) / self._wind_ms))
        return grading

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        progress = ((verdict.at if verdict else now) - self._began(presses)) / self._wind_ms
        panel.heading = [self._conditions.confirm_cap, (" when the star lights", TEXT)]
        if progress < 0:
            panel.heading = [(" LEFT ", KEYCAP), (" to wind up, then ", TEXT), self._conditions.confirm_cap]
        elif progress >= 1 and not verdict:
            panel.footing = [(" NOW ", KEYCAP)]
        paint = zone_paint(verdict) if verdict or progress >= 1 else WAITING
        _draw_lights(panel.band, self._lights, progress, "★", paint)


class RevealGame(Game):
    """Wait through the lights, then press the key that appears."""

    keys = KEY_POOL

    def __init__(self, prompt: Reveal, conditions: Conditions) -> None:
        self._lights, self._pool = max(prompt.lights, 1), key_pool(max(prompt.pool, 1))
        self._labels = conditions.labels
        shows = max(self._lights * prompt.step_ms, EARLIEST_WINDOW_MS)
        window = Window(shows, shows + max(prompt.window_ms, SHORTEST_WINDOW_MS) * conditions.ease)
        quick = (
            (Window(shows, shows + (window.closes - shows) * QUICK_SHARE),) if conditions.harder_ms else ()
        )
        self._beat = Beat((window,), shows, window.closes, conditions.dice.choice(self._pool), quick)

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return (self._beat.windows[0].opens,)

    def error_ms(self, presses: Sequence[Press]) -> None:
        """It is a race, and has no moment to aim at."""

    def report(self, presses: Sequence[Press]) -> str:
        first = next((press for press in presses if press.at >= self._beat.listens), None)
        if first is None:
            return ""
        return (
            f"In {round(first.at - self._beat.listens, -1):.0f} ms"
            if first.key == self._beat.key
            else "Wrong key"
        )

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return grade_beats([self._beat], presses, now)

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        progress = now / self._beat.listens
        if progress < 1:
            panel.heading = [("Wait, then press the key that appears", TEXT)]
            panel.footing = [("One of  ", FAINT), (" ".join(self._labels[key] for key in self._pool), DONE)]
            _draw_lights(panel.band, self._lights, progress, "?", WAITING)
        else:
            key = self._beat.key
            panel.heading = [
                ("Press ", TEXT),
                (f" {key.upper() if key in ARROWS else self._labels[key]} ", KEYCAP),
            ]
            _draw_lights(panel.band, self._lights, 1, self._labels[self._beat.key], zone_paint(verdict))
