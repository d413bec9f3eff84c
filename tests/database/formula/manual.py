"""Writes the vocabulary into the manual: `python -m tests.database.formula.manual`."""

from pathlib import Path

from tui_battle.database.formula.vocabulary import SECTIONS

PAGE = Path(__file__).parents[3] / "docs" / "formulas.md"
MARK = "from the vocabulary. -->\n"


def up_to_date_page():
    lines = []
    for title, words in SECTIONS:
        lines += ["", f"### {title}", "", "| Name | Meaning |", "| --- | --- |"]
        for word in words:
            dot = "." if word.owner and word.name else ""
            lines.append(f"| `{dot}{word.signature}` | {word.meaning} |")
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(up_to_date_page(), encoding="utf-8")
