"""A bot that plays as a person does: through the menus, a key at a time, and pressing as blows land."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import cycle

from tests.ui.kit import Player
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Answer, Command, MenuEntry, Target, TargetRequest
from tui_battle.ui.battle.action_commands.game import ARROWS
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt

FRAME = 0.05
FRAMES_A_KEY = 4
FRAMES_TO_READ = 24
_KEYS_SHOWN = {glyph: key for key, glyph in ARROWS.items()} | {
    "SPACE": "space",
    "ESC": "escape",
    "TAB": "tab",
}


class Hands:
    """`on_frame` is called after each frame, and says whether it has seen enough."""

    def __init__(self, player: Player, on_frame: Callable[[], bool]) -> None:
        self._player, self._on_frame = player, on_frame
        self._controller = player.screen.controller
        self._seen_enough = False

    async def play(self) -> bool:
        """Play the battle on screen. Returns whether `on_frame` had seen enough before it ended."""
        controller, bot = self._controller, make_player("smart")
        while not (controller.finished or self._seen_enough):
            if controller.prompting and controller.prompting.prompt.result is None:
                await self._time_presses(controller.prompting.prompt)
            elif controller.message.unread:
                await self._wait(FRAMES_TO_READ)
                await self._player.press(*["enter"] * controller.message.unread)
            elif controller.windows.current:
                await self._give(bot.decide(controller.battle))
            else:
                await self._wait(1)
        return self._seen_enough

    async def _wait(self, frames: int) -> None:
        for _ in range(frames):
            await self._player.wait(FRAME, FRAME)
            self._seen_enough = self._seen_enough or self._on_frame()

    async def _give(self, answer: Answer) -> None:
        battle, windows = self._controller.battle, self._controller.windows
        match answer, battle.request:
            case Command(), _:
                assert _way_to(answer, windows.offered), f"{answer} is in no menu"
                while not (way := _way_to(answer, [entry.value for entry in windows.current.entries])):
                    await self._player.press("escape")
                for place in way:
                    await self._pick(place)
                if answer.target and windows.current and isinstance(battle.request, TargetRequest):
                    await self._give(Target(answer.target))
            case Target(key), TargetRequest(candidates=candidates):
                await self._pick(candidates.index(key))
            case _:
                await self._pick(answer.value)

    async def _pick(self, place: int) -> None:
        distance = place - self._controller.windows.current.index
        for key in [*["down" if distance > 0 else "up"] * abs(distance), "enter"]:
            await self._wait(FRAMES_A_KEY if key == "enter" else FRAMES_A_KEY // 2)
            await self._player.press(key)

    async def _time_presses(self, prompt: LivePrompt) -> None:
        player = self._player
        for impact in prompt.impacts:
            while player.clock() + FRAME < impact - 0.01:
                await self._wait(1)
            await player.press("space")
            await self._wait(1)
        mashing = cycle(("left", "right"))
        while prompt.result is None:
            shown = re.search(r"\[ *(\S+?) *\]", player.text)
            if shown and shown[1] in _KEYS_SHOWN:
                await self._wait(FRAMES_A_KEY)
                await player.press(_KEYS_SHOWN[shown[1]])
            elif " LEFT " in player.text:
                await player.press(next(mashing))
            elif _would_pass(prompt, player.clock()):
                await player.press("space")
            await self._wait(2)


def _way_to(command: Command, entries: Sequence[MenuEntry]) -> list[int]:
    """The place to pick in each menu, outermost first."""
    for place, entry in enumerate(entries):
        if entry.children is None and (entry.verb, entry.key) == (command.verb, command.key):
            return [place]
        if way := _way_to(command, entry.children or ()):
            return [place, *way]
    return []


def _would_pass(prompt: LivePrompt, now: float) -> bool:
    rehearsal = deepcopy(prompt)
    rehearsal.press("space", now)
    rehearsal.update(now + 0.3)
    return bool(rehearsal.result and rehearsal.result.success)
