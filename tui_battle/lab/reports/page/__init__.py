"""A whole game's report as one HTML page, which fetches nothing."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from tui_battle.database.faults import printable
from tui_battle.lab.game.finding import HEADINGS, Finding
from tui_battle.lab.game.findings import LEADING, verdicts_of
from tui_battle.lab.game.review import LONGEST_STRETCH, Review, lasts
from tui_battle.lab.reports.caveats import by_cause, troops_in_words, ways_forward
from tui_battle.lab.reports.game import BOTS, basis, fights_in_words
from tui_battle.lab.reports.parts import percent, span

OPENING = b"<!doctype html>\n<!-- A TUI Battle report -->"


def is_page(start: bytes) -> bool:
    return start.replace(b"\r", b"").startswith(OPENING)


def game_page(review: Review, findings: list[Finding]) -> bytes:
    def text_of(name: str) -> str:
        return (files(__name__) / name).read_text(encoding="utf-8")

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"percent": percent, "lasts": lasts, "fights": fights_in_words}
    touched, everyone = by_cause(review.results), [result.matchup for result in review.results]
    script = text_of("sort.js")
    page = environment.from_string(text_of("page.html")).render(
        review=review,
        database=review.database,
        outline=review.outline,
        title=review.database.system.title or "A game",
        basis=list(basis(review)),
        findings=findings,
        verdicts=verdicts_of(findings),
        causes={cause.text: troops_in_words(some, everyone) for cause, some in touched.items()},
        ways_forward=list(ways_forward(touched)),
        goods={**review.database.items, **review.database.equipment},
        passed_over=[fault._replace(file=Path(fault.file).name) for fault in review.passed_over],
        span=span,
        HEADINGS=HEADINGS,
        LEADING=LEADING,
        LONGEST_STRETCH=LONGEST_STRETCH,
        BOTS=BOTS,
        style=text_of("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return OPENING + page.encode(errors="replace")
