"""Typing a name or a seed, on the keyboard or by clicking on letters."""

from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits
from unicodedata import combining, normalize

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, VerticalGroup
from textual.message import Message
from textual.widgets import Input, Label

from tui_battle.database.model.art import Art
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.keymap import bind
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, centre, gap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.panel import Panel
from tui_battle.ui.widgets.text_field import TextField

_BACKSPACE = "←"
_ROWS = (ascii_uppercase, ascii_lowercase, f"{digits}-'. {_BACKSPACE}")


class Letters(Panel):
    """Rows of letters to click on."""

    @dataclass
    class Clicked(Message):
        letter: str

    _pointed = ""

    def paint(self, width: int, height: int) -> list[Line]:
        def key(letter: str) -> Line:
            return [
                (letter.replace(" ", "_"), "title on cursor" if letter == self._pointed else "dim"),
                gap(1),
            ]

        return [centre([span for letter in row for span in key(letter)], width) for row in _ROWS]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._pointed = self._letter_at(event)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if letter := self._letter_at(event):
            self.post_message(self.Clicked(letter))

    def _letter_at(self, event: events.MouseEvent) -> str:
        x, y = event.get_content_offset_capture(self)
        row = _ROWS[y] if 0 <= y < len(_ROWS) else ""
        place = (x - (self.size.width - 2 * len(row)) // 2) // 2
        return row[place] if 0 <= place < len(row) else ""


class NameEntryScreen(SceneScreen[str]):
    """Every printing key is a letter here, whatever it means elsewhere. Typing replaces the `suggestion`."""

    BINDINGS = [bind("cancel", "dismiss", "Back")]

    def __init__(
        self, art: Art, scene: PosedScene, title: str, question: str, longest: int, suggestion: str = ""
    ) -> None:
        super().__init__(art)
        self._scene, self._question = scene, question
        self.field = TextField(suggestion, max_length=longest)
        self.field.styles.width = longest + 2
        self._frame = VerticalGroup(id="entry", classes="framed -lit")
        self._frame.border_title = content(title)

    def compose_panel(self) -> ComposeResult:
        with self._frame:
            yield Label(content(self._question))
            yield Center(self.field)
            yield Letters(classes="bare")

    def scene(self) -> PosedScene:
        unaccented = "".join(c for c in normalize("NFD", self.field.value) if not combining(c))
        return self._scene._replace(headline=unaccented.upper())

    def hint_for(self, binding: Binding) -> str:
        return binding.description if binding.id in ("confirm", "cancel") else ""

    def on_input_changed(self, event: Input.Changed) -> None:
        used, longest = len(event.value), self.field.max_length
        self._frame.border_subtitle = content([(f"{used}/{longest}", "warn" if used == longest else "dim")])
        self.show_scene()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())

    def on_letters_clicked(self, event: Letters.Clicked) -> None:
        if event.letter == _BACKSPACE:
            self.field.action_delete_left()
        else:
            self.field.enter(event.letter)
