"""Names that lead nowhere, but that a battle gets past: art, labels, and ids inside formulas."""

from collections.abc import Iterator

from tui_battle.database.checks.mentions import mentions_in_formulas
from tui_battle.database.faults import Fault
from tui_battle.database.model.records import Database
from tui_battle.database.model.steps import Choices, Jump, Label, Step
from tui_battle.database.packs.layout import ART_TABLES
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Trail, quote
from tui_battle.database.packs.validation.references import dangling


def loose_ends(reading: Reading) -> Iterator[Fault]:
    database, findings, _ = reading
    mentions = [mention for mention in findings.mentions if mention.kind in ART_TABLES]
    mentions += mentions_in_formulas(reading)
    yield from dangling(database, mentions, findings)
    damaged = {fault.entry for fault in findings.faults}
    for trail, steps in _scripts(database):
        labels = dict.fromkeys(step.name for step in steps if isinstance(step, Label))
        for field, label in _jumps(steps) if f"{trail[0]}.{trail[1]}" not in damaged else ():
            if label not in labels:
                message = f"no label here is called {quote(label)}{findings.advice(label, labels)}"
                yield findings.fault((*trail, "steps", *field), message)


def _scripts(database: Database) -> Iterator[tuple[Trail, tuple[Step, ...]]]:
    for key, script in database.scripts.items():
        yield ("scripts", key), script.steps
    for key, troop in database.troops.items():
        for place, page in enumerate(troop.pages):
            yield ("troops", key, "pages", place), page.steps


def _jumps(steps: tuple[Step, ...]) -> Iterator[tuple[Trail, str]]:
    for place, step in enumerate(steps):
        if isinstance(step, Jump):
            yield (place, "label"), step.label
        elif isinstance(step, Choices):
            yield from (((place, "labels", at), label) for at, label in enumerate(step.labels))
            if step.cancel_label is not None:
                yield (place, "cancel_label"), step.cancel_label
