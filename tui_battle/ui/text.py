"""Lines of coloured text, measured in cells. Nothing here is ever read as markup."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

Span: TypeAlias = tuple[str, str]
"""Some text and its colour: a name from the palette, or `COLOUR on BACKGROUND`."""

Line: TypeAlias = list[Span]

_WORDS = re.compile(r" +|[^ ]+")


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def gap(width: int) -> Span:
    return " " * width, "text"


def crop(line: Line, width: int, mark: str = "…") -> Line:
    """The line within `width` cells, ending in `mark` if anything was lost."""
    if width_of(line) <= width:
        return line
    if width <= 0:
        return []
    kept, room = [], width - len(mark)
    for text, colour in line:
        if cell_len(text) > room:
            kept.append((set_cell_size(text, room) + mark, colour))
            break
        kept.append((text, colour))
        room -= cell_len(text)
    return kept


def fit(line: Line, width: int) -> Line:
    """The line cropped or padded to exactly `width` cells."""
    spare = width - width_of(line)
    return [*line, gap(spare)] if spare > 0 else crop(line, width)


def centre(line: Line, width: int) -> Line:
    return fit([gap(max(width - width_of(line), 0) // 2), *line], width)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end of `width` cells. The left one gives way."""
    right = crop(right, width)
    if not (taken := width_of(right)):
        return fit(left, width)
    return [*fit(left, width - taken - 1), gap(min(1, width - taken)), *right]


def join(parts: Iterable[Line], separator: Span = (" · ", "faint")) -> Line:
    """The parts that are not empty, with a separator between them."""
    line: Line = []
    for part in parts:
        if width_of(part):
            line += [separator, *part] if line else part
    return line


def on(line: Line, background: str) -> Line:
    """The line on another background."""
    return [(text, colour if " on " in colour else f"{colour} on {background}") for text, colour in line]


def first_that_fits(wordings: Iterable[Line], width: int) -> Line:
    """Or else the last."""
    line: Line = []
    for line in wordings:
        if width_of(line) <= width:
            break
    return line


def scroll_marks(top: int, hidden: int) -> str:
    """For a page that starts at line `top`, with `hidden` lines too many to show."""
    return "▲" * (top > 0) + "▼" * (top < hidden)


def merged(line: Line) -> Line:
    """In as few spans as look the same, since each takes some 40 bytes to colour."""
    spans: Line = []
    for text, colour in line:
        before, own = spans[-1] if spans else ("", colour)
        if own.partition(" on ")[2] != colour.partition(" on ")[2]:
            spans += [(text, colour)] * bool(text)
        elif colour == own or not text.strip(" "):
            spans[-1:] = [(before + text, own)] * bool(before + text)
        elif not before.strip(" "):
            spans[-1] = before + text, colour
        else:
            spans.append((text, colour))
    return spans


def one_line(pasted: str) -> str:
    return "".join(filter(str.isprintable, " ".join(pasted.split())))


def spaced(paragraphs: Iterable[str]) -> list[str]:
    """With a blank line between each and the next."""
    return [part for paragraph in paragraphs for part in ("", paragraph)][1:]


def wrap(text: str | Line, width: int, colour: str = "text") -> list[Line]:
    """Break at newlines and spaces, and anywhere in a word that is wider than a line, as CJK text is."""
    line = [(text, colour)] if isinstance(text, str) else text
    if width_of(line) <= width and not any("\n" in part for part, _ in line):
        return [line]
    width = max(width, 2)
    lines: list[Line] = [[]]
    used = 0
    for part, part_colour in line:
        for number, paragraph in enumerate(part.split("\n")):
            if number:
                lines.append([])
                used = 0
            for word in _WORDS.findall(paragraph):
                if word[0] == " " and used + len(word) > width:
                    used = width
                    continue
                for piece in chop_cells(word, width) if cell_len(word) > width else [word]:
                    if used + cell_len(piece) > width:
                        lines.append([])
                        used = 0
                    lines[-1].append((piece, part_colour))
                    used += cell_len(piece)
    return lines
