"""The window that shows a prompt's panel, in the stage's colours."""

import math

from textual.geometry import Region

from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import INK
from tui_battle.stage.raster.encoder import Encoder, Frame
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.ui.prompts.lifecycle import LivePrompt
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.picture import Picture


class PromptWindow(Picture):
    def __init__(self) -> None:
        super().__init__(self._encode)
        self._prompt: LivePrompt | None = None
        self._room = Region()
        self._lines: tuple[OverlayLine, ...] = ()

    def show(self, prompt: LivePrompt, room: Region, now: float) -> None:
        """Hang it from the top of `room`, which it overruns if that is under three rows high."""
        self._prompt, self._room = prompt, room
        self.subject = self._lines = prompt.lines(now, *room.size)
        width = sum(len(run.text) for line in self._lines[:1] for run in line.runs)
        self.place(room.x + (room.width - width) // 2, room.y, width, len(self._lines))

    def advance(self, now: float) -> float:
        if self._prompt and self.is_open:
            self.show(self._prompt, self._room, now)
            self.stale = True
        return math.inf

    def _encode(self, columns: int, rows: int, theme: Theme) -> Frame:
        captions = Captions(columns, rows)
        captions.write_lines(self._lines)
        encoder = Encoder(theme.display)
        return encoder.encode(Canvas.filled(columns, 2 * rows, INK), captions)
