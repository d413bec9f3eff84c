"""What the game's screens share: frames, and a notice in the hint bar."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar, cast

from textual import events, on
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.ui.gate import HELD, Guard
from tui_battle.ui.keymap import Action, bind
from tui_battle.ui.text import Line, gap
from tui_battle.ui.themes import Palette
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.text_panel import TextPanel

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

Result = TypeVar("Result")
WIDE, TALL = 110, 36


class GameScreen(Screen[Result], inherit_bindings=False):
    """Each composes a `HintBar`, as other apps do a `Footer`."""

    BINDINGS = [bind("mute", "app.mute")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]

    GUARD: ClassVar[Guard] = HELD
    """Which presses, left over from the screen before, it ignores."""

    if TYPE_CHECKING:
        app: GameApp

    def __init__(self) -> None:
        super().__init__()
        self.notice: Line = []
        self.is_ready = False
        """Its widgets are mounted, so it can be advanced."""

    def on_mount(self) -> None:
        self._styled_for = self.app.theme

    @on(events.ScreenResume)
    def _come_to_the_top(self, event: events.ScreenResume) -> None:
        # Textual would style every widget again, though only a change of theme can have outdated them.
        event.refresh_styles, self._styled_for = self._styled_for != self.app.theme, self.app.theme
        self.is_ready = True
        if self.outer_size == self.size:  # otherwise its layout will send it
            self.uncovered()
        self.app.request_frame()

    def on_screen_suspend(self) -> None:
        """Textual's caches keep the lines of the last 1,024 widgets alive, unless a refresh drops them."""
        if self not in self.app.screen_stack:
            for widget in self.walk_children(Widget):
                widget.refresh()

    def size_classes(self, size: Size) -> dict[str, bool]:
        """For a push. Textual would set these only after a first layout, which would be seen."""
        is_wide, is_tall = size.width >= WIDE, size.height >= TALL
        return {"-narrow": not is_wide, "-wide": is_wide, "-short": not is_tall, "-tall": is_tall}

    def advance(self, now: float) -> float:
        """Move on to this time, and say when to be called next: `now` while anything moves."""
        return math.inf

    def interrupted(self) -> None:
        """Called before the first frame, and the first after being covered, suspended or resized."""

    async def action_dismiss(self, result: Result | None = None) -> None:
        self.app.sound.play("cancel")
        await super().action_dismiss(result)

    def action_scroll_text(self, pages: int) -> None:
        for text in self.query(TextPanel):
            text.action_scroll_pages(pages)

    def say(self, text: str, colour: str = "warn") -> None:
        """Put a notice in place of the hints, until the next key or click."""
        if text or self.notice:
            self.notice = [(text, colour)] if text else []
            for bar in self.query_children(HintBar):
                bar.refresh()

    def hint_for(self, binding: Binding) -> str:
        """What the hint bar says that a binding does now; empty to leave it out."""
        return binding.description

    def key_for(self, binding: Binding) -> str:
        """Which of its keys the hint bar names."""
        return self.app.keymap.label(cast(Action, binding.id))

    # Drawing

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Its background never changes. Textual would send everything again, at every small change."""
        return super().refresh(repaint=False, layout=layout, recompose=recompose) if self.is_mounted else self

    def resend(self, *regions: Region) -> None:
        """These regions, or all of it, since the terminal is showing something else."""
        super().refresh(*regions)

    def uncovered(self) -> None:
        self.resend()

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.app.palette.strip([gap(crop.width)], "screen")] * crop.height


class GameModal(GameScreen[Result], ModalScreen[Result], inherit_bindings=False):
    """It lies over the shaded screen beneath. Going back, or a click outside, dismisses it with None."""

    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("mute", "app.mute")]

    _shade: list[Strip] | None = None
    _shade_can_wait = False

    def on_screen_suspend(self) -> None:
        self._shade = None

    def uncovered(self) -> None:
        """Its widgets go first, since the shade is most of the work."""
        self._shade_can_wait = True
        self.resend(*(child.region for child in self.children))
        self.call_after_refresh(self._send_shade)

    def _send_shade(self) -> None:
        self._shade, self._shade_can_wait = None, False
        self.resend()

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if regions and not self._shade_can_wait:  # of the screen beneath, which has changed
            self._shade = None
            self.resend(*regions)
        return super().refresh(layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Shaded once. A translucent background would be mixed again at every layout, for 30 ms."""
        size, palette, console = self.size, self.app.palette, self.app.console
        beneath = self.render()  # until this takes it, Textual keeps hold of the screen beneath
        if self._shade_can_wait:
            return super().render_lines(crop)
        if self._shade is None or self._shaded_for != (size, palette):
            lines = console.render_lines(beneath, console.options.update_dimensions(*size))
            self._shade = [palette.shaded(line, size.width) for line in lines]
            self._shaded_for: tuple[Size, Palette] = size, palette
        return [line.crop(crop.x, crop.right) for line in self._shade[crop.y : crop.bottom]]

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_active:
            self.dismiss()
