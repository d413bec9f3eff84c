"""All that a fight's figures take for granted."""

from msgspec import Struct

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.rules import flow_for
from tui_battle.database.model.records import Database
from tui_battle.database.model.system import System
from tui_battle.lab.matchup import Matchup, public_id
from tui_battle.lab.trust.causes import Trust


class Piece(Struct, frozen=True):
    id: str
    name: str


class Member(Struct, frozen=True):
    actor: int | str
    name: str
    level: int
    equipment: tuple[Piece, ...]
    reserve: bool


class Assumptions(Struct, frozen=True, kw_only=True):
    party: tuple[Member, ...]
    party_from: str
    bag: dict[str, int]
    switches: dict[str, bool]
    """Those given. The rest start off, as the other variables start at 0."""
    variables: dict[str, int]
    without: tuple[str, ...]
    opening: str
    bot: str
    battle_system: str
    stock: bool
    plugins: tuple[str, ...]
    """All that are enabled. None is run."""
    plugins_vouched_for: tuple[str, ...]
    engine_edits_vouched_for: tuple[str, ...]
    commands_vouched_for: tuple[str, ...]
    missing_members: tuple[str, ...]


def assumptions_of(matchup: Matchup, trust: Trust, stock: bool) -> Assumptions:
    database, setup, survey = matchup.database, matchup.setups[0], trust.survey
    system, room = database.system, flow_for(database.system.rules).room
    facts = {**matchup.guessed, **matchup.given}
    vouched = trust.author_file.plugins
    listed = {"the battle test": survey.test_party, "the starting party": survey.starting_party}
    missing = [
        f"actor {number} of {source}"
        for source, numbers in listed.items()
        # A list with nobody real in it is why the party comes from the next.
        if source == matchup.party_from
        or (not matchup.party_from.startswith(("--party", "chapter")) and not _any_real(database, numbers))
        for number in numbers
        if str(number) not in database.actors
    ] + [
        f"enemy {number} of troop {troop.id}"
        for troop in matchup.troops
        for number in survey.troops.get(troop.id, ())
        if str(number) not in database.enemies
    ]
    return Assumptions(
        party=tuple(_member(database, hero, place >= room) for place, hero in enumerate(matchup.heroes)),
        party_from=matchup.party_from,
        bag=setup.party.bag,
        switches={key: bool(on) for (table, key), on in facts.items() if table == "switches"},
        variables={key: value for (table, key), value in facts.items() if table == "variables"},
        without=tuple(ban.typed for ban in matchup.bans),
        opening=setup.opening,
        bot=matchup.policy,
        battle_system=_battle_system(system),
        stock=stock,
        plugins=tuple(plugin.name for plugin in survey.plugins),
        plugins_vouched_for=tuple(name for name, _ in survey.plugins if vouched.get(name)),
        engine_edits_vouched_for=tuple(file for file, _ in survey.engine_edits if vouched.get(file)),
        commands_vouched_for=tuple(sorted(trust.harmless)),
        missing_members=tuple(dict.fromkeys(missing)),
    )


def _any_real(database: Database, actors: tuple[int, ...]) -> bool:
    return any(str(number) in database.actors for number in actors)


def _member(database: Database, hero: Hero, reserve: bool) -> Member:
    worn = tuple(Piece(piece.id, piece.name) for piece in (*hero.equips, *hero.badges) if piece)
    return Member(public_id(database, hero.actor), hero.name, hero.level, worn, reserve)


def _battle_system(system: System) -> str:
    rules = system.dialect.upper() if system.rpg_maker else system.rules
    if system.battle_system == "turns":
        return f"{rules}, by turns" if system.rpg_maker else rules
    pace = ", orders given at once" if system.battle_system == "active" else ""
    return f"{rules}, time progress ({system.battle_system}{pace})"
