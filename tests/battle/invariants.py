"""A random player who checks, at every request, what must hold in any battle."""

import random

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, CommandRequest, TargetRequest
from tui_battle.battle.roster import make_setup

OPENINGS = ("normal", "normal", "party", "partner", "enemy", "random")
MOST_ANSWERS = 20_000


def random_battle(database, troop_id, seed):
    """Play one battle to its end, and return it."""
    dice = random.Random(seed)
    setup = make_setup(
        database, troop_id, seed=seed, opening=dice.choice(OPENINGS), hard=dice.random() < 0.2, max_turns=15
    )
    bag = dict.fromkeys(dice.sample(sorted(database.items), min(len(database.items), 3)), 2)
    battle = Battle(database, replace(setup, party=replace(setup.party, bag=bag, gold=20)))
    player = make_player("random", seed, accuracy=0.6)
    told = battle.advance()
    while not battle.over:
        check_waiting(battle)
        assert len(battle.answers) < MOST_ANSWERS, "it does not end"
        battle.answer(player.decide(battle))
        told += battle.advance()
    check_ranges(battle)
    check_story(told)
    return battle


def check_waiting(battle):
    check_ranges(battle)
    request = battle.request
    if isinstance(request, CommandRequest):
        hero = battle.state.hero(request.actor) if request.actor else None
        assert hero is None or hero.alive, "the fallen are asked for a command"
        entries = [
            leaf for entry in battle.menu() for leaf in entry.children or [entry] if leaf.children is None
        ]
        assert {(entry.verb, entry.key) for entry in entries} <= set(battle.state.flow.commands(hero))
        assert any(not entry.refusal for entry in entries) or not battle.refusal(Cancel()), "no legal answer"
    if isinstance(request, TargetRequest):
        assert request.candidates


def check_ranges(battle):
    for battler in (*battle.state.members, *battle.state.foes):
        assert isinstance(battler.hp, int)
        assert 0 <= battler.hp <= battler.stats.mhp or battler.hidden, battler
        assert not (battler.dead and battler.hp), battler
        assert battler.alive == (battler in battler.side.alive) or battler not in battler.side.members
    assert all(0 < count <= 99 for count in battle.state.bag.values())
    assert all(value >= 0 for value in battle.state.pools.values())
    assert battle.state.gold >= 0


def check_story(told):
    fallen = set()
    for event in told:
        match event:
            case events.Fell():
                fallen.add(event.target)
            case events.Revived() | events.Fled():
                fallen.discard(event.target)
            case events.ActionStarted(kind="chosen" | "reaction"):
                assert event.user not in fallen, f"the fallen {event.user} acts"
    assert sum(isinstance(event, events.Decided) for event in told) == 1
    assert sum(isinstance(event, events.Rewarded) for event in told) <= 1
    assert isinstance(told[-1], events.BattleEnded)
