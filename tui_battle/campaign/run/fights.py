"""A run's fights: how each is set up, and what the log keeps of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tui_battle.battle import roster
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.setup import Opening, Setup
from tui_battle.campaign.run.relics import rules_in_force
from tui_battle.campaign.run.state import Blow, Fight, Log, RunState
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Difficulty

SEEDS_OF_BATTLES = 2**31


def opening_of(database: Database, state: RunState, own: Opening) -> Opening:
    """A fight's own opening, as events and relics have changed it."""
    opening = state.opening or own
    return opening if opening == "enemy" or rules_in_force(database, state.party).advantage else "normal"


def setup_of(database: Database, state: RunState, fight: Fight, level: Difficulty) -> Setup:
    troop, fighters = database.troops[fight.troop], state.party
    if troop.party:
        fighters = roster.make_party(database, troop.level or fighters.members[0].level, troop.party)
    setup = Setup(
        troop=fight.troop,
        party=fighters,
        seed=state.dice(f"{fight.troop}/{state.tally.get('retries', 0)}").randrange(SEEDS_OF_BATTLES),
        can_escape=troop.can_escape and fight.kind in ("fight", "lesson"),
        revision=state.revision,
    )
    if fight.kind in ("lesson", "game"):
        return replace(setup, pays=False)
    rules = rules_in_force(database, state.party)
    return replace(
        setup,
        opening=fight.opening if troop.party else opening_of(database, state, fight.opening),
        hard=level.hard,
        enemy_hp=level.enemy_hp * rules.enemy_hp,
        enemy_damage=level.enemy_damage * rules.enemy_damage,
    )


def note_blows(log: Log, battle: Battle) -> None:
    """Add a finished battle's damage to the log."""
    for by_party, blow in _blows(battle):
        if by_party:
            moves = log.dealt.setdefault(blow.who, {})
            moves[blow.move] = moves.get(blow.move, 0) + blow.amount
            if blow.move and (log.best_hit is None or blow.amount > log.best_hit.amount):
                log.best_hit = blow
        elif battle.outcome == "defeat":
            log.last_blow = blow


def _blows(battle: Battle) -> Iterator[tuple[bool, Blow]]:
    """Each loss of HP, and whether it was an enemy's."""
    again = Battle(battle.database, battle.setup)  # whoever played it has taken its events
    told = again.follow(battle.answers) + again.advance()
    last = battle.view()
    names = {one.key: one.name for one in (*last.party, *last.troop)}
    for event in told:
        match event:
            case events.Shown(view=view):
                names |= {one.key: one.name for one in (*view.party, *view.troop)}
            case events.Damaged(pool="hp", amount=amount) if amount > 0:
                by_party = event.target.startswith("e")
                friendly = event.source[:1] == event.target[:1]
                who = "" if friendly else names.get(event.source, "")
                move = event.skill.name if event.skill and not friendly else ""
                yield by_party, Blow(who, move, names.get(event.target, ""), amount)
