"""The debug screen: a battle's switches and variables, ten at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from typing import Literal, NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Edit
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.picker.dials import Dials, dial
from tui_battle.ui.screen import Press
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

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


class DebugScreen(Sheet):
    def __init__(self, battle: Battle, edit: Callable[[Edit], object]) -> None:
        super().__init__()
        self._battle, self._edit = battle, edit
        self.ranges = self.add(
            Menu("Debug", [_range_entry(each) for each in ranges_of(battle)], digits=False)
        )
        self.values = self.add(Dials(digits=False))
        self.advice = self.add(TextWindow())
        self.ranges.set_handler("ok", lambda: self.activate(self.values))
        self.ranges.set_handler("right", lambda: self.activate(self.values))
        self.ranges.set_handler("move", lambda: self.values.select(0))
        self.ranges.set_handler("cancel", self.close)
        self.values.set_handler("switch", self._toggle)
        self.values.set_handler("cancel", lambda: self.activate(self.ranges))
        self.values.set_handler("left", lambda: self.activate(self.ranges))
        self.activate(self.ranges)

    def press(self, press: Press) -> None:
        if press.action == "debug":
            self.close()
        else:
            super().press(press)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self.activate_under((self.ranges, self.values), gesture, x, y)
        super().point(gesture, x, y)

    def arrange_windows(self, width: int, height: int) -> None:
        left, right = centred(width, height, 76, RANGE_SIZE + 6).split_vertical(24)
        top, foot = right.split_horizontal(RANGE_SIZE + 2)
        self.ranges.place(*left)
        self.values.place(*top)
        self.advice.place(*foot)
        table, names = self.ranges.entry.value
        entry_for = self._switch if table == "switch" else self._variable
        self.values.heading = "Switches" if table == "switch" else "Variables"
        self.values.set_entries([entry_for(key, f"{_padded(key)}  {name}") for key, name in names.items()])
        self.advice.paragraphs = [[(line, "dim")] for line in self._advice(table)]

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.ranges.active:
            return [("↑↓", "Move"), ("confirm", "Edit"), ("cancel", "Resume")]
        act = ("←→", "Change") if self.values.on_dial else ("confirm", "On or off")
        return [("↑↓", "Move"), act, ("cancel", "Back"), ("debug", "Resume")]

    def _advice(self, table: str) -> list[str]:
        key = self.game.keymap.label
        if table == "switch":
            return [f"{key('confirm')} turns a switch on or off."]
        return [
            f"{key('left'):>6}  -1  {key('page_up'):>8}  -10",
            f"{key('right'):>6}  +1  {key('page_down'):>8}  +10",
        ]

    def _switch(self, key: str, label: str) -> Entry:
        on = key in self._battle.state.switches
        return Entry(
            "switch", label, "● ON " if on else "○ OFF", value=key, detail_ink="good" if on else "dim"
        )

    def _variable(self, key: str, label: str) -> Entry:
        return dial(label, f"{self._battle.state.variables.get(key, 0):.15g}", partial(self._add, key))

    def _toggle(self) -> None:
        key = self.values.entry.value
        self._edit(Edit("switch", key, int(key not in self._battle.state.switches)))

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
