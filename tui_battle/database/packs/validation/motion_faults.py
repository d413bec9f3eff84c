"""What in a motion can't be played."""

from collections.abc import Collection, Iterator

from tui_battle.database.model.base import MAX_LIKE_CHAIN
from tui_battle.database.model.motions import (
    FIGHTERS,
    MAX_PROPS,
    MISSILE,
    Motion,
    MotionStep,
    group_ms,
    grouped,
    resolve_motion,
)
from tui_battle.database.packs.validation.findings import quote
from tui_battle.database.spelling import did_you_mean, nearest

MAX_MS = 10_000
_LISTS = ("steps", "again", "fumble")


def steps_of(motion: Motion) -> Iterator[tuple[str, MotionStep]]:
    """Every step, with the field that it is written in."""
    for name in _LISTS:
        yield from ((f"{name}[{index}]", step) for index, step in enumerate(getattr(motion, name)))


def motion_faults(motions: dict[str, Motion], key: str, poses: Collection[str]) -> Iterator[tuple[str, str]]:
    """As (field, message)."""
    own, whole = motions[key], resolve_motion(motions, key)
    if whole is None:
        endless = f"{own.like!r} never leads to a motion, or takes over {MAX_LIKE_CHAIN} steps to"
        unknown = f"no motion is called {quote(own.like)}{_advice(own.like, motions)}"
        yield "like", endless if own.like in motions else unknown
        return
    if not whole.steps:
        yield "steps", "needs at least one step, or a motion to be `like`"
    yield from _prop_faults(own, whole)
    movers = [*FIGHTERS, MISSILE, *whole.props]
    for field, step in steps_of(own):
        if step.who not in movers:
            yield (
                f"{field}.who",
                f"{quote(step.who)} is no fighter and not in `props`{_advice(step.who, movers)}",
            )
        if step.pose and step.pose not in poses:
            yield (
                f"{field}.pose",
                f"no sprite has a pose called {quote(step.pose)}{_advice(step.pose, poses)}",
            )
        for name, place in (("from", step.start), ("to", step.to)):
            if step.who == "user" and place in ("hand", "head"):
                yield f"{field}.{name}", f"the user can't go to its own {place}"
    for name in _LISTS:
        yield from _timing_faults(name, getattr(own, name), whole.pace)


def _prop_faults(own: Motion, whole: Motion) -> Iterator[tuple[str, str]]:
    if len(whole.props) > MAX_PROPS:
        yield "props", f"has {len(whole.props)} props; the most is {MAX_PROPS}"
    moved = {step.who for _, step in steps_of(whole)}
    for name in own.props:
        if name in FIGHTERS:
            yield f"props.{name}", "is the name of a fighter; give the prop another"
        elif name not in moved:
            yield f"props.{name}", f"no step moves it; write who = {quote(name)} in one"


def _timing_faults(name: str, steps: tuple[MotionStep, ...], pace: float) -> Iterator[tuple[str, str]]:
    groups, beats = grouped(steps), sum(step.beat for step in steps)
    if (length := sum(map(group_ms, groups)) / pace) > MAX_MS:
        yield name, f"takes {length:,.0f} ms; the most is {MAX_MS:,}"
    if any(sum(step.beat for step in group) > 1 for group in groups):
        yield name, "has two beats in steps that start together; take `together` off the second"
    elif name == "again" and steps and (beats != 1 or not any(step.beat for step in groups[-1])):
        yield name, "needs one beat, in its last step"
    elif name == "fumble" and beats:
        yield name, "can't have a beat, since the move's hits are over"


def _advice(word: str, valid: Collection[str]) -> str:
    return did_you_mean(nearest(word, valid))
