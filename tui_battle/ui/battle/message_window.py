"""The message window."""

import math

from textual.geometry import Size

from tui_battle.text.narration import Piece
from tui_battle.ui.text import Line, centre, wrap
from tui_battle.ui.widgets.panel import Panel

LETTERS_A_SECOND = 70
SCROLLED_LINES_A_SECOND = 1.6


class MessageWindow(Panel):
    """Types a message out a page at a time, or scrolls it. `unread` holds the battle up."""

    def __init__(self) -> None:
        super().__init__()
        self.unread = self.scrolls = False
        self.pieces: list[Piece] = []
        self.speaker = ""
        self._page_size = Size(76, 6)
        """As it was last laid out, since a message is told, and may be turned, while it is not displayed."""
        self._speed = 1.0
        self._patience: float | None = None
        self._typed = 0.0
        self._resting = self._lingered = 0.0
        self._top = 0
        self._layouts: dict[int, list[Line]] = {}
        self._last: float | None = None

    def tell(
        self, pieces: list[Piece], speaker: str, scrolls: bool, speed: float, patience: float | None
    ) -> None:
        """With `patience`, a page turns by itself after that share of the time it takes to read."""
        self.pieces, self.speaker, self.scrolls = pieces, speaker, scrolls
        self.set_title(speaker)
        self._speed, self._patience = speed, patience
        self._typed = self._resting = self._lingered = 0
        self._top, self._last, self._layouts = 0, None, {}
        self.unread = patience != 0

    @property
    def passes_by_itself(self) -> bool:
        return self._patience is not None

    def laid_out(self, width: int) -> list[Line]:
        if width not in self._layouts:
            self._layouts[width] = wrap([(piece.text, piece.ink) for piece in self.pieces], width)
        return self._layouts[width]

    def on_resize(self) -> None:
        self._page_size = self.size or self._page_size

    def proceed(self) -> None:
        """Finish the page, or turn it."""
        if self.scrolls:
            self.unread = False
        elif self._resting == math.inf:
            self._resting = 0
        elif self._typed < (letters := self._letters_to_page_end()):
            self._resting = 0
            self._type_to(letters, hurried=True)
        else:
            self._turn_page()

    def advance(self, now: float) -> float:
        if not self.unread:
            return math.inf
        due = self._move_on(now)
        stopped = self._resting == math.inf or self._typed >= self._letters_to_page_end()
        waiting = self.unread and not self.scrolls and stopped
        self.set_footer([("▼", "accent")] if waiting else [])
        self.redraw()
        return due

    def _move_on(self, now: float) -> float:
        elapsed, self._last = 0 if self._last is None else min(now - self._last, 0.25), now
        if self.scrolls:
            self._lingered += elapsed * SCROLLED_LINES_A_SECOND
            self.unread = (
                self._lingered < len(self.laid_out(self._page_size.width)) + self._page_size.height - 1
            )
            return now + 0.1
        if self._resting == math.inf:
            return math.inf
        if self._typed < (letters := self._letters_to_page_end()):
            self._type(elapsed, letters)
            return now
        if self._patience is None:
            return math.inf
        self._lingered += elapsed
        on_page = sum(_letters(line) for line in self._page())
        if self._lingered >= self._patience * (1 + on_page / 18):
            self._turn_page()
        return now + 0.1

    def paint(self, width: int, height: int) -> list[Line]:
        lines = self.laid_out(self._page_size.width)
        if self.scrolls:
            rising = [*[[]] * (height - 1), *lines][int(self._lingered) :]
            return [centre(line, width) for line in rising[:height]]
        left = int(self._typed) - sum(map(_letters, lines[: self._top]))
        shown: list[Line] = []
        for line in self._page():
            shown.append([])
            for text, colour in line:
                shown[-1].append((text[: max(left, 0)], colour))
                left -= len(text)
        return shown

    def _page(self) -> list[Line]:
        return self.laid_out(self._page_size.width)[self._top : self._top + self._page_size.height]

    def _letters_to_page_end(self) -> int:
        return sum(map(_letters, self.laid_out(self._page_size.width)[: self._top + self._page_size.height]))

    def _type(self, elapsed: float, most: int) -> None:
        if self._speed == math.inf:
            self._type_to(most, hurried=True)
        elif self._resting > 0:
            self._resting -= elapsed * self._speed
        else:
            self._type_to(min(self._typed + elapsed * self._speed * LETTERS_A_SECOND, most))

    def _type_to(self, goal: float, hurried: bool = False) -> None:
        """Stop short at a wait. An endless one is for a key, and is kept even in a hurry."""
        place = 0
        for piece in self.pieces:
            place += len(piece.text.replace("\n", ""))
            wait = min(piece.wait, 1) if self.passes_by_itself else piece.wait
            if wait and self._typed < place <= goal and (wait == math.inf or not hurried):
                goal, self._resting = place, wait
        self._typed = goal

    def _turn_page(self) -> None:
        self._lingered = 0
        if self._top + self._page_size.height < len(self.laid_out(self._page_size.width)):
            self._top += max(self._page_size.height, 1)
        else:
            self.unread = False
            self.set_footer([])


def _letters(line: Line) -> int:
    return sum(len(text) for text, _ in line)
