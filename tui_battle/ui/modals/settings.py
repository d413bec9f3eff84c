"""The settings screen. A change is applied and saved at once."""

from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.settings import CHOICES, FULL_VOLUME, MAX_LATENCY_MS
from tui_battle.ui.modals.calibrate import CalibrateScreen
from tui_battle.ui.modals.remap import RemapScreen
from tui_battle.ui.screen import GameModal
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.setting_rows import SettingRows, setting
from tui_battle.ui.widgets.text_panel import TextPanel

LATENCY_STEP_MS = 10

SETTINGS = {
    "speed": ("Speed", "How fast actions and messages play. It never changes a timing window."),
    "timing": (
        "Timing",
        "Relaxed gives longer windows and easier mashing. Off passes action commands and blocks for you.",
    ),
    "timing_bar": (
        "Timing bar",
        "Auto shows it in lessons and until you have learned a move. Without it, watch the fighters.",
    ),
    "sequential_keys": ("Sequential keys", "Type a few keys in order, in place of mashing."),
    "latency_ms": (
        "Latency",
        "Taken off every timed press, for a slow link or screen. Choose it to measure yours.",
    ),
    "sound": ("Sound", "Auto is on, but off over ssh and in a browser. Nothing needs hearing."),
    "music_volume": ("Music volume", "From 0, for no music, to 10."),
    "effects_volume": ("Effects volume", "Menus, blows and spells, and the beat of a timed press."),
    "intents": (
        "Enemy intents",
        "Show what enemies will do next, and preview damage. Auto leaves it to the tale or project.",
    ),
    "reduced_motion": ("Reduced motion", "Nothing flashes or shakes."),
    "fps": ("Frames a second", "Fewer frames send less to the terminal, which helps on a slow link."),
    "colours": ("Colours", "Auto uses what the terminal says that it has, and honours NO_COLOR."),
    "ascii": ("ASCII only", "Draw with plain characters, for a font that lacks blocks and lines."),
    "unlock_all": (
        "Unlock everything",
        "Open every kit, piece of gear and rung for new runs, earned or not.",
    ),
    "keys": ("Keys", "Choose other keys. The arrows, Enter and Esc always work."),
}


class SettingsScreen(GameModal[None]):
    CSS_PATH = "settings.tcss"

    def __init__(self) -> None:
        super().__init__()
        self.rows = SettingRows("Settings", digits=False, measure=self._calibrate, remap=self._remap)
        self.about = TextPanel()

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.about
        yield HintBar()

    def on_mount(self) -> None:
        self._list()

    @on(Menu.Highlighted)
    def _explain(self) -> None:
        self.about.update([[(self.rows.entry.help, "dim")]])

    def hint_for(self, binding: Binding) -> str:
        opens = {"measure": "Measure", "remap": "Open"}.get(self.rows.entry.symbol, "")
        return self.rows.hint_for(binding.id, opens if binding.id == "confirm" else binding.description)

    def _list(self) -> None:
        self.rows.set_entries([self._entry(name) for name in SETTINGS])
        self._explain()

    def _entry(self, name: str) -> Entry:
        (label, about), value = SETTINGS[name], getattr(self.app.settings, name)
        if name == "keys":
            return Entry("remap", label, "Your own  " if value else "The usual  ", about)
        if isinstance(value, bool):
            value = "on" if value else "off"
        shown = f"{value} ms" if name == "latency_ms" else str(value).capitalize()
        entry = setting(label, f"{shown:^7}", partial(self._step, name), about)
        return entry._replace(symbol="measure") if name == "latency_ms" else entry

    def _step(self, name: str, step: int) -> None:
        value = getattr(self.app.settings, name)
        if name == "latency_ms":
            self._change(name, min(max(value + step * LATENCY_STEP_MS, 0), MAX_LATENCY_MS))
        elif name.endswith("_volume"):
            self._change(name, min(max(value + step, 0), FULL_VOLUME))
        else:
            choices = CHOICES[name]
            self._change(name, choices[(choices.index(value) + step) % len(choices)])

    def _calibrate(self) -> None:
        def measured(latency: int | None) -> None:
            if latency is not None:
                self._change("latency_ms", latency)

        self.app.push_screen(CalibrateScreen(), measured)

    def _remap(self) -> None:
        self.app.push_screen(RemapScreen(partial(self._change, "keys")))

    def on_screen_suspend(self) -> None:
        self.rows.visible = self.about.visible = self.is_active

    def on_screen_resume(self) -> None:
        self.rows.visible = self.about.visible = True
        self.rows.focus()

    def _change(self, name: str, value: Any) -> None:
        self.app.change_setting(name, value)
        self._list()
