"""The window that shows a prompt's panel, in the stage's colours."""

from rich.segment import Segment

from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import INK
from tui_battle.stage.raster.encoder import Encoder, Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.widgets.picture import Picture


class ActionCommandWindow(Picture):
    def __init__(self) -> None:
        super().__init__(self._encode)
        self._lines: tuple[OverlayLine, ...] = ()

    def advance(self, prompt: LivePrompt, now: float) -> None:
        if self.size:
            self._lines = prompt.lines(now, *self.size)
            self.show(self._lines)

    def on_hide(self) -> None:
        self._lines = self.subject = ()

    def _encode(self, columns: int, rows: int, display: Display) -> Frame:
        captions = Captions(columns, rows)
        captions.write_lines(self._lines)
        frame = Encoder(display).encode(Canvas.filled(columns, 2 * rows, INK), captions)
        # The encoder styles each letter by itself, which at every frame is many times the bytes.
        return frame._replace(rows=tuple(list(Segment.simplify(row)) for row in frame.rows))
