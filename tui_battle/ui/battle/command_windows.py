"""The windows that take the player's answers. Each calls the handlers that were set on it by name."""

from textual import events
from textual.binding import Binding
from textual.geometry import Size

from tui_battle.ui.keymap import bind
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.menu import Handler, Menu
from tui_battle.ui.widgets.panel import Panel

_DIGIT_CELLS = 3
_ROOMY = 28
_MOST_NAMED = 4


class CommandWindow(Menu):
    """It stays mounted, and is displayed and focused while it is asking."""

    can_go_back = False

    def paint(self, width: int, height: int) -> list[Line]:
        """With no border below to say that there is more, its last row names what is out of sight."""
        self.is_compact = width < _ROOMY and not self.styles.auto_dimensions
        if len(self.entries) <= height or self.styles.border_bottom[0] not in ("", "none"):
            return super().paint(width, height)
        lines = super().paint(width, height - 1)
        first = self._top_row(height - 1)
        below = self.entries[first + height - 1 :]
        hidden = below or self.entries[:first]
        lists = [entry.label for entry in hidden[-_MOST_NAMED:] if entry.detail == "›"]
        words = ", ".join(lists) if lists else f"{len(hidden)} more"
        return [*lines, [("▼ " if below else "▲ ", "gold"), (words, "dim")]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cancel":
            return self.can_go_back
        if action == "page" and parameters == (-1,):  # otherwise the key is the log's
            return self.index > 0 and len(self.entries) > self.size.height
        return super().check_action(action, parameters)


class PartyCommandWindow(CommandWindow):
    """Handlers: `fight` and `escape`."""


class ActorCommandWindow(CommandWindow):
    """Handlers: `attack`, `skill`, `guard`, `item`, `left`, `right` and `cancel`; `ok` for other verbs."""

    BINDINGS = [bind("left", "change_hero('left')", "Switch"), bind("right", "change_hero('right')")]

    can_change_hero = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.can_change_hero if action == "change_hero" else super().check_action(action, parameters)

    def action_change_hero(self, way: str) -> None:
        self.call_handler(way)


class SkillWindow(CommandWindow):
    """Handlers: `ok` and `cancel`."""


class ItemWindow(CommandWindow):
    """Handlers: `ok` and `cancel`."""


class TargetWindow(CommandWindow):
    """Handlers: `ok` and `cancel`. An entry's value is a battler's key."""

    BINDINGS = [bind("up", "cursor_up", "Aim"), bind("left", "cursor_up"), bind("right", "cursor_down")]

    def aim_at(self, key: object) -> bool:
        """Move the cursor to this battler, if it is a target."""
        keys = [entry.value for entry in self.entries]
        if key in keys:
            self.select(keys.index(key))
        return key in keys


class ChoiceWindow(CommandWindow):
    """A question from a script, a level or a defeat. Handlers: `ok` and `cancel`."""


class NumberWindow(Panel, can_focus=True):
    """A row of digits, to be turned by the arrows or typed."""

    BINDINGS = [
        bind("up", "turn(1)", "Change"),
        bind("down", "turn(-1)"),
        bind("left", "move(-1)", "Move"),
        bind("right", "move(1)"),
        bind("confirm", "accept", "Choose"),
        *(Binding(str(digit), f"type({digit})", show=False) for digit in range(10)),
    ]

    def __init__(self, ok: Handler) -> None:
        super().__init__("Number")
        self.digits = [0]
        self._ok = ok
        self._place = 0

    @property
    def value(self) -> int:
        return int("".join(map(str, self.digits)))

    def ask(self, length: int, current: int) -> None:
        length = max(length, 1)
        self.digits = [int(digit) for digit in f"{max(min(current, 10**length - 1), 0):0{length}}"]
        self._place = 0
        self.refresh(layout=True)

    def action_turn(self, step: int) -> None:
        self.digits[self._place] = (self.digits[self._place] + step) % 10
        self.redraw()

    def action_move(self, step: int) -> None:
        self._place = (self._place + step) % len(self.digits)
        self.redraw()

    def action_type(self, digit: int) -> None:
        self.digits[self._place] = digit
        self.action_move(1)

    def action_accept(self) -> None:
        self._ok()

    def on_paste(self, event: events.Paste) -> None:
        for character in event.text[:100]:
            if character.isdecimal():
                self.action_type(int(character))

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        place = (event.get_content_offset_capture(self).x - self._margin) // _DIGIT_CELLS
        self._place = max(min(place, len(self.digits) - 1), 0)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.on_mouse_move(event)
        if (row := event.get_content_offset_capture(self).y) == 1:
            self.action_accept()
        else:
            self.action_turn(1 if row < 1 else -1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.action_turn(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.action_turn(-1)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _DIGIT_CELLS * len(self.digits)

    def paint(self, width: int, height: int) -> list[Line]:
        margin = " " * self._margin
        row = [
            (f" {digit} ", "title on cursor" if at == self._place else "text")
            for at, digit in enumerate(self.digits)
        ]
        indent = margin + " " * _DIGIT_CELLS * self._place
        return [[(f"{indent} ▲", "gold")], [(margin, "text"), *row], [(f"{indent} ▼", "gold")]]

    @property
    def _margin(self) -> int:
        return (self.size.width - _DIGIT_CELLS * len(self.digits)) // 2
