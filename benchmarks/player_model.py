"""A model of a player who blocks, parries and strikes by the stage alone, with no bar and no sound.

python -m benchmarks.player_model [PACK...] lists each blow that it can't read.

It sees the pixels of every frame, at 60 frames a second and 80x24, and knows nothing of the rules' times.
Like a player who has met a move twice, it knows which movement is the real blow. It aims at the frame in
which that touches its target, or, if nothing touches, at the one in which the damage appears. It takes 250 ms
to react, and has 50 ms of spread. It gets to its aim by the best of three ways:

- by following a movement that has been closing in for 100 ms by the time that it must decide;
- by counting from a sudden change, with a spread of 15% of the wait added;
- by reacting to a change that comes too late for that, and so pressing late.

Its presses are graded by the game's own prompts.
"""

import math
import sys
from collections.abc import Iterator
from statistics import NormalDist, fmean
from typing import NamedTuple

from benchmarks.harness import Row
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.protocol.timing import has_higher_grade, passed
from tui_battle.campaign.practice import exercises, practice_battle
from tui_battle.database.loading import load
from tui_battle.database.model.prompts import Block, Chain
from tui_battle.database.model.records import HOSTILE_SCOPES
from tui_battle.settings import Settings
from tui_battle.stage.stage import Stage
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.battle.playback.clock import BattleClock
from tui_battle.ui.battle.playback.moves import shown_action
from tui_battle.ui.battle.playback.shown_state import ShownState

TALES = "duo", "relay"
FRAME_MS = 1000 / 60
REACTION_MS, SPREAD_MS, WATCHING_MS, COUNTING_SPREAD = 250, 50, 100, 0.15
LONGEST_TOUCH_MS = 200
"""Something that has been against the target for longer than this is not seen as the blow."""
STILL_FRAMES, LEAST_CHANGE, LEAST_APPROACH = 5, 6, 3
PRESSES = [NormalDist().inv_cdf((number + 0.5) / 40) for number in range(40)]
"""Evenly through its spread, in standard deviations."""
READABLE = 0.85
MOST_BLOWS = 4


class Sight(NamedTuple):
    """What changed in one frame."""

    ms: float
    pixels: int
    gap: float
    """From the nearest of them to the target."""


class Plan(NamedTuple):
    press_ms: float
    spread_ms: float
    way: str


class Reading(NamedTuple):
    name: str
    is_defence: bool
    plan: Plan
    contact_ms: float
    falls_short: float
    """By how many pixels the blow is seen to fall short."""
    passes: float
    harder: float | None
    """The share of parries, super blocks or perfect strikes, where there are any."""


def pixels_of(stage: Stage, now: float) -> list[list[object]]:
    picture = []
    for row in stage.draw(now).rows:
        cells = [(glyph, segment.style) for segment in row for glyph in segment.text]
        picture.append([style.color if glyph == "▀" else style.bgcolor for glyph, style in cells])
        picture.append([style.bgcolor for _, style in cells])
    return picture


def changes(before: list[list[object]], after: list[list[object]]) -> list[tuple[int, int]]:
    return [
        (x, y)
        for y, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for x in range(len(old))
        if old[x] != new[x]
    ]


def distances_to(stage: Stage, key: str) -> dict[tuple[int, int], int]:
    """From each pixel to the nearest of a figure's, which are those that change when it is hidden."""
    with_it = pixels_of(stage, 0)
    stage.update(key, 0, visibility="hidden")
    edge = set(changes(with_it, pixels_of(stage, 0)))
    stage.update(key, 0, visibility="visible")
    distances = {}
    for distance in range(len(with_it[0])):
        distances |= dict.fromkeys(edge, distance)
        around = {near for x, y in edge for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
        edge = {(x, y) for x, y in around if 0 <= x < 80 and 0 <= y < 30 and (x, y) not in distances}
    return distances


def watch(stage: Stage, start: float, ms: float, distances: dict[tuple[int, int], int]) -> list[Sight]:
    sights, before = [], pixels_of(stage, start)
    for frame in range(1, math.ceil(ms / FRAME_MS) + 1):
        after = pixels_of(stage, start + frame * FRAME_MS / 1000)
        moved, before = changes(before, after), after
        gap = min((distances.get(pixel, math.inf) for pixel in moved), default=math.inf)
        sights.append(Sight(frame * FRAME_MS, len(moved), gap))
    return sights


def aim_of(sights: list[Sight]) -> float:
    """The last frame is the one in which the damage appears."""
    end, touch = sights[-1].ms, sights[-1].ms
    for sight in reversed(sights):
        if sight.pixels and sight.gap > 0:
            break
        touch = sight.ms if sight.pixels else touch
    return touch if end - touch <= LONGEST_TOUCH_MS else end


def plan_for(sights: list[Sight]) -> Plan:
    aim = aim_of(sights)
    closing = [each for each in sights if aim - REACTION_MS - WATCHING_MS <= each.ms <= aim and each.pixels]
    seen_in_time = [each for each in closing if each.ms <= aim - REACTION_MS]
    if seen_in_time and seen_in_time[0].gap > seen_in_time[-1].gap >= closing[-1].gap + LEAST_APPROACH:
        return Plan(aim, SPREAD_MS, "follows it")
    sudden = [
        sight.ms
        for number, sight in enumerate(sights)
        if sight.ms <= aim
        and sight.pixels >= LEAST_CHANGE
        and sight.pixels > 2 * max((each.pixels for each in sights[:number][-STILL_FRAMES:]), default=0)
    ]
    plans = [
        Plan(aim, math.hypot(SPREAD_MS, COUNTING_SPREAD * (aim - cue - REACTION_MS)), "counts")
        if cue + REACTION_MS <= aim
        else Plan(cue + REACTION_MS, SPREAD_MS, "reacts")
        for cue in sudden or [0]
    ]
    return min(plans, key=lambda plan: math.hypot(plan.press_ms - aim, plan.spread_ms))


def grades(
    request: TimingRequest, rhythm: tuple[float, ...], follows_on: bool, plan: Plan, key: str
) -> list[str]:
    found = []
    for deviation in PRESSES:
        prompt = LivePrompt(request, Settings(), 0, rhythm, follows_on)
        prompt.press(key, (plan.press_ms + deviation * plan.spread_ms) / 1000)
        prompt.update(60)
        found.append(prompt.result.grade)
    return found


def is_one_blow(request: object) -> bool:
    """A press at one contact with the other side. The other commands are played on their own panels."""
    if not (isinstance(request, TimingRequest) and request.skill.target in HOSTILE_SCOPES):
        return False
    return isinstance(request.prompt, Block | Chain) or getattr(request.prompt, "beats", 0) == 1


def read_move(database, exercise) -> Iterator[Reading]:
    """Each blow of one try in the practice room. Motion is reduced, so that only the blow moves."""
    battle = practice_battle(database, exercise)
    started = next((each for each in battle.advance() if isinstance(each, events.ActionStarted)), None)
    if started is None:
        return
    stage, clock = Stage(database.art, battle.layout, reduced_motion=True), BattleClock()
    shown = ShownState(stage, clock, battle.view(), database.terms)
    shown.show(battle.view())
    act, name = shown_action(battle, shown, started), f"{exercise.enemy or exercise.hero}: {exercise.skill}"
    act.begin()
    act.give_a_missile(started.targets)
    bodies = {key: distances_to(stage, key) for key in started.targets}
    while is_one_blow(request := battle.request):
        distances = bodies[request.targets[0]]
        rhythm, follows_on = act.rhythm(1), act.blows > 0
        contact_ms = LivePrompt(request, Settings(), 0, rhythm, follows_on).impacts[0] * 1000
        act.blow(request.targets, contact_ms / 1000)
        sights = watch(stage, clock.now, contact_ms, distances)
        plan, short = plan_for(sights), min(sight.gap for sight in sights[-STILL_FRAMES:])
        passes = grades(request, rhythm, follows_on, plan, "space")
        tighter = (
            grades(request, rhythm, follows_on, plan, "c")
            if request.harder_ms and request.defending
            else passes
        )
        harder = tighter.count("perfect") / len(PRESSES) if has_higher_grade(request) else None
        named = f"{name} ({act.motion.id}, blow {act.blows})"
        yield Reading(
            named, request.defending, plan, contact_ms, short, 1 - passes.count("miss") / len(PRESSES), harder
        )
        clock.now += contact_ms / 1000 + 2 * FRAME_MS / 1000
        battle.answer(passed(request.prompt))
        if any(isinstance(each, events.ActionEnded) for each in battle.advance()) or act.blows == MOST_BLOWS:
            return


def readings(pack: str) -> list[Reading]:
    database = load(pack)
    return [each for exercise in exercises(database) for each in read_move(database, exercise)]


def rows_of(pack: str, everything: list[Reading]) -> Iterator[Row]:
    for is_defence, (plain, goal), (tight, tight_goal) in (
        (True, ("Blocks", "over 85%"), ("Parries or super blocks", "40 to 70%")),
        (False, ("Heroes' strikes", ""), ("Perfect strikes", "")),
    ):
        found = [each for each in everything if each.is_defence == is_defence]
        if passes := [each.passes for each in found]:
            yield Row(f"{plain} in `{pack}`", goal, summary(passes))
        if harder := [each.harder for each in found if each.harder is not None]:
            yield Row(f"{tight} in `{pack}`", tight_goal, summary(harder))


def summary(shares: list[float]) -> str:
    return f"{fmean(shares):.0%} over {len(shares)} blows; from {min(shares):.0%} to {max(shares):.0%}"


def rows() -> Iterator[Row]:
    for tale in TALES:
        yield from rows_of(tale, readings(tale))


if __name__ == "__main__":
    for pack in sys.argv[1:] or TALES:
        found = readings(pack)
        for name, _, plan, contact_ms, short, passes, harder in found:
            if short > LEAST_APPROACH:
                print(f"{name}: nothing is seen to reach its target")
            if passes < READABLE or (harder is not None and harder < 0.4):
                off = f"{plan.press_ms - contact_ms:+.0f} ± {plan.spread_ms:.0f} ms"
                shares = f"passes {passes:.0%}" + ("" if harder is None else f", harder press {harder:.0%}")
                print(f"{name}: {shares}; it {plan.way}, {off}")
        print(*(f"{row.figure}: {row.measured}" for row in rows_of(pack, found)), sep="\n")
