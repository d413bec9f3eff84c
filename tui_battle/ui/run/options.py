"""A menu over a tree of a run's options."""

from collections.abc import Callable, Sequence

from tui_battle.campaign.run.requests import Option
from tui_battle.ui.text import width_of
from tui_battle.ui.windows.menu import Entry, Menu

_MARGINS = 10
"""The frame, the cursor, the digit and a gap before the detail."""


class OptionMenu(Menu):
    """An option with children opens them; any other is given to `choose`."""

    def __init__(self, choose: Callable[[Option], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self.trail: list[tuple[int, Option]] = []
        """The options that have been opened, and where each was in its list."""
        self._options: Sequence[Option] = ()
        self._choose, self._leave = choose, leave
        self.set_handler("ok", self._open)
        self.set_handler("cancel", self.back)

    @property
    def option(self) -> Option:
        option: Option = self.entry.value
        return option

    @property
    def listed(self) -> Sequence[Option]:
        return (self.trail[-1][1].children or ()) if self.trail else self._options

    @property
    def wanted_width(self) -> int:
        return max(width_of([(e.label, ""), (e.detail, "")]) for e in self.entries) + _MARGINS

    def set_options(self, options: Sequence[Option]) -> None:
        """The cursor keeps its place, as far as that is still there."""
        self._options, before, self.trail = options, self.trail, []
        for index, old in before:
            found = self.listed[index] if index < len(self.listed) else None
            if not (found and found.children and not found.refusal and found.key == old.key):
                self.index = index
                break
            self.trail.append((index, found))
        self._list(self.index)

    def select_first_allowed(self) -> None:
        self.select(next((index for index, entry in enumerate(self.entries) if not entry.refusal), 0))

    def back(self) -> None:
        if self.trail:
            self._list(self.trail.pop()[0])
        else:
            self._leave()

    def _open(self) -> None:
        if self.option.children is None:
            self._choose(self.option)
        else:
            self.trail.append((self.index, self.option))
            self._list(0)
            self.select_first_allowed()

    def _list(self, index: int) -> None:
        self.set_entries([_entry(option) for option in self.listed], index)
        self.call_handler("move")


def _entry(option: Option) -> Entry:
    detail = option.detail or ("›" if option.children else "")
    ink = "gold" if option.verb in ("buy", "sell") else "good" if option.verb == "remove" else "info"
    return Entry("ok", option.label, detail, option.help, option.refusal, option, detail_ink=ink)
