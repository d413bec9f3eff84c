"""Facts laid out in two columns."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui_battle.text.explain import Fact
from tui_battle.ui.text import Line, fit, wrap

_WIDEST_LABEL = 14


def fact_lines(facts: Sequence[Fact], width: int) -> list[Line]:
    """A label too long for its column has a line to itself."""
    widths = [cell_len(fact.label) for fact in facts]
    margin = max((each for each in widths if each <= _WIDEST_LABEL), default=0) + 2
    lines: list[Line] = []
    for (label, text), label_width in zip(facts, widths, strict=True):
        head: Line = [(label, "info")] if label else [("•", "gold")]
        indent = margin if label else 2
        if label_width > _WIDEST_LABEL:
            lines += wrap(head, width)
            head = []
        for line in wrap(text, width - indent):
            lines.append([*fit(head, indent), *line])
            head = []
    return lines
