"""A menu in which some entries are values, changed with Left and Right."""

from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message

from tui_battle.ui.keymap import bind
from tui_battle.ui.widgets.menu import Entry, Menu


class Stepper(NamedTuple):
    change: Callable[[int], object]
    """Is given the number of steps."""
    in_tens: bool
    """The page keys change it too."""


def setting(
    label: str, shown: str, change: Callable[[int], object], help: str = "", *, in_tens: bool = False
) -> Entry:
    """Picking it takes one step on, unless it is given a symbol that has a handler."""
    return Entry("step", label, f"◂ {shown} ▸", help, value=Stepper(change, in_tens))


class SettingRows(Menu):
    BINDINGS = [bind("left", "across(-1)", "Change")]

    class Changed(Message):
        """A value has been changed, so the entries need listing again."""

    def on_mount(self) -> None:
        self.set_handler("step", lambda: self.action_across(1))

    @property
    def stepper(self) -> Stepper | None:
        """Of the entry under the cursor."""
        return value if isinstance(value := self.entry.value, Stepper) else None

    def hint_for(self, name: str | None, usual: str) -> str:
        """Left and Right are named only on a value, and Enter only elsewhere."""
        if name == "left":
            return usual if self.stepper else ""
        return "" if name == "confirm" and self.entry.symbol == "step" else usual

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action == "across" and self.stepper is not None) or super().check_action(action, parameters)

    def action_across(self, step: int) -> None:
        if self.stepper:
            self.stepper.change(step)
            self.screen.app.sound.play("cursor")
            self.post_message(self.Changed())
        else:
            super().action_across(step)

    def action_page(self, step: int) -> None:
        if self.stepper and self.stepper.in_tens:
            self.action_across(10 * step)
        else:
            super().action_page(step)

    def on_menu_highlighted(self) -> None:
        self.refresh_bindings()

    def on_click(self, event: events.Click) -> None:
        if (index := self.index_at(event)) is None:
            return
        self.select(index)
        right = self.content_region.right - 2
        left = right + 1 - cell_len(self.entry.detail)
        for arrow, step in ((left, -1), (right, 1)):
            if self.stepper and abs(event.screen_x - arrow) <= 1:
                event.stop().prevent_default()
                self.action_across(step)
