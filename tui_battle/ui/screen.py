"""What the game's screens share: frames, and a notice in the hint bar."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.ui.gate import HELD, Guard
from tui_battle.ui.keymap import bind
from tui_battle.ui.text import Line
from tui_battle.ui.themes import Palette
from tui_battle.ui.widgets.hint_bar import HintBar

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

Result = TypeVar("Result")


class GameScreen(Screen[Result], inherit_bindings=False):
    """Each composes a `HintBar`, as other apps do a `Footer`."""

    BINDINGS = [bind("mute", "app.mute")]

    GUARD: ClassVar[Guard] = HELD
    """Which presses, left over from the screen before, it ignores."""

    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """Textual's own sends the whole screen again whenever the focus moves."""

    if TYPE_CHECKING:
        app: GameApp

    def __init__(self) -> None:
        super().__init__()
        self.notice: Line = []
        self.is_ready = False
        """Its widgets are mounted, so it can be advanced."""

    def on_screen_resume(self) -> None:
        self.is_ready = True
        self.app.call_later(self.app.frame)

    def advance(self, now: float) -> float:
        """Move on to this time, and say when to be called next: `now` while anything moves."""
        return math.inf

    def interrupted(self) -> None:
        """Called before the first frame, and the first after being covered, suspended or resized."""

    async def action_dismiss(self, result: Result | None = None) -> None:
        self.app.sound.play("cancel")
        await super().action_dismiss(result)

    def say(self, text: str, colour: str = "warn") -> None:
        """Put a notice in place of the hints, until the next key or click."""
        if text or self.notice:
            self.notice = [(text, colour)] if text else []
            for bar in self.query_children(HintBar):
                bar.refresh()

    def hint_for(self, binding: Binding) -> str:
        """What the hint bar says that a binding does now; empty to leave it out."""
        return binding.description


class GameModal(GameScreen[Result], ModalScreen[Result], inherit_bindings=False):
    """It lies over the shaded screen beneath. Going back, or a click outside, dismisses it with None."""

    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("mute", "app.mute")]

    _shade: tuple[Size, Palette, list[Strip]] | None = None

    def forget_shade(self) -> None:
        self._shade = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if regions:  # of the screen beneath, which has changed
            self.forget_shade()
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Shaded once. A translucent background would be mixed again at every layout, for 30 ms."""
        size, palette = self.size, self.app.palette
        if self._shade is None or self._shade[:2] != (size, palette):
            console = self.app.console
            beneath = console.render_lines(self.render(), console.options.update_dimensions(*size))
            self._shade = size, palette, [palette.shaded(line, size.width) for line in beneath]
        return [line.crop(crop.x, crop.right) for line in self._shade[2][crop.y : crop.bottom]]

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_active:
            self.dismiss()
