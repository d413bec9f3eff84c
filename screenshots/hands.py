"""A bot that plays as a person does: through the menus, a key at a time, and pressing as blows land."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import cycle

from tests.ui.kit import Seat
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Answer, Command, MenuEntry, Target, TargetRequest
from tui_battle.ui.battle.conductor import Conductor
from tui_battle.ui.prompts.game import KEY_GLYPHS
from tui_battle.ui.prompts.lifecycle import LivePrompt

FRAME = 0.05
FRAMES_A_KEY = 4
FRAMES_TO_READ = 24


def play(seat: Seat) -> Iterator[None]:
    """Play the battle on screen to its end, yielding after each frame."""
    conductor: Conductor = seat.screen.conductor
    bot = make_player("smart")
    while not conductor.finished:
        if conductor.prompting and conductor.prompting.prompt.result is None:
            yield from _time_presses(seat, conductor)
        elif conductor.message.unread:
            yield from _wait(seat, FRAMES_TO_READ)
            seat.press(*["enter"] * conductor.message.unread)
        elif conductor.desk.window:
            yield from _give(seat, conductor, bot.decide(conductor.battle))
        else:
            yield from _wait(seat, 1)


def _wait(seat: Seat, frames: int) -> Iterator[None]:
    for _ in range(frames):
        seat.wait(FRAME, FRAME)
        yield


def _give(seat: Seat, conductor: Conductor, answer: Answer) -> Iterator[None]:
    match answer, conductor.battle.request:
        case Command(), _:
            way = _way_to(answer, conductor.battle.menu())
            assert way, f"{answer} is in no menu"
            for place in way:
                yield from _pick(seat, conductor, place)
            if answer.target and isinstance(conductor.battle.request, TargetRequest):
                yield from _give(seat, conductor, Target(answer.target))
        case Target(key), TargetRequest(candidates=candidates):
            yield from _pick(seat, conductor, [target.key for target in candidates].index(key))
        case _:
            yield from _pick(seat, conductor, answer.value)


def _way_to(command: Command, entries: Sequence[MenuEntry]) -> list[int]:
    """The place to pick in each menu, outermost first."""
    for place, entry in enumerate(entries):
        if entry.children is None and (entry.verb, entry.key) == (command.verb, command.key):
            return [place]
        if way := _way_to(command, entry.children or ()):
            return [place, *way]
    return []


def _pick(seat: Seat, conductor: Conductor, place: int) -> Iterator[None]:
    distance = place - conductor.desk.window.index
    for key in [*["down" if distance > 0 else "up"] * abs(distance), "enter"]:
        yield from _wait(seat, FRAMES_A_KEY if key == "enter" else FRAMES_A_KEY // 2)
        seat.press(key)


def _time_presses(seat: Seat, conductor: Conductor) -> Iterator[None]:
    prompt, glyphs = conductor.prompting.prompt, {glyph: key for key, glyph in KEY_GLYPHS.items()}
    for impact in prompt.impacts:
        while seat.clock() + FRAME < impact - 0.01:
            yield from _wait(seat, 1)
        seat.press("space")
        yield from _wait(seat, 1)
    mashing = cycle(("left", "right"))
    while prompt.result is None:
        shown = re.search(r"\[ +(\S) +\]", seat.text)
        if shown and shown[1] in glyphs:
            yield from _wait(seat, FRAMES_A_KEY)
            seat.press(glyphs[shown[1]])
        elif " LEFT " in seat.text:
            seat.press(next(mashing))
        elif _would_pass(prompt, seat.clock()):
            seat.press("space")
        yield from _wait(seat, 2)


def _would_pass(prompt: LivePrompt, now: float) -> bool:
    rehearsal = deepcopy(prompt)
    rehearsal.press("space", now)
    rehearsal.update(now + 0.3)
    return bool(rehearsal.result and rehearsal.result.success)
