"""Lines out and lines in."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TextIO, TypeAlias, TypeVar

from tui_battle.battle.protocol.requests import MenuEntry
from tui_battle.campaign.storage.writer import try_saving, unsaved
from tui_battle.database.faults import CONTROL_CHARACTERS

LONGEST_ANSWER = 200
PAGE = 20

_CONTROL = re.compile(f"[\t\ufeff{CONTROL_CHARACTERS}]")

AnyEntry = TypeVar("AnyEntry", bound=MenuEntry)
Asides: TypeAlias = Mapping[str, Callable[[], object]]
"""Words that can be typed at a menu without answering it, such as `status`. Their first letters do too."""


class PlayerLeftError(Exception):
    """Not a fault: the player has typed `quit`, or the input has ended."""


class Dialogue:
    def __init__(self, source: TextIO, sink: TextIO) -> None:
        self._source, self._sink = source, sink
        self._introduced = self._warned = False

    def say(self, *lines: str) -> None:
        for line in lines:
            print(_CONTROL.sub("", line), file=self._sink)

    def leave(self) -> None:
        """Quit, but while progress is unsaved only when told to twice running."""
        if self._warned or not (reason := try_saving()):
            raise PlayerLeftError
        self._warned = True
        self.say(f"Your progress is not saved. {reason}", "Quit again to leave without it, or play on.")

    def ask(self, question: str = "") -> str:
        mark = "[not saved] " if unsaved() else ""
        print(_CONTROL.sub("", f"{mark}{question}> "), end="", file=self._sink, flush=True)
        line = rest = self._source.readline(LONGEST_ANSWER)
        while rest and not rest.endswith("\n"):
            rest = self._source.readline(65_536)
        answer = _CONTROL.sub("", line).strip()
        if not (line and self._source.isatty() and self._sink.isatty()):
            self.say(answer)  # no terminal has echoed it
        if not line:
            raise PlayerLeftError
        return answer

    def ask_number(self, question: str, least: int, most: int, usual: int) -> int:
        while True:
            answer = self.ask(f"{question}, {least} to {most} (Enter for {usual})") or str(usual)
            if answer.isdecimal() and least <= int(answer) <= most:
                return int(answer)
            if answer.lower() in ("q", "quit"):
                self.leave()
            else:
                self.say(f"Type a number from {least} to {most}.")

    def choose(
        self,
        title: str,
        entries: Sequence[MenuEntry],
        can_go_back: bool = False,
        asides: Asides | None = None,
    ) -> int | None:
        """The place of an entry that can be picked, or None for going back."""
        asides = asides or {}
        first = self._list(title, entries, can_go_back, 0)
        if not self._introduced:
            self._introduced = True
            self.say("Answer with a number or a name. Type ? for help, or quit to leave.")
        while True:
            answer = self.ask().casefold()
            found = _matches(answer, entries)
            aside = next((word for word in asides if answer in (word, word[0])), None)
            if answer in ("q", "quit"):
                self.leave()
                continue
            if can_go_back and answer in ("0", "b", "back"):
                return None
            if aside:
                asides[aside]()
            if aside or not answer:
                first = self._list(title, entries, can_go_back, 0 if aside else first)
            elif len(found) > 1 and answer != "?":
                self.say("Which of these?", *(_line(place, entries[place]) for place in found[:PAGE]))
            elif not found or answer == "?":
                words = ", ".join([*asides, *["back"] * can_go_back, "quit"])
                self.say(f"Type an entry's number or name, Enter for the list, or one of: {words}.")
            elif entries[found[0]].refusal:
                self.say(entries[found[0]].refusal)
            else:
                self._warned &= entries[found[0]].verb == "quit"
                return found[0]

    def pick(
        self, title: str, entries: Sequence[AnyEntry], can_go_back: bool = False, asides: Asides | None = None
    ) -> AnyEntry | None:
        """Walk a menu and its children down to an entry that has none."""
        while (place := self.choose(title, entries, can_go_back, asides)) is not None:
            entry = entries[place]
            if entry.children is None:
                return entry
            if child := self.pick(entry.label, entry.children, True, asides):
                return child  # type: ignore[return-value]  # children are of their parent's kind
        return None

    def _list(self, title: str, entries: Sequence[MenuEntry], can_go_back: bool, first: int) -> int:
        """Say a page of the entries, and give the place where the next page starts."""
        last = min(first + PAGE, len(entries))
        self.say(title, *(_line(place, entries[place]) for place in range(first, last)))
        if can_go_back:
            self.say("  0. Back")
        if last == len(entries):
            return 0
        self.say(f"Enter for {len(entries) - last} more, or type part of a name.")
        return last


def _matches(answer: str, entries: Sequence[MenuEntry]) -> list[int]:
    number = answer.removesuffix(".")
    if number.isdecimal():
        return [int(number) - 1] if 0 < int(number) <= len(entries) else []
    labels = [entry.label.casefold() for entry in entries]
    exact = [place for place, label in enumerate(labels) if label == answer]
    return exact or [place for place, label in enumerate(labels) if answer in label]


def _line(place: int, entry: MenuEntry) -> str:
    detail = f" ({entry.detail})" if entry.detail else ""
    remark = f"not now. {entry.refusal}" if entry.refusal else entry.help
    return " ".join(f"  {place + 1}. {entry.label}{detail}{remark and ': '}{remark}".splitlines())
