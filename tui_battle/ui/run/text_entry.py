"""Typing a name or a seed, on the keyboard or by clicking on letters."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from unicodedata import combining, normalize

from rich.cells import cell_len

from tui_battle.database.model.art import Art
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run.scene import SceneScreen
from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line, centre, gap
from tui_battle.ui.windows.base import Gesture, Window

_RUB_OUT = "←"
_KEYS = (ascii_uppercase, ascii_lowercase, f"{digits}-'. {_RUB_OUT}")


class Slate(Window):
    """The text so far, over rows of letters to click on."""

    def __init__(self, heading: str, advice: str, text: str, most: int) -> None:
        super().__init__(heading)
        self.advice, self.text, self.most = advice, text, most
        self.is_suggestion = bool(text)
        """The first letter typed takes its place."""
        self._pointed = ""

    def enter(self, character: str) -> None:
        if character == _RUB_OUT:
            self.text = self.text[:-1]
        else:
            self.text = (("" if self.is_suggestion else self.text) + character)[: self.most]
        self.is_suggestion = False

    def paint(self, width: int, height: int) -> list[Line]:
        self.corner = [(f"{len(self.text)}/{self.most}", "warn" if len(self.text) == self.most else "dim")]
        typed = self.text, "accent on cursor" if self.is_suggestion else "accent"
        blanks = "_" * max(self.most - cell_len(self.text), 0)
        field = [typed, (blanks[:1], "title"), (blanks[1:], "faint")]
        keys = [
            [
                s
                for key in row
                for s in (
                    (key.replace(" ", "_"), "title on cursor" if key == self._pointed else "dim"),
                    gap(1),
                )
            ]
            for row in _KEYS
        ]
        return [centre(line, width) for line in ([(self.advice, "text")], field, [], *keys)]

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        row = _KEYS[y - 3] if 3 <= y < 3 + len(_KEYS) else ""
        place = (x - (self.inner.width - 2 * len(row)) // 2) // 2
        self._pointed = row[place] if 0 <= place < len(row) else ""
        if gesture == "click" and self._pointed:
            self.enter(self._pointed)


class TextEntry(SceneScreen):
    """Every printing key is a letter here, whatever it means elsewhere. `accept` is given the text."""

    def __init__(self, art: Art, scene: PosedScene, slate: Slate, accept: Callable[[str], object]) -> None:
        super().__init__(art)
        self._scene, self._accept = scene, accept
        self.slate = self.add(slate)
        self.activate(slate)

    def press(self, press: Press) -> None:
        if press.character or press.key == "backspace":
            self.slate.enter(press.character or _RUB_OUT)
        elif press.action == "confirm":
            self._accept(self.slate.text.strip())
        elif press.action == "cancel":
            self.close()
        else:
            super().press(press)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("A-Z", "Type"), ("Backspace", "Rub out"), ("confirm", "Accept"), ("cancel", "Back")]

    def arrange_windows(self, width: int, height: int) -> None:
        unaccented = "".join(c for c in normalize("NFD", self.slate.text) if not combining(c))
        scene = self._scene._replace(headline=unaccented.upper())
        self.slate.place(*self.set_scene(scene, width, height, len(_KEYS) + 5))
