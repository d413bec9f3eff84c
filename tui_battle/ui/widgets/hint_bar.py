"""The bottom line of every screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from textual import events

from tui_battle.ui.keymap import UNBOUND, key_label
from tui_battle.ui.text import Line, gap, width_of
from tui_battle.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from tui_battle.ui.screen import GameScreen

_UNSAVED: Line = [(" NOT SAVED ", "bad on cursor"), (" F2", "gold"), (" Why ", "dim")]
_ARROWS = {"up": "↑↓", "left": "←→", "right": "→"}
_PLACES = {"up": -4, "left": -3, "confirm": -2, "cancel": -1, "pause": 1, "help": 2}


class Hint(NamedTuple):
    key: str
    label: str
    meaning: str


class HintBar(Panel):
    """The screen's active bindings, each of which can be clicked; or its notice. Failing saves come first."""

    BACKGROUND = "screen"

    if TYPE_CHECKING:
        screen: GameScreen[Any]

    def __init__(self) -> None:
        super().__init__()
        self._ends: list[tuple[int, str]] = []
        self._is_stale = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed, immediate=True)
        self.watch(self.app, "unsaved", self.redraw, init=False)

    def _bindings_changed(self, _: object) -> None:
        """One key may change them several times, and listing them takes a millisecond."""
        self._is_stale = True
        self.check_idle()

    def on_idle(self) -> None:
        if self._is_stale and self.screen.is_active:
            self._is_stale = False
            self.redraw()

    def hints(self) -> list[Hint]:
        """One for each binding, however many keys it has."""
        found: dict[str, Hint] = {}
        for key, (_, binding, enabled, _) in self.screen.active_bindings.items():
            name = binding.id or binding.action
            if name in found or key == UNBOUND or not (binding.show and enabled):
                continue
            label = binding.key_display or _ARROWS.get(name) or self.screen.key_for(binding)
            found[name] = Hint(key, label or key_label(key), self.screen.hint_for(binding))
        in_order = sorted(found, key=lambda name: _PLACES.get(name, 0))
        return [found[name] for name in in_order if found[name].meaning]

    def paint(self, width: int, height: int) -> list[Line]:
        line: Line = [*_UNSAVED] if self.screen.app.unsaved else []
        self._ends = [(width_of(line), "f2")]
        width -= width_of(line)
        if self.screen.notice:
            return [[*line, gap(1), *self.screen.notice]]
        shown = [
            (key, [gap(1), (label, "gold"), (f" {meaning} ", "dim")]) for key, label, meaning in self.hints()
        ]
        while len(shown) > 1 and sum(width_of(spans) for _, spans in shown) > width:
            del shown[-2]  # the last one leads to all the rest
        spacing = min((width - sum(width_of(spans) for _, spans in shown)) // max(len(shown), 1), 2)
        for key, spans in shown:
            line += [*spans, gap(spacing)]
            self._ends.append((width_of(line), key))
        return [line]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if key := next((key for end, key in self._ends if event.x < end), ""):
            self.app.simulate_key(key)
