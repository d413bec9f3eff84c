"""The settings screen. A change is applied and saved at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tui_battle.settings import CHOICES, MAX_LATENCY_MS, load_settings, save_settings
from tui_battle.ui.menus.calibration import CalibrationScreen
from tui_battle.ui.menus.remapping import RemappingScreen
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

LATENCY_STEP_MS = 10
ARROW_CELLS = {12: -1, 11: -1, 10: -1, 2: 1, 1: 1}
"""Steps, by distance from the menu's right edge."""

SETTINGS = {
    "speed": ("Speed", "How fast actions and messages play. It never changes a timing window."),
    "timing": (
        "Timing",
        "Relaxed gives longer windows and easier mashing. Off passes action commands and blocks for you.",
    ),
    "sequential_keys": ("Sequential keys", "Type a few keys in order, in place of mashing."),
    "latency_ms": (
        "Latency",
        "Taken off every timed press, for a slow link or screen. Choose it to measure yours.",
    ),
    "intents": (
        "Enemy intents",
        "Show what enemies will do next, and preview damage. Auto leaves it to the tale or project.",
    ),
    "reduced_motion": ("Reduced motion", "Nothing flashes or shakes."),
    "fps": ("Frames a second", "Fewer frames send less to the terminal, which helps on a slow link."),
    "colours": ("Colours", "Auto uses what the terminal says that it has, and honours NO_COLOR."),
    "ascii": ("ASCII only", "Draw with plain characters, for a font that lacks blocks and lines."),
    "keys": ("Keys", "Choose other keys. The arrows, Enter and Esc always work."),
}


class SettingsScreen(Sheet):
    def __init__(self) -> None:
        super().__init__()
        self.menu = self.add(Menu("Settings", digits=False))
        self.about = self.add(TextWindow())
        self.menu.set_handler("left", partial(self._step, -1))
        self.menu.set_handler("right", partial(self._step, 1))
        self.menu.set_handler("ok", partial(self._step, 1))
        self.menu.set_handler("latency_ms", self._calibrate)
        self.menu.set_handler("keys", self._remap)
        self.menu.set_handler("cancel", self.close)
        self.activate(self.menu)

    def begin(self) -> None:
        self._list()

    def arrange_windows(self, width: int, height: int) -> None:
        if self.game.top is not self:
            return
        rows = len(SETTINGS) + 2
        box = centred(width, height, 62, rows + 4)
        self.menu.place(box.x, box.y, box.width, rows)
        self.about.place(box.x, box.y + rows, box.width, 4)
        self.about.paragraphs = [[(self.menu.entry.help, "dim")]]

    def hints(self) -> Sequence[tuple[str, str]]:
        opens = {"latency_ms": [("←→", "Change"), ("confirm", "Measure")], "keys": [("confirm", "Open")]}
        return [("↑↓", "Move"), *opens.get(self.menu.entry.symbol, [("←→", "Change")]), ("cancel", "Back")]

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        """A click at either end of a value is on its arrow."""
        inner = self.menu.inner
        step = ARROW_CELLS.get(inner.right - x) if gesture == "click" and inner.contains(x, y) else None
        super().point("hover" if step else gesture, x, y)
        if step:
            self._step(step)

    def _list(self) -> None:
        self.menu.set_entries(
            [Entry(name, label, self._shown(name), about) for name, (label, about) in SETTINGS.items()]
        )

    def _shown(self, name: str) -> str:
        value = getattr(self.game.settings, name)
        if name == "keys":
            return "Your own  " if value else "The usual  "
        if isinstance(value, bool):
            value = "on" if value else "off"
        text = f"{value} ms" if name == "latency_ms" else str(value).capitalize()
        return f"◂ {text:^7} ▸"

    def _step(self, step: int) -> None:
        name = self.menu.entry.symbol
        value = getattr(self.game.settings, name)
        if name in CHOICES:
            choices = CHOICES[name]
            self._change(name, choices[(choices.index(value) + step) % len(choices)])
        elif name == "latency_ms":
            self._change(name, min(max(value + step * LATENCY_STEP_MS, 0), MAX_LATENCY_MS))

    def _calibrate(self) -> None:
        self.game.open(CalibrationScreen(partial(self._change, "latency_ms")))

    def _remap(self) -> None:
        self.game.open(RemappingScreen(partial(self._change, "keys")))

    def _change(self, name: str, value: Any) -> None:
        self.game.apply_settings(replace(self.game.settings, **{name: value}))
        self._list()
        try:
            # Laid over the file, so that an option given on the command line is not saved with it.
            save_settings(replace(load_settings()[0], **{name: value}))
        except OSError as error:
            self.game.top.say(f"Changed for now, but not saved: {error.strerror}.")
