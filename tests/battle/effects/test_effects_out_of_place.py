"""Content can aim any effect at anyone. Where it makes no sense, nothing happens."""

import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.setup import Member

CAST = """
states.mark = {}
skills.bite.damage = 30
items.tonic = {}
equipment.sword = { kind = "weapon" }
classes.hero.learns = { move = 1, bite = 1, wait = 1 }
actors.mate.class = "hero"
actors.guest.class = "hero"
system.party = ["hero", "mate"]
enemies.foe.traits = [{ kind = "debuff_rate", of = "atk", value = 0 }]
"""
ON_AN_ENEMY = [
    'do = "learn", skill = "bite"',
    'do = "experience", amount = 999',
    'do = "level", amount = 3',
    'do = "change_class", class = "hero"',
    'do = "move", to = "ground"',
    'do = "revive"',
    'do = "recover_all"',
    'do = "debuff", param = "atk"',
    'do = "grow", param = "atk", amount = 0',
    'do = "actions", amount = 0',
]
ON_AN_ACTOR = [
    'do = "learn", skill = "bite"',
    'do = "drop_loot"',
    'do = "study"',
    'do = "appear"',
    'do = "transform", enemy = "foe"',
    'do = "pass_states"',
    'do = "equip", slot = 1, piece = "sword"',
]
ON_THE_FALLEN = [
    'do = "gain", amount = 5',
    'do = "actions"',
    'do = "force", skill = "bite"',
    'do = "buff", param = "atk"',
    'do = "remove_buff", param = "atk"',
]
ON_NOBODY = ['do = "member", actor = "guest", leave = true', 'do = "gold", amount = 0']
CASES = [
    *ON_AN_ENEMY,
    *(f'{effect}, on = "user"' for effect in ON_AN_ACTOR),
    *(f'{effect}, on = "actor:mate"' for effect in ON_THE_FALLEN),
    *ON_NOBODY,
]


def after(effect, skill):
    party = {"members": (Member(actor="hero"), Member(actor="mate", hp=0)), "bag": {"sword": 1}}
    duel = Fight(pack(CAST, f"skills.move.effects = [{{ {effect} }}]"), party=party)
    duel["hero"].add_state("mark")
    return duel.do("skill", skill)


@pytest.mark.parametrize("effect", CASES)
def test_an_effect_that_does_not_apply_changes_nothing_and_the_move_says_so(effect):
    duel, idle = after(effect, "move"), after(effect, "wait")

    assert (duel.battle.view(), duel.battle.party_after()) == (idle.battle.view(), idle.battle.party_after())
    assert duel.events(events.Missed) == [events.Missed("e0", "no_effect")]
