"""The window that shows a prompt's panel, in the stage's colours, and takes its keys."""

from typing import TYPE_CHECKING

from rich.segment import Segment
from textual import events

from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import INK
from tui_battle.stage.raster.encoder import Encoder, Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.keymap import key_name
from tui_battle.ui.widgets.picture import Picture

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

_FOR_THE_SCREEN = ("pause", "help", "mute", "debug")


class ActionCommandWindow(Picture, can_focus=True):
    if TYPE_CHECKING:
        app: "GameApp"

    def __init__(self) -> None:
        super().__init__(self._encode)
        self._prompt: LivePrompt | None = None
        self._lines: tuple[OverlayLine, ...] = ()

    def advance(self, prompt: LivePrompt, now: float) -> None:
        self._prompt = prompt
        if self.size:
            self._lines = prompt.lines(now, *self.size)
            self.show(self._lines)

    def on_hide(self) -> None:
        self._lines = self.subject = ()

    def on_key(self, event: events.Key) -> None:
        """Not a binding, since an action is not told when its key was pressed."""
        key = key_name(event)
        if self._prompt and self.app.keymap.action(key) not in _FOR_THE_SCREEN:
            event.stop()
            self.app.sound.play("press")
            self._prompt.press(key, event.time)

    def _encode(self, columns: int, rows: int, display: Display) -> Frame:
        captions = Captions(columns, rows)
        captions.write_lines(self._lines)
        frame = Encoder(display).encode(Canvas.filled(columns, 2 * rows, INK), captions)
        # The encoder styles each letter by itself, which at every frame is many times the bytes.
        return frame._replace(rows=tuple(list(Segment.simplify(row)) for row in frame.rows))
