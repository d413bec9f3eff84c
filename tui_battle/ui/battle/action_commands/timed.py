"""The five prompts that want one press at the right time: strike, block, sweep, charge and reveal."""

from collections.abc import Sequence
from itertools import pairwise

from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import Block, Charge, Reveal, Strike, Sweep
from tui_battle.ui.battle.action_commands.game import (
    ARROWS,
    KEY_POOL,
    READING_MS,
    READY_MS,
    Conditions,
    Game,
    Grading,
    key_pool,
)
from tui_battle.ui.battle.action_commands.graders import (
    ALONE_MS,
    GRACE_MS,
    Beat,
    Press,
    Verdict,
    Window,
    grade_beat,
)
from tui_battle.ui.battle.action_commands.panel import (
    DONE,
    FAILED,
    FAINT,
    FILL,
    GOLD,
    KEYCAP,
    TEXT,
    THREAT,
    TRAIL,
    WAITING,
    ZONE,
    Band,
    Paint,
    Panel,
)

EARLIEST_WINDOW_MS = 450
"""No window opens before a player can react."""
SHORTEST_WINDOW_MS = 100
SHORTEST_GAP_MS = ALONE_MS + 100
UNAIDED_WIND_UP_MS = 1200


def _grade_beats(
    beats: Sequence[Beat], presses: Sequence[Press], now: float, stop_on_miss: bool = False
) -> Grading:
    verdicts: list[Verdict] = []
    for number, beat in enumerate(beats):
        won = {verdict.at for verdict in verdicts if verdict.success}  # an honest press is not mashing
        verdict = grade_beat(beat, number, [press for press in presses if press.at not in won], now)
        if verdict:
            verdicts.append(verdict)
        if not (verdict and verdict.settled):
            return Grading(tuple(verdicts))
        if stop_on_miss and not verdict.success:
            break
    count = sum(verdict.success for verdict in verdicts)
    if count < len(beats):
        return Grading(tuple(verdicts), Timing("miss", count / len(beats), count))
    return Grading(tuple(verdicts), Timing("perfect" if verdicts[-1].word == "perfect" else "good", 1, count))


def _zone_paint(verdict: Verdict | None) -> Paint:
    return FAILED if verdict and not verdict.success else ZONE


class StrikeGame(Game):
    """Press as the marker crosses each zone. The blow lands in the middle of it."""

    def __init__(self, prompt: Strike, conditions: Conditions) -> None:
        self._prompt, self._conditions = prompt, conditions
        gap = max(prompt.gap_ms, SHORTEST_GAP_MS)
        widths = [
            max(prompt.window_ms - beat * prompt.shrink_ms, SHORTEST_WINDOW_MS) * conditions.ease
            for beat in range(max(prompt.beats, 1))
        ]
        if len(widths) > 1:
            widths = [min(width, gap - 2 * GRACE_MS) for width in widths]
        lead = max(prompt.lead_ms, EARLIEST_WINDOW_MS + widths[0] / 2)
        self.impacts = tuple(lead + beat * gap for beat in range(len(widths)))
        windows = [Window(at - w / 2, at + w / 2) for at, w in zip(self.impacts, widths, strict=True)]
        # A late press for one beat must not be taken as an early one for the next.
        listens = [READY_MS, *((last.closes + this.opens) / 2 for last, this in pairwise(windows))]
        self._beats = [Beat((each,), at, each.closes) for each, at in zip(windows, listens, strict=True)]

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return _grade_beats(self._beats, presses, now, self._prompt.stop_on_miss)

    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        length = self._beats[-1].ends * 1.1
        verdicts = dict(enumerate(grading.verdicts))
        panel.heading = [self._conditions.confirm_cap, (" in the zone", TEXT)]
        if len(self._beats) > 1:
            panel.corner = f"{sum(verdict.success for verdict in grading.verdicts)}/{len(self._beats)}"
        for number, (beat, impact) in enumerate(zip(self._beats, self.impacts, strict=True)):
            verdict = verdicts.get(number)
            paint = _zone_paint(verdict)
            panel.band.zone(beat.windows[0].opens / length, beat.ends / length, paint)
            panel.band.write(impact / length, "◆" if not verdict else "✓" if verdict.success else "×", paint)
        stopped = grading.result or len(verdicts) == len(self._beats)
        panel.band.comet((grading.verdicts[-1].at if stopped else now) / length, 1, TRAIL)


class BlockGame(Game):
    """Press just before the blow lands, at the end of the window."""

    def __init__(self, prompt: Block, conditions: Conditions) -> None:
        self._conditions, self._lockout_ms = conditions, prompt.lockout_ms
        width = max(prompt.window_ms, SHORTEST_WINDOW_MS) * conditions.ease
        lead = max(prompt.lead_ms, EARLIEST_WINDOW_MS + width)
        self.impacts = (lead,)
        self._window = Window(lead - width, lead)
        perfect_ms = min(prompt.perfect_ms * conditions.ease, width)
        self._beat = Beat(
            (self._window,), READY_MS, lead, perfect_ms=perfect_ms, lockout_ms=prompt.lockout_ms
        )

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return (
            self._window.closes - (self._beat.perfect_ms or self._window.closes - self._window.opens) / 2,
        )

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return _grade_beats([self._beat], presses, now)

    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        locked = not verdict and any(READY_MS <= at > now - self._lockout_ms for at, _ in presses[-1:])

        def place(at: float) -> float:
            return 1 - at / (self._window.closes * 1.04)

        paint = FAILED if locked else _zone_paint(verdict)
        panel.heading = [self._conditions.confirm_cap, (" to block", TEXT)]
        panel.band.zone(place(self._window.closes), place(self._window.opens), paint)
        if self._beat.perfect_ms and paint == ZONE:
            end = self._window.closes
            panel.band.cover(place(end), place(end - self._beat.perfect_ms), "★", GOLD)
        if locked:
            panel.footing = [("Too soon: off balance", FAINT)]
        panel.band.comet(place(verdict.at if verdict else min(now, self._window.closes)), -1, THREAT)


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
        self._beat = Beat(tuple(windows), READING_MS, READING_MS + self._passes * self._pass_ms)

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return tuple(sum(window) / 2 for window in self._beat.windows)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return _grade_beats([self._beat], presses, now)

    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        travelled = (
            max((verdict.at if verdict else min(now, self._beat.ends)) - READING_MS, 0) / self._pass_ms
        )
        number = min(int(travelled), self._passes - 1)
        share = travelled - number
        panel.heading = [self._conditions.confirm_cap, (" to stop in the zone", TEXT)]
        panel.corner = f"pass {number + 1}/{self._passes}"
        panel.band.zone(self._start, self._end, _zone_paint(verdict))
        panel.band.comet(1 - share if number % 2 else share, -1 if number % 2 else 1, TRAIL)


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
        return (self._began(presses) + self._wind_ms + min(self._window_ms / 2, SHORTEST_WINDOW_MS),)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        began = self._began(presses)
        lit = began + self._wind_ms
        # Players anticipate a steady beat, so the grace is given on the early side too.
        window = Window(lit - GRACE_MS, lit + self._window_ms)
        beat = Beat((window,), max(began, READY_MS), window.closes)
        grading = _grade_beats([beat], [press for press in presses if press.key == "confirm"], now)
        if grading.result and grading.verdicts[0].word == "early":
            return grading._replace(result=Timing(fill=(grading.verdicts[0].at - began) / self._wind_ms))
        return grading

    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict = next(iter(grading.verdicts), None)
        progress = ((verdict.at if verdict else now) - self._began(presses)) / self._wind_ms
        panel.heading = [self._conditions.confirm_cap, (" when the star lights", TEXT)]
        if progress < 0:
            panel.heading = [(" LEFT ", KEYCAP), (" to wind up, then ", TEXT), self._conditions.confirm_cap]
        elif progress >= 1 and not verdict:
            panel.footing = [(" NOW ", KEYCAP)]
        paint = _zone_paint(verdict) if verdict or progress >= 1 else WAITING
        _draw_lights(panel.band, self._lights, progress, "★", paint)


class RevealGame(Game):
    """Wait through the lights, then press the key that appears."""

    keys = KEY_POOL

    def __init__(self, prompt: Reveal, conditions: Conditions) -> None:
        self._lights, self._pool = max(prompt.lights, 1), key_pool(max(prompt.pool, 1))
        self._labels = conditions.labels
        shows = max(self._lights * prompt.step_ms, EARLIEST_WINDOW_MS)
        window = Window(shows, shows + max(prompt.window_ms, SHORTEST_WINDOW_MS) * conditions.ease)
        self._beat = Beat((window,), shows, window.closes, key=conditions.dice.choice(self._pool))

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return (self._beat.windows[0].opens,)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return _grade_beats([self._beat], presses, now)

    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None:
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
            _draw_lights(panel.band, self._lights, 1, self._labels[self._beat.key], _zone_paint(verdict))
