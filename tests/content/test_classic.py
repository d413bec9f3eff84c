"""The Last Lantern: its tricks work, its bosses change, and every fight ends."""

from math import ceil

import pytest

from tests.battle.kit import Fight
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Choose
from tui_battle.battle.protocol.timing import failed, passed
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load

TALE = load("classic")
NEWCOMERS = ("maren", "tolly", "bess", "jinny")


def fight(troop, actors=(), **options):
    return Fight(TALE, troop, TALE.troops[troop].level, actors, **options)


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
    assert darted.damage_to("e0")[1:] == [2 * ceil(darted["e0"].stats.mhp * 0.04)]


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


def test_the_dowager_swoons_on_whoever_hit_her_last():
    for last in ("maren", "pim"):
        moth = play_round(play_round(fight("dowager")), rook="nettle_dart e0", **{last: "attack e0"})
        swoon = next(move for move in moth.events(events.ActionStarted) if move.skill.id == "swoon")
        assert swoon.targets == (moth[last].key,)


def test_aunt_hemlocks_weakness_goes_round():
    aunt = fight("aunt_hemlock")
    for _ in range(3):
        play_round(aunt, rook="attack e0", pim="ember e0", maren="shield_bash e0")
    weak = [hit.skill.id for hit in aunt.events(events.Damaged) if hit.affinity == "weak"]
    assert weak == ["attack", "ember", "shield_bash"]


def test_long_tom_is_shielded_by_coils_that_come_round_again():
    shielded, bare = fight("long_tom"), fight("long_tom")
    for coil in ("e1", "e2"):
        bare[coil].gain_hp(-999)
    for tom in (shielded, bare):
        play_round(tom, rook="attack e0")
    assert bare.damage_to("e0")[0] > 2 * shielded.damage_to("e0")[0]
    assert len(play_round(play_round(bare)).battle.state.troop.alive) == 3


def test_lady_geode_turns_back_spells_and_then_blows():
    geode = fight("lady_geode")
    for _ in range(2):
        play_round(geode, rook="attack e0", pim="zap e0")
    turned = [hit.how for hit in geode.events(events.Intercepted) if hit.by == "e0"]
    assert turned == ["reflection", "counter"]


@pytest.mark.parametrize(("order", "suffers"), [("guard", True), ("attack e0", False)])
def test_the_black_spot_must_be_handed_back_with_a_blow(order, suffers):
    captain = fight("captain_mercy")
    holder = next(hero for hero in captain.battle.state.heroes if "black_spot" in hero.stacks)
    play_round(captain, **{holder.kind: order})
    assert (int(holder.stats.mhp * 0.35) in captain.damage_to(holder.kind)) == suffers


def test_one_joint_skill_breaks_the_long_night():
    night = fight("long_night")
    night["maren"].tp = night["rook"].tp = 60
    assert "broken" in play_round(night, maren="stop_thief e0")["e0"].stacks


def test_foes_grow_bold_until_they_are_broken():
    slime = fight("shallows", enemy_damage=0)
    for _ in range(3):
        play_round(slime)
    assert slime["bog_slime"].stacks["bold"] == 2
    slime["bog_slime"].stacks["poise"] = 1
    assert play_round(slime, pim="frost_nip bog_slime")["bog_slime"].stacks["bold"] == 1


@pytest.mark.parametrize(
    ("troop", "turn", "skill"),
    [
        ("shallows", 2, "gorge"),
        ("ditchwater", 2, "lunge"),
        ("low_roof", 2, "shunt"),
        ("night_shift", 2, "undermine"),
        ("old_workings", 3, "extinction"),
        ("shore_leave", 2, "keelhaul"),
        ("pistols_at_dawn", 2, "run_through"),
    ],
)
def test_a_guard_breaks_a_foe_that_overreaches(troop, turn, skill):
    for order, breaks in (("guard", True), ("challenge", False)):
        met = fight(troop, ("maren",), enemy_damage=0)
        for _ in range(turn - 1):
            play_round(met)
        play_round(met, maren=order)
        foe = next(user for user, move in met.moves() if move == skill)
        assert ("broken" in met[foe].stacks) == breaks


@pytest.mark.parametrize(
    ("troop", "foe", "reply"),
    [("stepping_stones", "e0", "snap"), ("rock_pools", "e0", "salt_spines")],
)
def test_a_foe_that_lies_in_wait_answers_each_who_disturbs_it(troop, foe, reply):
    left = play_round(play_round(fight(troop, enemy_damage=0)))
    poked = play_round(play_round(fight(troop, enemy_damage=0)), rook=f"attack {foe}", pim=f"attack {foe}")
    assert used(poked).count(reply) == used(left).count(reply) + 2


@pytest.mark.parametrize(
    ("troop", "skill", "orders"),
    [
        ("evening_chorus", "high_note", {"pim": "attack natterjack"}),
        ("cabbage_patch", "windmill", {"rook": "oil_flask tattybogle", "pim": "ember tattybogle"}),
        ("crystal_seam", "focus", {"maren": "cleave"}),
    ],
)
def test_a_telegraphed_move_can_be_spoiled(troop, skill, orders):
    ignored, spoiled = (play_round(fight(troop, enemy_damage=0)) for _ in range(2))
    spoiled["maren"].tp = 60
    assert skill in used(play_round(ignored))
    assert skill not in used(play_round(spoiled, **orders))


def test_a_lodestones_weakness_flips_every_turn():
    stone = fight("true_north", enemy_damage=0)
    for _ in range(2):
        play_round(stone, rook="attack lodestone", pim="zap lodestone")
    assert [hit.skill.id for hit in stone.events(events.Damaged) if hit.affinity == "weak"] == [
        "zap",
        "attack",
    ]


def test_an_ambush_is_hasty_for_its_first_turn_only():
    ambushed = fight("shallows", ("maren",), opening="enemy")
    met = play_round(fight("shallows", ("maren",)), maren="attack e0")
    assert ambushed.damage_to("maren")[0] == pytest.approx(0.6 * met.damage_to("maren")[0], abs=1)
    assert not any("hasty" in foe.stacks for foe in ambushed.battle.state.foes)


def test_every_kit_sets_out_with_a_relic_of_its_own():
    relics = [key for kit in TALE.tale.kits.values() for key in kit.bag if key in TALE.equipment]
    assert len(set(relics)) == len(TALE.tale.kits)


def test_ringing_adds_half_to_the_next_hit_and_takes_poise():
    plain = play_round(fight("shore_leave", NEWCOMERS), maren="attack e0")
    rung = play_round(fight("shore_leave", NEWCOMERS), maren="attack e0", tolly="peal e0")
    assert rung.damage_to("e0")[1] == pytest.approx(1.5 * plain.damage_to("e0")[0], abs=1)
    assert rung["e0"].stacks["poise"] == plain["e0"].stacks["poise"] - 1


def test_dough_rises_until_it_is_baked():
    bakery = fight("shore_leave", NEWCOMERS, enemy_damage=0)
    for order in ("oven_door e0", "guard", "oven_door e2"):
        play_round(bakery, bess=order)
    assert bakery.damage_to("e2")[0] > bakery.damage_to("e0")[0]
    assert bakery["bess"].stacks["rise"] == 1


def test_jinny_pays_in_hp_and_hits_harder_for_it():
    whole, wounded = fight("shore_leave", NEWCOMERS), fight("shore_leave", NEWCOMERS)
    wounded["jinny"].hp = 30
    for sweep in (whole, wounded):
        play_round(sweep, jinny="scour e0")
    assert wounded["jinny"].hp_lost >= TALE.skills["scour"].cost["hp"]
    assert wounded.damage_to("e0")[0] > whole.damage_to("e0")[0]


def test_a_blade_cuts_a_hero_free_of_the_sundew():
    glued = play_round(fight("sticky_end"), maren="challenge")
    assert "stuck" in glued["maren"].stacks
    assert "stuck" not in play_round(glued, rook="attack sundew")["maren"].stacks


def test_spawn_hatches_into_a_whole_pike():
    nursery = play_round(play_round(play_round(fight("nursery"), rook="attack e0")))
    assert (nursery["e0"].kind, nursery["e0"].hp) == ("old_pike", nursery["e0"].stats.mhp)


def test_no_hit_takes_more_than_one_of_the_cats_lives():
    assert play_round(fight("mousers"), maren="attack ships_cat")["ships_cat"].hp == 5


def test_the_prow_maid_sings_the_fallen_back():
    choir = fight("sea_songs")
    choir["lure_fish"].gain_hp(-999)
    assert play_round(play_round(choir))["lure_fish"].alive


def test_each_break_knots_one_of_the_pursers_arms():
    purser = fight("all_arms")
    purser["e0"].stacks["poise"] = 1
    assert len(purser["e0"].actions) == 3
    assert len(play_round(purser, rook="attack e0")["e0"].actions) == 2


@pytest.mark.parametrize("game", ["pike_tickling", "ring_the_bell", "signalling"])
def test_a_game_is_won_by_its_press_alone(game):
    assert [fight(game, timing=hands).battle.outcome for hands in (passed, failed)] == ["victory", "abort"]


def test_every_kit_has_two_joint_skills_and_both_of_each_pair():
    for kit in TALE.tale.kits.values():
        teams = [TALE.skills[key].team for keys in kit.skills.values() for key in keys]
        assert len(teams) >= 2
        assert set(kit.party) == {hero for team in teams for hero in team}


def test_the_tide_vault_is_fought_against_the_clock():
    assert [timer.seconds for timer in fight("tide_vault").events(events.TimerSet)] == [120]


def test_the_first_troop_can_be_beaten_with_plain_attacks():
    battle = Battle(TALE, make_setup(TALE, next(iter(TALE.troops)), roll=0.5), reporting=False)
    play_out(battle, make_player("attack"))
    assert battle.outcome == "victory"


@pytest.mark.parametrize("troop", TALE.troops)
def test_every_troop_ends_under_a_random_player(troop):
    for seed, party in enumerate([(), NEWCOMERS]):
        battle = Battle(
            TALE, make_setup(TALE, troop, actors=party, seed=seed, max_turns=150), reporting=False
        )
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
