"""A monkey at the keyboard and mouse, who also resizes the window. A scene and a seed decide all it does."""

import asyncio
import math
import os
import re
from collections import Counter
from random import Random
from unittest import mock

from rich.cells import cell_len

from tests.ui.kit import play
from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.settings import CHOICES
from tui_battle.ui.battle.screen import BattleScreen

KEYS = {
    "enter": 34, "down": 14, "up": 7, "left": 4, "right": 5, "escape": 7, "space": 2, "tab": 1, "home": 0.6,
    "end": 0.6, "pageup": 0.7, "pagedown": 0.7, "backspace": 0.7, "delete": 0.2, "f9": 0.7, "f1": 0.2,
    "shift+tab": 0.2, "alt+z": 0.2,
} | dict.fromkeys("rp/1234", 0.7) | dict.fromkeys("i?zxwasdhjkl56790[]%-\\Zé語", 0.2)  # fmt: skip
GESTURES = {"click": 5, "right_click": 0.5, "hover": 3, "wheel_up": 1, "wheel_down": 1}
SIZES = {(80, 24): 12, (81, 25): 2, (100, 30): 2, (121, 37): 1, (160, 48): 1, (220, 24): 0.5, (80, 70): 0.5}
TOO_SMALL = [(79, 24), (80, 23), (40, 12), (200, 3), (2, 50), (1, 1)]
WAITS = {0: 30, 0.03: 25, 0.15: 20, 0.6: 15, 3: 9, 4000: 1}
PASTES = ("48213", "[/b]", "森の熊\r\nW", "\x1b[2J\x07", "", "x" * 5000)
LOOK_EVERY = 10
PATIENCE = 400
"""The plain key presses within which something must come of any screen."""

_CONTROL = re.compile(f"[\t\n{CONTROL_CHARACTERS}]")


def files_in(folder):
    return mock.patch.dict(
        os.environ, {f"XDG_{kind}_HOME": str(folder) for kind in ("DATA", "CONFIG", "STATE")}
    )


def set_loose(scene, seed, events, folder):
    """Play a scene until the game is left or the events are spent. Counts the events on each screen."""
    dice = Random(seed)
    with files_in(folder), mock.patch("secrets.randbelow", dice.randrange):
        return asyncio.run(visit(scene(dice, folder), dice, events, find_a_way_on=True))


async def visit(screen, dice, events, find_a_way_on=False):
    settings = {name: dice.choice(values) for name, values in CHOICES.items() if dice.random() < 0.3}
    async with play(screen, _pick(dice, SIZES), **settings) as player:
        monkey = Monkey(player, dice)
        while monkey.seen.total() < events and not player.has_quit:
            await monkey.act()
        if find_a_way_on and not player.has_quit:
            await monkey.find_a_way_on()
        return monkey.seen


class Monkey:
    def __init__(self, player, dice):
        self.player, self.app, self.dice, self.seen = player, player.app, dice, Counter()
        leave = self.app.exit
        # It plays on after Quit, as long as a screen is open.
        self.app.exit = lambda *_, **__: None if self.app.screen_stack[1:] else leave()
        self._next_frame = 0
        self.app._keeps_time, self.app._timer.wake, self.app.is_saving = True, self._set_alarm, lambda: False

    def _set_alarm(self, wait):
        self._next_frame = self.player.clock.now + wait

    async def act(self):
        dice, player = self.dice, self.player
        self.seen[self._place()] += 1
        roll = dice.random()
        if tuple(self.app.size) in TOO_SMALL and roll < 0.4:
            await player.resize(*_pick(dice, SIZES))
        elif roll < 0.02:
            await player.resize(*(dice.choice(TOO_SMALL) if dice.random() < 0.4 else _pick(dice, SIZES)))
        elif roll < 0.03:
            await player.paste(dice.choice(PASTES))
        elif roll < 0.07:
            await player.burst(*(_pick(dice, KEYS) for _ in range(dice.randint(2, 5))))
        elif roll < 0.24:
            regions = [widget.region for widget in self.app.screen.walk_children(with_self=True)]
            x, y, width, height = dice.choice([region for region in regions if region] or [(0, 0, 1, 1)])
            await player.point(_pick(dice, GESTURES), x + dice.randrange(width), y + dice.randrange(height))
        else:
            await player.press(_pick(dice, KEYS))
        await self._let_pass(_pick(dice, WAITS))
        if self.seen.total() % LOOK_EVERY == 0 and not player.has_quit:
            self._look()

    async def find_a_way_on(self):
        """Fail at a dead end: where neither time nor the plain keys lead to an answer or another screen."""
        await self.player.resize(80, 24)
        start = self._progress()
        for presses in range(PATIENCE):
            if self.player.has_quit or self._progress() != start:
                return
            await self.player.press(
                _pick(self.dice, {"enter": 5, "down": 3, "escape": 30 * (presses % 40 > 20)})
            )
            await self._let_pass(2)
        raise AssertionError(f"A dead end:\n{self.player.text}")

    async def _let_pass(self, seconds):
        """Like the real timer, it gives no frame that the game has not asked for."""
        player = self.player
        player.clock.now += seconds
        if seconds and not player.has_quit and self._next_frame <= player.clock.now:
            self.app.frame()
            await player.settle()
        if not player.has_quit and self._next_frame == math.inf and isinstance(player.screen, BattleScreen):
            controller = player.screen.controller
            waits_for_us = player.screen.focused or controller.message.unread or controller.finished
            assert waits_for_us or not controller.may_step(), f"The battle has stalled:\n{player.text}"

    def _look(self):
        (width, height), lines = self.app.size, self.player.lines
        assert not _CONTROL.search("".join(lines)), "A control character is on screen."
        assert list(map(cell_len, lines)) == [width] * height, f"The grid is broken:\n{self.player.text}"

    def _place(self):
        screen = self.app.screen
        name = f"{type(screen).__module__.split('.')[2]}.{type(screen).__name__}"
        return (
            f"{name}, in a prompt"
            if isinstance(screen, BattleScreen) and screen.controller.prompting
            else name
        )

    def _progress(self):
        battles = [screen.battle for screen in self.app.screen_stack if isinstance(screen, BattleScreen)]
        return self.app.screen_stack, [(battle.step, len(battle.answers)) for battle in battles]


def _pick(dice, weights):
    return dice.choices(list(weights), list(weights.values()))[0]
