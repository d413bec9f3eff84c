"""What an option is and what it would change, with real numbers."""

from itertools import groupby

from rich.cells import cell_len

from tui_battle.battle.model.badges import spare_points
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.forecast import Change, forecast
from tui_battle.campaign.run.party_menu import PartyMenu
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.run import Run
from tui_battle.database.model.records import Equipment
from tui_battle.text.explain import explain
from tui_battle.ui.run.scenes import is_thing
from tui_battle.ui.text import Line, fit, join, width_of, wrap
from tui_battle.ui.widgets.facts import fact_lines


def summary_lines(run: Run, option: Option, width: int) -> list[Line]:
    """Why not, what it is, and what would change."""
    lines = [
        *(wrap(option.refusal, width, "warn") if option.refusal else []),
        *(wrap(option.help, width) if option.help else []),
    ]
    changes = _change_lines(forecast(run.database, run.state.party, option), width)
    return [*lines, *(changes or _wearer_lines(run, option, width))]


def detail_lines(run: Run, option: Option, width: int) -> list[Line]:
    """The summary, and then the rules that lie behind it."""
    database, lines = run.database, summary_lines(run, option, width)
    subject = wording.thing(database, option.key) if is_thing(database, option) else option.skill
    rules, budget = explain(database, subject) if subject else [], database.terms.word("points")
    facts = fact_lines([fact for fact in rules if fact.label != budget], width)  # the option gives its cost
    return [*lines, *([[("─" * width, "track")]] if lines and facts else []), *facts]


def _change_lines(changes: list[Change], width: int) -> list[Line]:
    margin = max((cell_len(change.who) for change in changes), default=0) + 1
    lines: list[Line] = []
    for who, own in groupby(changes, lambda change: change.who):
        head = fit([(who, "info")], margin) if who else []
        rows: list[Line] = [[]]
        for change in own:
            longer = join([rows[-1], _change(change)], ("  ", "dim"))
            if rows[-1] and width_of(head) + width_of(longer) > width:
                rows.append(_change(change))
            else:
                rows[-1] = longer
        lines += [[*(fit([], width_of(head)) if number else head), *row] for number, row in enumerate(rows)]
    return lines


def _change(change: Change) -> Line:
    colour = "good" if change.after > change.before else "bad"
    return [
        (f"{change.what} ", "dim"),
        (f"{change.before:g}", "text"),
        (" → ", "dim"),
        (f"{change.after:g}", colour),
    ]


def _wearer_lines(run: Run, option: Option, width: int) -> list[Line]:
    """For a piece on offer: what it would do for each who can wear it."""
    database, party = run.database, run.state.party
    piece: Equipment | None = database.equipment.get(option.key)
    if piece is None or not piece.is_worn or option.verb not in ("take", "buy"):
        return []
    if piece.kind == "badge":
        free = spare_points(database, party)
        return wrap(
            f"You have {free} {database.terms.word('points')} free",
            width,
            "dim" if piece.points <= free else "warn",
        )
    alike: dict[str, list[str]] = {}
    for wearer in PartyMenu(database, party).wearers(piece.id):
        alike.setdefault(wearer.detail, []).append(wearer.label)
    lines = [
        [
            ("Anyone" if len(names) == len(party.members) else ", ".join(names), "info"),
            (f": {change}" if change else " can wear it", "dim"),
        ]
        for change, names in alike.items()
    ]
    return [row for line in lines for row in wrap(line, width)] or [[("Nobody can wear it.", "warn")]]
