"""The Last Lantern: its tricks work, its bosses change, and every fight ends."""

import pytest

from tests.battle.kit import Fight
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Choose
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load

TALE = load("classic")


def fight(troop):
    return Fight(TALE, troop, TALE.troops[troop].level)


def play_round(fight, **orders):
    """Each order is `skill` or `skill target`. Everyone without one guards."""
    for hero in [hero for hero in fight.battle.state.heroes if not hero.stats.restriction]:
        skill, _, target = orders.get(hero.kind, "guard").partition(" ")
        fight.do(*((skill, "") if skill in ("attack", "guard") else ("skill", skill)), target)
    return fight


def used(fight):
    return [skill for _, skill in fight.moves()]


def finish_form(fight):
    fight["e0"].hp = 1
    return play_round(fight, rook="nettle_dart e0")


def test_oil_doubles_fire_and_leaves_the_foe_burning():
    dry = play_round(fight("first_steps"), pim="ember burr_boar")
    oiled = play_round(fight("first_steps"), pim="ember burr_boar", rook="oil_flask burr_boar")
    assert oiled.damage_to("burr_boar")[1] == pytest.approx(2 * dry.damage_to("burr_boar")[0], abs=2)
    assert "burning" in oiled["burr_boar"].stacks
    assert "oiled" not in oiled["burr_boar"].stacks


@pytest.mark.parametrize(("order", "foes"), [("attack", 3), ("ember", 2)])
def test_a_blade_splits_a_slime_and_fire_does_not(order, foes):
    assert len(play_round(fight("first_steps"), pim=f"{order} bog_slime").battle.state.foes) == foes


def test_a_shield_bash_stops_a_stampede_for_good():
    ignored = play_round(play_round(fight("first_steps")))
    bashed = play_round(play_round(play_round(fight("first_steps")), maren="shield_bash burr_boar"))
    assert "stampede" in used(ignored)
    assert "stampede" not in used(bashed)


def test_poison_hurts_once_a_turn_for_all_its_doses():
    darted = play_round(fight("stepping_stones"), rook="nettle_dart e0")
    assert darted.damage_to("e0")[1:] == [2 * 4]


def test_a_prism_snail_reflects_spells_until_it_is_cracked():
    whole = play_round(fight("crystal_seam"), pim="frost_nip prism_snail")
    cracked = play_round(fight("crystal_seam"), pim="frost_nip prism_snail", maren="shield_bash prism_snail")
    assert whole.damage_to("prism_snail") == []
    assert len(cracked.damage_to("prism_snail")) == 2


def test_fire_sets_off_a_keg_imp_among_its_friends():
    lit = play_round(fight("powder_store"), pim="ember keg_imp")
    assert lit["keg_imp"].dead
    assert lit.damage_to("ore_beetle") == [25]


@pytest.mark.parametrize(("order", "blows_up"), [("guard", True), ("frost_nip keg_imp", False)])
def test_frost_puts_out_a_fuse(order, blows_up):
    fizzing = play_round(play_round(fight("powder_store"), maren="challenge"))
    assert ("blow_up" in used(play_round(fizzing, pim=order))) == blows_up


@pytest.mark.parametrize(
    ("orders", "stays_down"), [({"rook": "attack e0"}, False), ({"odile": "lantern_ray e0"}, True)]
)
def test_a_bosun_stays_down_only_for_fire_or_light(orders, stays_down):
    crew = fight("shore_leave")
    crew["e0"].hp = 1
    assert play_round(crew, **orders)["e0"].dead == stays_down


def test_the_third_knell_hurts_and_clear_air_stops_it():
    rung = play_round(play_round(fight("two_bells")))
    cleared = play_round(play_round(fight("two_bells")), odile="clear_air")
    knell = int(rung["pim"].stats.mhp * 0.4)
    assert knell in rung.damage_to("pim")
    assert knell not in cleared.damage_to("pim")


@pytest.mark.parametrize(("hits", "flops"), [(3, True), (4, False)])
def test_four_hits_burst_granny_before_her_belly_flop(hits, flops):
    granny = play_round(play_round(fight("granny_gulp")))
    play_round(granny, **dict.fromkeys(TALE.system.party[:hits], "attack e0"))
    assert ("belly_flop" in used(granny)) == flops


def test_granny_catches_fire_with_a_fresh_bar_and_draws_company():
    granny = finish_form(fight("granny_gulp"))
    assert [foe.kind for foe in granny.battle.state.troop.alive] == [
        "granny_gulp_blazing",
        "wick_moth",
        "fen_leech",
    ]
    assert granny["e0"].hp == granny["e0"].stats.mhp


def test_clinker_melts_and_a_lever_can_be_pulled():
    clinker = finish_form(fight("foreman_clinker"))
    clinker.answer(Choose(2))
    assert clinker["e0"].kind == "foreman_clinker_whitehot"
    assert clinker.battle.state.gold == 70


def test_the_keeper_takes_three_forms_and_ends_alone_with_a_growing_beam():
    keeper = finish_form(finish_form(fight("drowned_keeper")))
    keeper.answer(Choose(0))
    assert [foe.kind for foe in keeper.battle.state.troop.alive] == ["drowned_keeper_lit"]
    first, second = play_round(play_round(keeper)).damage_to("maren")[-2:]
    assert second > first
    assert finish_form(keeper).battle.outcome == "victory"


def test_the_tide_vault_is_fought_against_the_clock():
    assert [timer.seconds for timer in fight("tide_vault").events(events.TimerSet)] == [120]


def test_the_first_troop_can_be_beaten_with_plain_attacks():
    battle = Battle(TALE, make_setup(TALE, next(iter(TALE.troops)), roll=0.5), reporting=False)
    play_out(battle, make_player("attack"))
    assert battle.outcome == "victory"


@pytest.mark.parametrize("troop", TALE.troops)
def test_every_troop_ends_under_a_random_player(troop):
    for seed in range(3):
        battle = Battle(TALE, make_setup(TALE, troop, seed=seed, max_turns=150), reporting=False)
        play_out(battle, make_player("random", seed))
        assert battle.outcome != "timeout"
        assert not battle.unsupported


def test_names_and_descriptions_fit_the_screen():
    tables = (TALE.skills, TALE.items, TALE.equipment, TALE.states, TALE.enemies)
    entries = [entry for table in tables for entry in table.values()]
    assert [
        entry.id for entry in entries if not 0 < len(entry.description) <= 70 or len(entry.name) > 16
    ] == []
    assert [enemy.id for enemy in TALE.enemies.values() if len(enemy.name) > 14] == []
