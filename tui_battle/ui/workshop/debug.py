"""The debug screen: a battle's switches and variables, ten at a time."""

from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Edit
from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameModal
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.setting_rows import SettingRows, setting
from tui_battle.ui.widgets.text_panel import TextPanel

RANGE_SIZE = 10
LARGEST = 2**53


class Range(NamedTuple):
    table: Literal["switch", "variable"]
    names: dict[str, str]


def ranges_of(battle: Battle) -> list[Range]:
    """A pack need not declare its own, so those that the battle has set are listed too."""
    system = battle.database.system
    tables = (
        Range(
            "switch",
            dict.fromkeys(sorted(battle.state.switches - system.switches.keys()), "") | system.switches,
        ),
        Range(
            "variable",
            {key: "" for key in battle.state.variables if key not in system.variables} | system.variables,
        ),
    )
    ranges = []
    for table, names in tables:
        rows = list(names.items())
        ranges += [Range(table, dict(rows[at : at + RANGE_SIZE])) for at in range(0, len(rows), RANGE_SIZE)]
    return ranges


class DebugScreen(GameModal[None]):
    CSS_PATH = "workshop.tcss"
    BINDINGS = [bind("cancel", "dismiss", "Resume"), bind("debug", "dismiss", "Resume")]

    def __init__(self, battle: Battle, edit: Callable[[Edit], object]) -> None:
        super().__init__()
        self._battle, self._edit = battle, edit
        self.values: SettingRows = SettingRows(digits=False, switch=self._toggle)
        ranges = [_range_entry(each) for each in ranges_of(battle)]
        self.ranges = Menu(
            "Debug", ranges, digits=False, id="ranges", ok=self.values.focus, right=self.values.focus
        )
        self.values.set_handler("left", self.ranges.focus)
        self.values.set_handler("cancel", self.ranges.focus)
        self.advice = TextPanel()

    def compose(self) -> ComposeResult:
        yield Horizontal(self.ranges, Vertical(self.values, self.advice))
        yield HintBar()

    def on_mount(self) -> None:
        self._list_values(0)

    def on_menu_highlighted(self, event: Menu.Highlighted) -> None:
        if event.menu is self.ranges:
            self._list_values(0)

    def on_setting_rows_changed(self) -> None:
        self._list_values()

    def hint_for(self, binding: Binding) -> str:
        if self.focused is self.values:
            return self.values.hint_for(
                binding.id, "On or off" if binding.id == "confirm" else binding.description
            )
        return {"confirm": "Edit", "debug": ""}.get(binding.id or "", binding.description)

    def _list_values(self, index: int | None = None) -> None:
        table, names = self.ranges.entry.value
        entry_for = self._switch if table == "switch" else self._variable
        self.values.set_title("Switches" if table == "switch" else "Variables")
        self.values.set_entries(
            [entry_for(key, f"{_padded(key)}  {name}") for key, name in names.items()], index
        )
        self.advice.update([[(line, "dim")] for line in self._advice(table)])

    def _advice(self, table: str) -> list[str]:
        key = self.app.keymap.label
        if table == "switch":
            return [f"{key('confirm')} turns a switch on or off."]
        return [
            f"{key('left'):>6}  -1  {key('page_up'):>8}  -10",
            f"{key('right'):>6}  +1  {key('page_down'):>8}  +10",
        ]

    def _switch(self, key: str, label: str) -> Entry:
        on = key in self._battle.state.switches
        return Entry(
            "switch", label, "● ON " if on else "○ OFF", value=key, detail_colour="good" if on else "dim"
        )

    def _variable(self, key: str, label: str) -> Entry:
        return setting(
            label, f"{self._battle.state.variables.get(key, 0):.15g}", partial(self._add, key), in_tens=True
        )

    def _toggle(self) -> None:
        key = self.values.entry.value
        self._edit(Edit("switch", key, int(key not in self._battle.state.switches)))
        self._list_values()

    def _add(self, key: str, steps: int) -> None:
        value = self._battle.state.variables.get(key, 0)
        self._edit(
            Edit("variable", key, int(min(max(value + steps, -LARGEST), LARGEST)) if isfinite(value) else 0)
        )


def _padded(key: str) -> str:
    return key.zfill(4) if key.isdecimal() else key


def _range_entry(found: Range) -> Entry:
    keys = list(found.names)
    return Entry("ok", f"{found.table[0].upper()} [{_padded(keys[0])}-{_padded(keys[-1])}]", value=found)
