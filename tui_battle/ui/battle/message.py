"""The message window, and the window for entering a number."""

import math

from tui_battle.text.narration import Piece
from tui_battle.ui.text import Line, centre, wrap
from tui_battle.ui.windows.base import Gesture, Window

LETTERS_A_SECOND = 70
SCROLLED_LINES_A_SECOND = 1.6


class MessageWindow(Window):
    """Types a message out a page at a time, or scrolls it. `unread` holds the battle up."""

    def __init__(self) -> None:
        super().__init__()
        self.unread = self.scrolls = False
        self.pieces: list[Piece] = []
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
        self.pieces, self.heading, self.scrolls = pieces, speaker, scrolls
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

    def press(self, action: str) -> bool:
        if self.scrolls:
            self.unread = False
        elif self._typed < (letters := self._letters_to_page_end()):
            self._typed, self._resting = letters, 0
        else:
            self._turn_page()
        return True

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture == "click" and self.unread:
            self.press("confirm")

    def advance(self, now: float) -> float:
        elapsed, self._last = 0 if self._last is None else min(now - self._last, 0.25), now
        if not self.unread:
            return math.inf
        self.stale = True
        if self.scrolls:
            self._lingered += elapsed * SCROLLED_LINES_A_SECOND
            self.unread = self._lingered < len(self.laid_out(self.inner.width)) + self.inner.height - 1
            return now + 0.1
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
        lines = self.laid_out(width)
        if self.scrolls:
            self.footer = []
            rising = [*[[]] * (height - 1), *lines][int(self._lingered) :]
            return [centre(line, width) for line in rising[:height]]
        left = int(self._typed) - sum(map(_letters, lines[: self._top]))
        self.footer = [("▼", "accent")] if self.unread and self._typed >= self._letters_to_page_end() else []
        shown: list[Line] = []
        for line in self._page():
            shown.append([])
            for text, ink in line:
                shown[-1].append((text[: max(left, 0)], ink))
                left -= len(text)
        return shown

    def _page(self) -> list[Line]:
        return self.laid_out(self.inner.width)[self._top : self._top + self.inner.height]

    def _letters_to_page_end(self) -> int:
        return sum(map(_letters, self.laid_out(self.inner.width)[: self._top + self.inner.height]))

    def _type(self, elapsed: float, most: int) -> None:
        if self._speed == math.inf:
            self._typed = most
        elif self._resting > 0:
            self._resting -= elapsed * self._speed
        else:
            goal, place = min(self._typed + elapsed * self._speed * LETTERS_A_SECOND, most), 0
            for piece in self.pieces:
                place += len(piece.text.replace("\n", ""))
                if piece.wait and self._typed < place <= goal:
                    goal, self._resting = place, piece.wait
            self._typed = goal

    def _turn_page(self) -> None:
        self._lingered = 0
        if self._top + self.inner.height < len(self.laid_out(self.inner.width)):
            self._top += max(self.inner.height, 1)
        else:
            self.unread = False


def _letters(line: Line) -> int:
    return sum(len(text) for text, _ in line)


class NumberWindow(Window):
    """A row of digits, to be turned by the arrows or typed. Handler: `ok`."""

    def __init__(self) -> None:
        super().__init__("Number")
        self.figures = [0]
        self._place = 0

    @property
    def value(self) -> int:
        return int("".join(map(str, self.figures)))

    def ask(self, digits: int, current: int) -> None:
        digits = max(digits, 1)
        self.figures = [int(digit) for digit in f"{max(min(current, 10**digits - 1), 0):0{digits}}"]
        self._place = 0

    def press(self, action: str) -> bool:
        if len(action) == 1 and action in "0123456789":
            self.figures[self._place] = int(action)
            self._place = (self._place + 1) % len(self.figures)
        elif action in ("up", "down"):
            self.figures[self._place] = (self.figures[self._place] + (1 if action == "up" else -1)) % 10
        elif action in ("left", "right"):
            self._place = (self._place + (1 if action == "right" else -1)) % len(self.figures)
        else:
            return super().press(action)
        return True

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self._place = max(min((x - self._margin()) // 3, len(self.figures) - 1), 0)
        if gesture != "hover":
            self.press(
                {"wheel_up": "up", "wheel_down": "down"}.get(gesture)
                or ("up", "confirm", "down")[min(max(y, 0), 2)]
            )

    def paint(self, width: int, height: int) -> list[Line]:
        margin = " " * self._margin()
        row = [
            (f" {digit} ", "title on cursor" if at == self._place else "text")
            for at, digit in enumerate(self.figures)
        ]
        indent = margin + "   " * self._place
        return [[(f"{indent} ▲", "gold")], [(margin, "text"), *row], [(f"{indent} ▼", "gold")]]

    def _margin(self) -> int:
        return (self.inner.width - 3 * len(self.figures)) // 2
