"""A menu that can be searched, however long it is."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, overload

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Label

from tui_battle.ui.keymap import bind, key_name
from tui_battle.ui.text import Line
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.menu import Entry, Handler, Menu
from tui_battle.ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

LONGEST_QUERY = 40
_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """Without letter case, accents or full-width forms, none of which a search should have to match."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


class _Entries(Sequence[Entry]):
    """Each is made only when it is looked at."""

    def __init__(self, keys: Sequence[str], entry_for: Callable[[str], Entry]) -> None:
        self._keys, self._entry_for = keys, entry_for

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: Any) -> Any:
        found = self._keys[index]
        return _Entries(found, self._entry_for) if isinstance(index, slice) else self._entry_for(found)


class _Query(TextField):
    BINDINGS = [
        bind("confirm", "submit", "Choose"),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
    ]

    def __init__(self, menu: Menu) -> None:
        super().__init__(placeholder="Search", max_length=LONGEST_QUERY)
        self.select_on_focus, self._menu = False, menu

    def action_delete_left(self) -> None:
        if self.value:
            super().action_delete_left()
        else:
            self._menu.focus()

    def action_first(self) -> None:
        self._menu.action_first()

    def action_last(self) -> None:
        self._menu.action_last()

    def on_focus(self) -> None:
        self._menu.add_class("-lit")

    def on_blur(self) -> None:
        self._menu.remove_class("-lit")


class _Matches(Menu):
    def set_footer(self, footer: Line) -> None:
        """The border is the list's."""
        if isinstance(self.parent, SearchList):
            self.parent.border_subtitle = content(footer) if footer else None


class SearchList(Vertical):
    """A search begins with a slash, a paste or any key of no other use. The handlers are the menu's."""

    BINDINGS = [
        bind("up", "menu('cursor_up')", "Move"),
        bind("down", "menu('cursor_down')"),
        bind("page_up", "menu('page(-1)')"),
        bind("page_down", "menu('page(1)')"),
        bind("cancel", "clear", "Clear"),
        Binding("slash", "search", "Search", key_display="/"),
    ]

    if TYPE_CHECKING:
        app: GameApp

    def __init__(self, title: str = "", **handlers: Handler) -> None:
        super().__init__(classes="framed")
        self.border_title = content(title)
        self.menu = _Matches(digits=False, empty="Nothing matches", classes="bare")
        for name, handler in handlers.items():
            self.menu.set_handler(name, handler)
        self.field = _Query(self.menu)
        self.matches: Sequence[str] = ()
        self._query = ""
        self._keys: Sequence[str] = ()
        self._texts: list[str] = []
        self._entry_for: Callable[[str], Entry] = lambda key: Entry("ok", key)
        self._text_for: Callable[[str], str] = str

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("/"), self.field)
        yield self.menu

    def offer(
        self, keys: Sequence[str], entry_for: Callable[[str], Entry], text_for: Callable[[str], str]
    ) -> None:
        """`text_for` gives the words by which a key can be found."""
        self._keys, self._entry_for, self._text_for, self._texts = keys, entry_for, text_for, []
        self.field.clear()
        self._search("")

    @property
    def key(self) -> str | None:
        return self.matches[self.menu.index] if self.matches else None

    def go_to(self, key: str | None) -> None:
        self.menu.select(self.matches.index(key) if key in self.matches else 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "clear" or bool(self.field.value) or self.screen.focused is self.field

    async def action_menu(self, action: str) -> None:
        await self.menu.run_action(action)

    def action_search(self) -> None:
        self.screen.set_focus(self.field)

    def action_clear(self) -> None:
        key = self.key
        self.field.clear()
        self._search("")
        self.go_to(key)
        self.menu.focus()
        self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character != "/" and not self.app.keymap.action(key_name(event)):
            event.stop()
            self.action_search()
            self.field.enter(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        self.action_search()
        self.field.on_paste(event)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._query:
            self._search(event.value)

    def on_input_submitted(self) -> None:
        if self.matches:
            self.screen.set_focus(self.menu)
        self.menu.action_pick()

    def _search(self, query: str) -> None:
        """Every word must occur. A key that is typed whole comes first."""
        self._query, self.matches = query, self._keys
        if words := folded(query).split():
            self._texts = self._texts or [folded(self._text_for(key)) for key in self._keys]
            found = list(zip(self._keys, self._texts, strict=True))
            for word in words:
                found = [pair for pair in found if word in pair[1]]
            self.matches = sorted((key for key, _ in found), key=query.strip().__ne__)
        self.menu.set_entries(_Entries(self.matches, self._entry_for), 0)
        self.post_message(Menu.Highlighted(self.menu, self.menu.entry))
