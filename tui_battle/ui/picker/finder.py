"""A menu that can be searched, however long it is."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, overload

from rich.cells import cell_len
from textual.geometry import Region

from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line
from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.menu import Entry, Menu

LONGEST_QUERY = 40
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOVES = ("up", "down", "pageup", "pagedown", "home", "end")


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


class SearchBox(Window):
    def __init__(self) -> None:
        super().__init__(framed=False)
        self.query_text = ""
        self.typing = False

    def paint(self, width: int, height: int) -> list[Line]:
        shown = self.query_text
        while shown and cell_len(shown) > width - 3:
            shown = shown[1:]
        if self.typing:
            return [[("/ ", "accent"), (shown, "title"), ("_", "accent")]]
        return [[("/ ", "gold"), (shown, "text") if shown else ("Search", "faint")]]


class Finder(Menu):
    """Add its `search_box` to the screen after it, and offer it every key through `take`."""

    def __init__(self, heading: str = "") -> None:
        super().__init__(heading, digits=False, empty="Nothing matches")
        self.search_box = SearchBox()
        self.matches: Sequence[str] = ()
        self._keys: Sequence[str] = ()
        self._texts: list[str] = []
        self._entry_for: Callable[[str], Entry] = lambda key: Entry("ok", key)
        self._text_for: Callable[[str], str] = str

    def offer(
        self, keys: Sequence[str], entry_for: Callable[[str], Entry], text_for: Callable[[str], str]
    ) -> None:
        """`text_for` gives the words by which a key can be found."""
        self._keys, self._entry_for, self._text_for, self._texts = keys, entry_for, text_for, []
        self.search_box.typing = False
        self._search("")

    @property
    def key(self) -> str | None:
        return self.matches[self.index] if self.matches else None

    def go_to(self, key: str | None) -> None:
        self.index = self.matches.index(key) if key in self.matches else 0

    def start_typing(self) -> None:
        self.search_box.typing = True

    def take(self, press: Press) -> bool:
        """Whether the key belonged to the search, which begins with a slash or any key of no other use."""
        box, query = self.search_box, self.search_box.query_text
        if press.character == "/" and not box.typing:
            box.typing = True
        elif press.character and (box.typing or press.action == press.key):
            box.typing = True
            self._search((query + press.character)[:LONGEST_QUERY])
        elif box.typing and press.key == "backspace":
            box.typing = bool(query)
            self._search(query[:-1])
        elif press.action == "cancel" and (query or box.typing):
            box.typing, key = False, self.key
            self._search("")
            self.go_to(key)
        else:
            box.typing &= press.key in _MOVES or not self.matches
            return False
        self.call_handler("move")
        return True

    def hints(self, choose: str, back: str) -> list[tuple[str, str]]:
        box = self.search_box
        search = ("Type", "to search") if box.typing else ("/", "Search")
        back = "Clear" if box.typing or box.query_text else back
        return [("↑↓", "Move"), search, ("confirm", choose), ("cancel", back)]

    def place(self, x: int, y: int, width: int, height: int) -> None:
        super().place(x, y, width, height)
        self.search_box.place(x + 2, y + 1, width - 4, 1)

    @property
    def inner(self) -> Region:
        return super().inner.shrink((1, 0, 0, 0))

    def _frame(self, lines: list[Line]) -> list[Line]:
        return super()._frame([[(" " * self.inner.width, "text")], *lines])

    def _search(self, query: str) -> None:
        """Every word must occur. A key that is typed whole comes first."""
        self.search_box.query_text, self.matches = query, self._keys
        if words := folded(query).split():
            self._texts = self._texts or [folded(self._text_for(key)) for key in self._keys]
            found = list(zip(self._keys, self._texts, strict=True))
            for word in words:
                found = [pair for pair in found if word in pair[1]]
            self.matches = sorted((key for key, _ in found), key=query.strip().__ne__)
        self.set_entries(_Entries(self.matches, self._entry_for), 0)
