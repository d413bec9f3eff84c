import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Timing
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.battle.protocol.timing import failed, passed

BASE = """
system.elements = { fire = "Fire", ice = "Ice" }
skills.attack = { damage = "a.atk" }
skills.move = { damage = 20 }
skills.bite = { damage = 30 }
classes.hero.learns.move = 1
states.mark = {}
"""
MATE = 'actors.mate.class = "hero"'
THREE = 'troops.fight.members = ["foe", "foe", "foe"]'
BITES = 'enemies.foe.actions = ["bite"]'


def fight(*texts, **options):
    return Fight(pack(BASE, *texts), **options)


def use(*texts, **options):
    return fight(*texts, **options).do("skill", "move")


def trait(holder, kind, value=1, of=""):
    return f'{holder}.traits = [{{ kind = "{kind}", value = {value}, of = "{of}" }}]'


@pytest.mark.parametrize(
    ("scope", "targets"),
    [
        ("none", ()),
        ("user", ("ahero",)),
        ("one_foe", ("e0",)),
        ("all_foes", ("e0", "e2")),
        ("random_foes", ("e0", "e0")),
        ("one_ally", ("ahero",)),
        ("all_allies", ("ahero",)),
        ("one_fallen", ("amate",)),
        ("all_fallen", ("amate",)),
        ("any_ally", ("ahero",)),
        ("whole_side", ("ahero", "amate")),
        ("everyone", ("e0", "e2", "ahero")),
    ],
)
def test_each_scope_reaches_its_own_targets(scope, targets):
    falls = """troops.fight.pages = [{ steps = [
      { do = "gain", on = "enemy:1", amount = -999 }, { do = "gain", on = "actor:mate", amount = -999 },
    ] }]"""
    duel = use(MATE, THREE, falls, f'skills.move = {{ target = "{scope}", random_targets = 2 }}')

    assert duel.events(events.ActionStarted)[0].targets == targets


def test_random_aim_is_weighted_by_target_rate():
    duel = fight(MATE, BITES, trait("actors.mate", "tgr", 3), roll=0.3).do("attack").do("attack")

    assert duel.damage_to("mate") == [30]


def test_one_who_provokes_draws_single_attacks():
    duel = fight(MATE, BITES, 'actors.mate.tags = ["provoking"]', roll=0).do("attack").do("attack")

    assert duel.damage_to("mate") == [30]


@pytest.mark.parametrize(
    ("texts", "how"),
    [
        (["skills.move.success = 0.4"], ["miss"]),
        ([trait("actors.hero", "hit", -0.6)], ["miss"]),
        ([trait("enemies.foe", "eva", 0.6)], ["evasion"]),
        ([trait("enemies.foe", "mev", 0.6)], []),
        ([trait("enemies.foe", "mev", 0.6), 'skills.move.hit_type = "magical"'], ["magic_evasion"]),
        ([trait("enemies.foe", "eva", 1), 'skills.move.hit_type = "certain"'], []),
    ],
)
def test_a_hit_can_miss_or_be_evaded_by_its_type(texts, how):
    duel = use(*texts)

    assert [miss.how for miss in duel.events(events.Missed)] == how
    assert duel.damage_to("foe") == ([] if how else [20])


@pytest.mark.parametrize(
    ("texts", "amount"),
    [
        (["skills.move.damage = { formula = 20, critical = true }", trait("actors.hero", "cri")], 30),
        ([trait("actors.hero", "cri")], 20),
        (['skills.move.damage = { formula = 20, element = "fire" }',
          trait("enemies.foe", "element_rate", 2, "fire")], 40),
        ([trait("enemies.foe", "pdr", 0.5)], 10),
        (['skills.move.hit_type = "magical"', trait("enemies.foe", "mdr", 0.25)], 5),
        (['enemies.foe.tags = ["guard"]', trait("enemies.foe", "grd", 2)], 5),
        (['skills.move.damage = "2.5"'], 3),
        (['skills.move.damage = "0 / 0"'], 0),
        (["skills.move.damage = '-5'"], 0),
        ([trait("actors.hero", "attack_bonus", 4), trait("enemies.foe", "damage_taken", 0.5)], 12),
        (['enemies.foe.tags = ["shielded"]'], 0),
    ],
)  # fmt: skip
def test_the_steps_of_damage(texts, amount):
    assert use(*texts).damage_to("foe") == [amount]


@pytest.mark.parametrize(("roll", "amount"), [(0, 16), (0.5, 20), (0.99, 24)])
def test_variance_spreads_damage_evenly_about_its_value(roll, amount):
    assert use("skills.move.damage = { formula = 20, variance = 20 }", roll=roll).damage_to("foe") == [amount]


def test_a_plain_attack_takes_the_best_of_the_users_elements():
    elements = """
    skills.move.damage = { formula = 20, element = "attack" }
    actors.hero.traits = [{ kind = "attack_element", of = "fire" }, { kind = "attack_element", of = "ice" }]
    enemies.foe.traits = [
      { kind = "element_rate", of = "fire", value = 0 }, { kind = "element_rate", of = "ice", value = 1.5 },
    ]
    """
    hit = use(elements).events(events.Damaged)[0]

    assert (hit.amount, hit.affinity) == (30, "weak")


def test_guarding_halves_the_next_hit_for_one_turn():
    assert fight(BITES).do("guard").do("attack").damage_to("hero") == [15, 30]


def test_a_drain_takes_no_more_than_the_target_has():
    duel = fight('skills.move.damage = { formula = 50, kind = "drain" }\nenemies.foe.stats.mhp = 12')
    duel["hero"].gain_hp(-50)

    assert duel.do("skill", "move")["hero"].hp == 62


def test_repeats_and_extra_attack_hits_strike_again():
    assert use("skills.move.repeats = 3").damage_to("foe") == [20] * 3
    assert fight(trait("actors.hero", "attack_hits")).do("attack").damage_to("foe") == [10, 10]


def test_tp_comes_from_acting_and_from_being_hurt():
    duel = use("skills.move.tp_gain = 7", roll=0)

    assert (duel["hero"].tp, duel["foe"].tp) == (7, 10)


def test_a_counter_replaces_a_physical_hit_with_the_targets_attack():
    duel = use(trait("enemies.foe", "cnt"))

    assert (duel.damage_to("foe"), duel.damage_to("hero")) == ([], [10])


def test_a_reflected_spell_lands_on_its_user_and_drains_to_the_reflector():
    spell = 'skills.move = { hit_type = "magical", damage = { formula = 20, kind = "drain" } }'
    duel = fight(spell, trait("enemies.foe", "mrf"))
    duel["foe"].gain_hp(-50)

    duel.do("skill", "move")

    assert (duel["hero"].hp, duel["foe"].hp) == (80, 70)


@pytest.mark.parametrize(("lost", "victim"), [(75, "hero"), (76, "mate")])
def test_a_substitute_covers_a_friend_below_a_quarter(lost, victim):
    duel = fight(MATE, BITES, 'actors.mate.tags = ["substitute"]', roll=0)
    duel["hero"].gain_hp(-lost)

    assert duel.do("attack").do("attack").damage_to(victim) == [30]


@pytest.mark.parametrize(("dialect", "asleep"), [("mv", False), ("mz", True)])
def test_a_blow_that_wakes_a_sleeper_can_put_it_back_only_in_mz(dialect, asleep):
    lull = 'states.mark.damage_removes = 100\nskills.move.effects = [{ do = "add_state", state = "mark" }]'
    duel = use(lull, f'system.dialect = "{dialect}"\nenemies.foe.states = ["mark"]')

    assert ("mark" in duel["foe"].stacks) == asleep


def test_a_move_that_changes_nothing_says_so():
    duel = use("skills.move = { effects = [{ do = 'remove_state', state = 'mark' }], damage = 0 }")
    idle = fight(
        "skills.dud.effects = [{ do = 'remove_state', state = 'mark' }]\nclasses.hero.learns.dud = 1"
    )

    assert duel.events(events.Missed) == []
    assert [miss.how for miss in idle.do("skill", "dud").events(events.Missed)] == ["no_effect"]


@pytest.mark.parametrize(("hands", "amount"), [(passed, 40), (failed, 20)])
def test_a_formula_reads_the_result_of_an_action_command(hands, amount):
    timed = 'skills.move = { command = { kind = "strike" }, damage = "good ? 40 : 20" }'

    assert use(timed, timing=hands).damage_to("foe") == [amount]


def test_a_trait_widens_a_timed_press():
    duel = use(
        'skills.move.command = { kind = "strike" }', trait("actors.hero", "window_ms", 60), timing=None
    )

    assert duel.request.prompt.window_ms == 260


def test_a_block_halves_a_classic_hit_and_stops_its_state():
    blockable = (
        'skills.bite = { command = { kind = "block" }, effects = [{ do = "add_state", state = "mark" }] }'
    )
    duel = fight(BITES, blockable, block=lambda prompt: Timing("good")).do("attack")

    assert (duel.damage_to("hero"), duel["hero"].stacks) == ([15], {})


def test_a_formula_changes_a_battler_when_it_lands_and_never_in_a_preview():
    duel = fight("skills.move.damage = \"b.addState('mark'); 5\"")

    forecast_move(duel.battle, duel["hero"].key, duel.battle.database.skills["move"], duel["foe"].key)
    assert duel["foe"].stacks == {}

    assert "mark" in duel.do("skill", "move")["foe"].stacks


@pytest.mark.parametrize(("revision", "gets_up"), [(REVISION, False), (0, True)])
def test_a_drain_that_lands_after_its_user_fell_revives_it_only_in_a_battle_of_1_0(revision, gets_up):
    crow = """
    skills.lob.effects = [{ do = "launch", skill = "leech", turns = 1 }]
    skills.leech.damage = { formula = 20, kind = "drain" }
    enemies.crow = { stats = { mhp = 1, agi = 99 }, actions = ["lob"] }
    troops.fight.members = ["crow", "foe"]
    """
    fight = Fight(pack(crow), revision=revision).do("attack", target="crow").do("attack", target="foe")

    assert (fight.damage_to("hero"), fight["crow"].alive) == ([20], gets_up)
