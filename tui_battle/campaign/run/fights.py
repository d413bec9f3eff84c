"""A run's fights: how each is set up, and what the log keeps of it."""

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
    """Add a finished battle's damage to the log. It is played again, since its player took its events."""

    def note(event: events.Event) -> None:
        if not (type(event) is events.Damaged and event.pool == "hp" and event.amount > 0):
            return
        target, source = again.state.battlers[event.target], again.state.battlers.get(event.source)
        who = move = ""
        if not (source and source.side is target.side):
            who, move = source.name if source else "", event.skill.name if event.skill else ""
        blow = Blow(who, move, target.name, event.amount)
        if not target.is_actor:
            moves = log.dealt.setdefault(who, {})
            moves[move] = moves.get(move, 0) + blow.amount
            if move and (log.best_hit is None or blow.amount > log.best_hit.amount):
                log.best_hit = blow
        elif battle.outcome == "defeat":
            log.last_blow = blow

    again = Battle(battle.database, battle.setup)
    again.state.watcher = note
    again.follow(battle.answers)
    again.advance()
    again.state.discard()
