"""Paragraphs that wrap, and scroll by key or wheel when there are too many."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Size

from tui_battle.ui.keymap import bind
from tui_battle.ui.text import Line, centre, scroll_marks, wrap
from tui_battle.ui.widgets.panel import Panel

_ALL = 10**9
SCROLLING = (
    bind("up", "scroll_lines(-1)", "Scroll"),
    bind("down", "scroll_lines(1)"),
    bind("page_up", "scroll_pages(-1)"),
    bind("page_down", "scroll_pages(1)"),
    bind("first", f"scroll_lines({-_ALL})"),
)


class TextPanel(Panel):
    """The stylesheet can centre them, by `text-align` and `content-align-vertical`."""

    BINDINGS = [*SCROLLING, bind("last", f"scroll_lines({_ALL})")]

    def __init__(
        self,
        title: str = "",
        paragraphs: Sequence[str | Line] = (),
        *,
        can_focus: bool = False,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(title, id=id, classes=classes)
        self.can_focus = can_focus
        self.paragraphs = paragraphs
        self.top = 0
        """How many lines have been scrolled past."""

    def update(self, paragraphs: Sequence[str | Line]) -> None:
        """Show other text, from its start."""
        if paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            self.rewind()

    def rewind(self) -> None:
        """Wrap the text afresh, and show its start."""
        if self.styles.auto_dimensions:
            self.refresh(layout=True)
        self.action_scroll_lines(-_ALL)

    def wrapped(self, width: int) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in wrap(paragraph, width)]

    @property
    def is_long(self) -> bool:
        return len(self.wrapped(self.size.width)) > self.size.height

    @property
    def is_all_read(self) -> bool:
        return self.top + self.size.height >= len(self.wrapped(self.size.width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.wrapped(width))

    def paint(self, width: int, height: int) -> list[Line]:
        shown = self.wrapped(width)[self.top : self.top + height]
        if self.styles.content_align_vertical == "middle":
            shown[:0] = [[]] * ((height - len(shown)) // 2)
        return [centre(line, width) for line in shown] if self.styles.text_align == "center" else shown

    def action_scroll_lines(self, lines: int) -> None:
        width, height = self.size if self.is_mounted else (0, 0)
        hidden = max(len(self.wrapped(width)) - height, 0) if width else 0
        self.top = max(min(self.top + lines, hidden), 0)
        more = scroll_marks(self.top, hidden)
        onward = self.top < hidden
        self.set_footer([(f"{self._key_that_scrolls(onward)} ", "dim"), (more, "gold")] if more else [])
        self.redraw()

    def _key_that_scrolls(self, onward: bool) -> str:
        """On some screens the page keys are a list's, and only the wheel will do."""
        for node, binding, *_ in self.screen.active_bindings.values():
            if binding.id == "page_down" and (node is self or binding.action.startswith("scroll_text")):
                return self.app.keymap.label("page_down" if onward else "page_up")
        return "more"

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * max(self.size.height - 1, 1))

    def on_resize(self) -> None:
        self.action_scroll_lines(0)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll_lines(-2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll_lines(2)
