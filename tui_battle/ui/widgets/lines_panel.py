"""Text that is laid out for the width that it gets, such as a table."""

from collections.abc import Callable

from tui_battle.ui.text import Line
from tui_battle.ui.widgets.text_panel import TextPanel


class LinesPanel(TextPanel):
    """`lines` is given the width. Call `rewind` when it would give something else."""

    def __init__(
        self,
        lines: Callable[[int], list[Line]],
        title: str = "",
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(title, id=id, classes=classes)
        self._lay_out = lines
        self._laid_out: dict[int, list[Line]] = {}

    def rewind(self) -> None:
        self._laid_out.clear()
        super().rewind()

    def wrapped(self, width: int) -> list[Line]:
        if width not in self._laid_out:
            self._laid_out[width] = self._lay_out(width)
        return self._laid_out[width]
