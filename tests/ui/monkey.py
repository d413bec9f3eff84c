"""A monkey at the keyboard and mouse, who also resizes the window. A scene and a seed decide all it does."""

import math
import os
import re
from collections import Counter
from random import Random
from unittest import mock

from rich.cells import cell_len

from tests.ui.kit import Seat
from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.settings import CHOICES
from tui_battle.ui.battle.screen import BattleScreen

KEYS = {
    "enter": 34, "down": 14, "up": 7, "left": 4, "right": 5, "escape": 7, "space": 2, "tab": 1, "home": 0.6,
    "end": 0.6, "pageup": 0.7, "pagedown": 0.7, "backspace": 0.7, "delete": 0.2, "f9": 0.7, "f1": 0.2,
    "shift+tab": 0.2, "alt+z": 0.2,
} | dict.fromkeys("rp/1234", 0.7) | dict.fromkeys("i?zxwasdhjkl56790[]%-\\Zé語", 0.2)  # fmt: skip
GESTURES = {"click": 5, "hover": 3, "wheel_up": 1, "wheel_down": 1}
SIZES = {(80, 24): 12, (81, 25): 2, (100, 30): 2, (121, 37): 1, (160, 48): 1, (220, 24): 0.5, (80, 70): 0.5}
TOO_SMALL = [(79, 24), (80, 23), (40, 12), (200, 3), (2, 50), (1, 1), (0, 0)]
WAITS = {0: 30, 0.03: 25, 0.15: 20, 0.6: 15, 3: 9, 4000: 1}
LOOK_EVERY = 10
PATIENCE = 400
"""The plain key presses within which something must come of any screen."""

_CONTROL = re.compile(f"[\t\n{CONTROL_CHARACTERS}]")


def set_loose(scene, seed, events, folder):
    """Play a scene until the game is left or the events are spent. Counts the events on each screen."""
    dice = Random(seed)
    folders = {f"XDG_{kind}_HOME": str(folder) for kind in ("DATA", "CONFIG", "STATE")}
    with mock.patch.dict(os.environ, folders), mock.patch("secrets.randbelow", dice.randrange):
        monkey = Monkey(scene(dice, folder), dice)
        while monkey.seen.total() < events and not monkey.seat.has_quit:
            monkey.act()
        monkey.find_a_way_on()
    return monkey.seen


class Monkey:
    def __init__(self, screen, dice):
        self.dice, self.seen = dice, Counter()
        unusual = {name: dice.choice(values) for name, values in CHOICES.items() if dice.random() < 0.3}
        self.seat = Seat(screen, self._pick(SIZES), **unusual)
        self.app = self.seat.app
        self.app.exit = lambda: None  # it plays on after Quit, as long as a screen is open

    def act(self):
        dice, (width, height) = self.dice, self.app.cells
        self.seen[self._place()] += 1
        roll = dice.random()
        if (width, height) in TOO_SMALL and roll < 0.4:
            self.app.resize(*self._pick(SIZES))
        elif roll < 0.02:
            self.app.resize(*(dice.choice(TOO_SMALL) if dice.random() < 0.4 else self._pick(SIZES)))
        elif roll < 0.2:
            boxes = [
                window.box for window in (*self.app.top.windows, self.app.top.hint_line) if window.is_open
            ]
            x, y, width, height = dice.choice([*boxes, (0, 0, width, height)])
            self.app.point(self._pick(GESTURES), x + dice.randint(0, width), y + dice.randint(0, height))
        else:
            key = self._pick(KEYS)
            self.app.press(key.lower(), " " if key == "space" else key if len(key) == 1 else "")
        self._let_pass(self._pick(WAITS))
        if self.seen.total() % LOOK_EVERY == 0 and not self.seat.has_quit:
            self._look()

    def find_a_way_on(self):
        """Fail at a dead end: where neither time nor the plain keys lead to an answer or another screen."""
        self.seat.resize(80, 24)
        start = self._progress()
        for presses in range(PATIENCE):
            if self.seat.has_quit or self._progress() != start:
                return
            self.seat.press(self._pick({"enter": 5, "down": 3, "escape": 30 * (presses % 40 > 20)}))
            self._let_pass(2)
        raise AssertionError(f"A dead end:\n{self.seat.text}")

    def _let_pass(self, seconds):
        """Like the real timer, it gives no frame that the game has not asked for."""
        due = self.app.frame()
        self.seat.clock.now += seconds
        if seconds and due <= seconds:
            due = self.app.frame()
        if due == math.inf and isinstance(screen := self.app.top, BattleScreen):
            conductor = screen.conductor
            waits_for_us = conductor.desk.window or conductor.message.unread or conductor.finished
            assert waits_for_us or not conductor.may_step(), f"The battle has stalled:\n{self.seat.text}"

    def _look(self):
        width, height = self.app.cells
        lines = self.seat.lines
        assert not _CONTROL.search("".join(lines)), "A control character is on screen."
        assert list(map(cell_len, lines)) == [width] * height, f"The grid is broken:\n{self.seat.text}"

    def _place(self):
        screen = self.app.top
        name = f"{type(screen).__module__.split('.')[2]}.{type(screen).__name__}"
        return (
            f"{name}, in a prompt"
            if isinstance(screen, BattleScreen) and screen.conductor.prompting
            else name
        )

    def _progress(self):
        battles = [screen.battle for screen in self.app.stack if isinstance(screen, BattleScreen)]
        return list(self.app.stack), [(battle.step, len(battle.answers)) for battle in battles]

    def _pick(self, weights):
        return self.dice.choices(list(weights), list(weights.values()))[0]
