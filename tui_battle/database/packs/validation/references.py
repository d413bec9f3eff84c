"""Follow the ids that entries mention."""

from collections.abc import Collection, Iterable, Iterator

from tui_battle.database.faults import Fault
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database
from tui_battle.database.model.terms import MESSAGES, WORDS
from tui_battle.database.packs.meanings import KINDS
from tui_battle.database.packs.validation.findings import Findings, Mention, quote


def known_ids(database: Database) -> dict[str, Collection[str]]:
    """The valid ids of each kind."""
    system, art = database.system, database.art
    state_tags = [tag for state in database.states.values() for tag in state.tags]
    return {
        "actors": database.actors,
        "classes": database.classes,
        "skills": database.skills,
        "equipment": database.equipment,
        "goods": database.items | database.equipment,
        "enemies": database.enemies,
        "states": database.states,
        "scripts": database.scripts,
        "states_or_tags": dict.fromkeys([*database.states, *state_tags]),
        "params": PARAMS,
        "pools": dict.fromkeys(["hp", "mp", "tp", *system.pools]),
        "party_pools": system.pools,
        "elements": dict.fromkeys([*system.elements, "attack"]),
        "skill_types": system.skill_types,
        "slots": system.slots,
        "words": WORDS,
        "messages": MESSAGES,
        "sprites": art.sprites,
        "backdrops": art.backdrops,
        "animations": art.animations,
        "motions": art.motions,
    }


def dangling(database: Database, mentions: Iterable[Mention], findings: Findings) -> Iterator[Fault]:
    known = known_ids(database)
    # A faulty part of [system] is left out, and would be reported again wherever it is named.
    damaged = {fault.field.partition(".")[0] for fault in findings.faults if fault.entry == "system"}
    for trail, kind, key, implied in mentions:
        if key not in known[kind] and kind.removeprefix("party_") not in damaged:
            own = f"; add [{kind}.{key}], or name another with `{trail[-1]}`"
            advice = own if implied else findings.advice(key, known[kind])
            yield findings.fault(trail, f"no {KINDS[kind]} is called {quote(key)}{advice}")
