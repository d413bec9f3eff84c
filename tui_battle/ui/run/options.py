"""A menu over a tree of a run's options, beside what the one under the cursor would do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Grid
from textual.geometry import Size
from textual.message import Message

from tui_battle.campaign.run.requests import Option
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.gate import SPENDING
from tui_battle.ui.run import scenes
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.scenery import Scenery
from tui_battle.ui.widgets.text_panel import TextPanel

_ICON_SIZE = Size(20, 7)
_LEAST_WORDS_WIDTH = 38


class OptionMenu(Menu):
    """An option with children opens them; any other is `Chosen`."""

    @dataclass
    class Chosen(Message):
        option: Option

    def __init__(self, title: str, options: Sequence[Option]) -> None:
        super().__init__(title, ok=self._open, cancel=self.back)
        self.options, self._root_title = options, title
        self.trail: list[tuple[int, Option]] = []
        """The options that have been opened, and where each was in its list."""
        self._list(self._first_allowed())

    @property
    def option(self) -> Option:
        option: Option = self.entry.value
        return option

    @property
    def listed(self) -> Sequence[Option]:
        return (self.trail[-1][1].children or ()) if self.trail else self.options

    def set_options(self, options: Sequence[Option]) -> None:
        """The cursor keeps its place, as far as that is still there."""
        self.options, before, self.trail = options, self.trail, []
        for index, old in before:
            found = self.listed[index] if index < len(self.listed) else None
            if not (found and found.children and not found.refusal and found.key == old.key):
                self.index = index
                break
            self.trail.append((index, found))
        self._list(self.index)

    def back(self) -> None:
        self._list(self.trail.pop()[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.trail) if action == "cancel" else super().check_action(action, parameters)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """The same whichever list is open, so that the picture above stands still."""
        return len(self.options)

    def _open(self) -> None:
        if self.option.children is None:
            self.post_message(self.Chosen(self.option))
            return
        self.trail.append((self.index, self.option))
        self._list(self._first_allowed())
        if self.entries and self.option.children is None:
            self.app.gate.guard(SPENDING)

    def _first_allowed(self) -> int:
        return next((index for index, option in enumerate(self.listed) if not option.refusal), 0)

    def _list(self, index: int) -> None:
        self.set_title(" › ".join(option.label for _, option in self.trail[-2:]) or self._root_title)
        self.set_entries([_entry(option) for option in self.listed], index)
        if self.is_mounted:
            self.refresh(layout=True)
            self.post_message(self.Highlighted(self, self.entry))


class OptionDetails(TextPanel):
    """It is as tall as the longest description, and shows an icon where the words can spare the room."""

    def __init__(
        self, database: Database, menu: OptionMenu, describe: Callable[[Option, int], list[Line]]
    ) -> None:
        super().__init__()
        self._database, self._menu, self._describe = database, menu, describe
        self._described: dict[tuple[int, int], list[Line]] = {}
        self.icon = Scenery(database.art)

    def compose(self) -> ComposeResult:
        yield self.icon

    def on_mount(self) -> None:
        self.icon.visible = False
        self.set_title(self._menu.option.label)

    def on_resize(self) -> None:
        self._show_icon()

    def follow_cursor(self) -> None:
        self.set_title(self._menu.option.label)
        self._show_icon()
        self.rewind()

    def forget(self) -> None:
        """The run has changed."""
        self._described.clear()

    def wrapped(self, width: int) -> list[Line]:
        return self._lines_of(self._menu.option, width, self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        options, icon_rows = self._menu.options, _ICON_SIZE.height + 1
        has_icons = viewport.width > 90 and any(self._icon_of(option, width, icon_rows) for option in options)
        least = icon_rows * has_icons
        return max(least, *(len(self._lines_of(option, width, least)) for option in options))

    def _lines_of(self, option: Option, width: int, height: int) -> list[Line]:
        width -= _ICON_SIZE.width * bool(self._icon_of(option, width, height))
        if (key := (id(option), width)) not in self._described:
            self._described[key] = self._describe(option, width)
        return self._described[key]

    def _icon_of(self, option: Option, width: int, height: int) -> scenes.Group:
        fits = width >= _ICON_SIZE.width + _LEAST_WORDS_WIDTH and height >= _ICON_SIZE.height
        return scenes.icon(self._database, option) if fits else ()

    def _show_icon(self) -> None:
        icon = self._icon_of(self._menu.option, *self.size)
        self.icon.visible = bool(icon)
        self.icon.show(PosedScene(groups=(icon,)))


class OptionsPane(Grid):
    def __init__(
        self,
        database: Database,
        title: str,
        options: Sequence[Option],
        describe: Callable[[Option, int], list[Line]],
    ) -> None:
        self.menu = OptionMenu(title, options)
        self.details = OptionDetails(database, self.menu, describe)
        super().__init__(self.menu, self.details)

    def set_options(self, options: Sequence[Option]) -> None:
        self.details.forget()
        self.menu.set_options(options)

    def on_menu_highlighted(self) -> None:
        self.details.follow_cursor()
        self.refresh_bindings()


def _entry(option: Option) -> Entry:
    detail = option.detail or ("›" if option.children else "")
    colour = "gold" if option.verb in ("buy", "sell") else "good" if option.verb == "remove" else "info"
    return Entry("ok", option.label, detail, option.help, option.refusal, option, detail_colour=colour)
