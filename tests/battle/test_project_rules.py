"""Where a battle of an RPG Maker project differs from a pack's."""

import pytest
from msgspec.structs import replace

from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, Order
from tui_battle.battle.roster import make_setup
from tui_battle.database.model.system import TestBattler as Volunteer

PLAIN = """
skills.attack = { damage = "a.atk" }
skills.bite = { damage = 30 }
states.mark = {}
system.skill_types.art = "Arts"
classes.hero.traits = [{ kind = "skill_type", of = "art" }]
"""
BITES = 'enemies.foe.actions = ["bite"]'
MZ = 'system.dialect = "mz"'


def project(*texts, **system):
    database = pack(PLAIN, *texts)
    return replace(database, system=replace(database.system, rpg_maker=True, **system))


def using(skill, *texts, **options):
    text = f'skills.move = {{ type = "art", {skill} }}\nclasses.hero.learns.move = 1'
    return Fight(project(text, *texts), **options).do("skill", "move")


def test_a_skill_is_listed_only_for_those_who_have_its_type():
    duel = Fight(project("classes.hero.learns.bite = 1"))
    duel.answer(Command("fight"))

    assert duel.menu()[1].children == ()
    assert duel.refusal(Command("skill", "bite"))


@pytest.mark.parametrize(("hit_type", "lands"), [("physical", False), ("certain", True)])
def test_a_state_rate_counts_unless_the_hit_is_certain(hit_type, lands):
    immune = 'enemies.foe.traits = [{ kind = "state_rate", of = "mark", value = 0 }]'
    duel = using(f'hit_type = "{hit_type}", effects = [{{ do = "add_state", state = "mark" }}]', immune)

    assert ("mark" in duel["foe"].stacks) == lands


def test_triggers_and_reach_play_no_part():
    bursts = 'enemies.foe.triggers = [{ on = "fallen", effects = [{ do = "gold", amount = 5 }] }]'
    duel = using("damage = 50, repeats = 2", bursts, 'enemies.foe.position = "away"')

    assert (duel.battle.outcome, duel.battle.state.gold) == ("victory", 0)


def test_an_enemy_is_aimed_only_when_it_acts_and_the_difficulty_scales_its_damage_alone():
    duel = Fight(project(BITES), enemy_damage=2)
    assert duel.battle.view().troop[0].intents[0].target == ""

    duel.do("attack")

    assert (duel.damage_to("foe"), duel.damage_to("hero")) == ([10], [60])


def test_only_the_switches_and_variables_that_the_project_has_can_be_set():
    named = 'system.switches.lit = "Lit"\nsystem.variables.n = "N"'
    sets = '{ do = "switch", ids = ["lit", "stray"] }, { do = "variable", ids = ["n", "stray"], value = 2 }'
    battle = using(f"effects = [{sets}]", named).battle

    assert (battle.state.switches, battle.state.variables) == ({"lit"}, {"n": 2})


def test_a_page_runs_between_actions_and_gold_is_given_in_silence():
    duel = Fight(
        project('troops.fight.pages = [{ when = "a.hp < 100", steps = [{ do = "gold", amount = 5 }] }]')
    )

    assert duel.do("attack").battle.state.gold == 5
    assert not duel.events(events.Noted)


def test_an_order_that_cannot_be_paid_for_is_dropped_in_silence():
    duel = Fight(project("skills.bite.cost.tp = 100"))
    duel.answer(Command("fight"))

    duel.answer(Order("bite"))

    assert (duel.moves(), duel.events(events.Noted)) == ([("e0", "wait")], [])


def test_an_unarmed_attack_has_the_systems_element():
    weak = 'system.elements.fist = "Fist"\nskills.attack.damage = { formula = 10, element = "attack" }'
    rate = 'enemies.foe.traits = [{ kind = "element_rate", of = "fist", value = 2 }]'
    database = pack(weak, rate, 'system.unarmed_element = "fist"')

    assert Fight(database).do("attack").damage_to("foe") == [20]


def test_a_test_battle_takes_the_test_party_or_else_the_first_actors_at_their_own_levels():
    testers = project(test_battlers=(Volunteer(actor="hero", level=7),))
    partyless = project("actors.hero.level = 4", party=())

    assert [member.level for member in make_setup(testers, "fight").party.members] == [7]
    assert [member.level for member in make_setup(partyless, "fight").party.members] == [4]


@pytest.mark.parametrize("dialect", ["", MZ])
def test_a_battle_that_is_not_reported_sends_nothing_and_ends_the_same(dialect):
    marks = 'skills.bite.effects = [{ do = "add_state", state = "mark" }]\nenemies.foe.stats.mhp = 25'
    database = project(BITES, marks, dialect)
    told = Fight(database).do("attack").do("attack").do("attack").battle
    quiet = Battle(database, told.setup, reporting=False)

    for answer in told.answers:
        assert quiet.advance() == []
        quiet.answer(answer)

    assert quiet.advance() == []
    assert (quiet.outcome, quiet.party_after()) == ("victory", told.party_after())


def test_a_revive_can_be_planned_for_someone_who_falls_first():
    cast = """
    actors.pal.class = "hero"
    skills.bite = { damage = 999, speed = 99 }
    skills.raise = { type = "art", target = "one_fallen", effects = [{ do = "revive" }] }
    classes.hero.learns.raise = 1
    """
    duel = Fight(project(cast, BITES), roll=0.1).do("guard").do("skill", "raise", "hero")

    assert [type(each) for each in duel.events(events.Fell | events.Revived)] == [events.Fell, events.Revived]


def test_a_sealed_guard_is_refused_unless_nothing_else_is_left():
    def guard_refusal(*sealed, **setup):
        traits = ", ".join(f'{{ kind = "seal_skill", of = "{key}" }}' for key in sealed)
        duel = Fight(project(f"actors.hero.traits = [{traits}]"), **setup)
        duel.answer(Command("fight"))
        return duel.battle.refusal(Command("guard"))

    assert guard_refusal("guard")
    assert not guard_refusal("guard", "attack")
    assert not guard_refusal("guard", revision=0)
