"""Special Delivery's tricks, bosses and set pieces do what their descriptions say."""

from typing import get_args

import pytest
from msgspec.structs import replace

from tests.battle.kit import Fight
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.badges import total_points
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, TimingRequest
from tui_battle.battle.protocol.timing import automatic, failed, passed
from tui_battle.battle.roster import make_party, make_setup
from tui_battle.database.loading import load
from tui_battle.database.model.prompts import Block, Prompt

DUO = load("duo")


def meet(troop, partner="kettle", **setup):
    return Fight(DUO, troop, DUO.troops[troop].level, ("tib", partner), **setup)


def wearing(troop, *badges, partner="kettle", bag=None, **setup):
    """With these badges and this bag, in place of the level's kit."""
    tib, mate = make_party(DUO, DUO.troops[troop].level, ("tib", partner)).members
    party = {"members": (replace(tib, badges=badges), mate), "bag": bag or {}}
    return meet(troop, partner, party=party, **setup)


def wait(fight, turns=1):
    for _ in range(turns):
        fight.do("pass").do("pass")


def used(fight):
    return [skill for _, skill in fight.moves()]


@pytest.mark.parametrize("troop", DUO.troops)
def test_a_random_player_ends_every_battle(troop):
    battle = Battle(DUO, make_setup(DUO, troop, seed=1), reporting=False)
    play_out(battle, make_player("random", seed=1, accuracy=0.7))
    assert battle.outcome in ("victory", "defeat", "escape")
    assert not battle.unsupported


def test_every_kind_of_prompt_is_used_by_some_move():
    named = {type(skill.command) for skill in DUO.skills.values() if skill.command}
    assert named | {Block} == set(get_args(Prompt))  # a blow that names none is blocked


def test_every_description_fits_one_line():
    tables = (DUO.actors, DUO.skills, DUO.items, DUO.equipment, DUO.states, DUO.enemies)
    assert [
        entry.id for table in tables for entry in table.values() if not 0 < len(entry.description) <= 76
    ] == []


def test_a_pothole_ducks_from_tib_and_comes_up_harder():
    fight = meet("roadworks").do("attack")
    assert fight["pothole"].position == "underground"
    fight.do("pass")
    unprovoked = meet("roadworks")
    wait(unprovoked)
    assert fight.damage_to("tib")[0] > unprovoked.damage_to("tib")[0]
    assert fight["pothole"].position == "ground"


def test_a_magpie_that_is_not_blocked_leaves_with_an_item():
    fight = meet("hay_fever", party={"bag": {"jam_bun": 1}})
    wait(fight, 2)
    assert fight["magpie"].hidden
    assert "jam_bun" not in fight.battle.state.bag


def test_water_makes_a_chestnut_safe_to_hop_on():
    fight = wearing("street_food").do("swap").do("attack").do("attack")
    assert fight.damage_to("hot_chestnut") == [4, 3, 3]


@pytest.mark.parametrize(("finisher", "opens"), [(("attack",), True), (("skill", "stamp"), False)])
def test_only_a_stamp_keeps_the_inner_doll_in(finisher, opens):
    fight = meet("toy_stall")
    fight["nesting_doll"].hp = 1
    fight.do(*finisher)
    assert (fight.battle.state.foes[0].kind == "inner_doll") is opens


def test_red_tape_bans_the_move_that_hit_it():
    fight = meet("complaints").do("skill", "stamp").do("pass")
    assert fight.refusal(Command("skill", "stamp"))
    assert not fight.refusal(Command("attack"))


def test_a_return_address_makes_blocks_hurt():
    fight = wearing("street_food", "return_address", block=passed)
    wait(fight)
    assert fight.damage_to("hot_chestnut") == [2]


@pytest.mark.parametrize(
    ("troop", "answer", "big_move"),
    [
        ("gander", "stamp", "honk"),
        ("grandfather", "stamp", "strike_four"),
        ("postmaster", "stargaze", "return_to_sender"),
    ],
)
def test_the_right_answer_spoils_a_boss_s_big_move(troop, answer, big_move):
    idle, alert = wearing(troop, "heavy_ink"), wearing(troop, "heavy_ink")
    wait(idle, 3)
    wait(alert, 2)
    alert.do("skill", answer).do("pass")
    assert big_move in used(idle)
    assert big_move not in used(alert)


@pytest.mark.parametrize(("block", "stunned"), [(passed, True), (failed, False)])
def test_blocking_the_bull_s_charge_stuns_him(block, stunned):
    fight = meet("top_field", block=block)
    wait(fight, 2)
    assert ("stunned" in fight["bull"].stacks) is stunned


def test_the_queen_takes_half_until_her_guards_are_down():
    fight = wearing("royal_progress").do("skill", "paper_dart", "queen_bee").do("skill", "boil_over")
    fight.do("skill", "paper_dart", "queen_bee")
    guarded, *_, alone = fight.damage_to("queen_bee")
    assert guarded == alone // 2


def test_lady_troy_shrugs_off_a_repeated_move_and_suffers_from_a_change():
    fight = wearing("weigh_in", block=passed)
    for move in (("skill", "stamp"), ("skill", "stamp"), ("attack",)):
        fight.do(*move).do("pass")
    assert fight.damage_to("scales") == [6, 2, 5, 5]


def test_the_hand_comes_down_for_its_puppet_and_then_climbs_back():
    fight = wearing("puppet_show")
    fight["puppet"].hp = 1
    fight.do("attack").do("pass")
    assert fight["puppeteer"].position == "ground"
    wait(fight)
    assert fight["puppeteer"].position == "ceiling"
    assert len(fight.battle.state.troop.alive) == 2


@pytest.mark.parametrize(("fp", "stunned"), [(0, True), (8, False)])
def test_the_auditor_is_stunned_by_empty_pockets(fp, stunned):
    fight = wearing("the_audit", block=passed)
    fight["tib"].grow(0, 99)
    fight["tib"].hp = 99
    wait(fight, 2)
    fight.battle.state.gain_pool("fp", -99)
    fight.battle.state.gain_pool("fp", fp)
    wait(fight)
    assert ("stunned" in fight["auditor"].stacks) is stunned


def test_a_seventh_hit_jams_frank_back_to_one_blow():
    fight = wearing("modernisation", "pogo_pin", block=passed).do("attack").do("pass")
    fight.do("skill", "pogo").do("pass")
    assert len(fight.damage_to("tib")) == 2 + 1


def test_no_badge_adds_to_pogo_s_later_bounces():
    fight = wearing("weigh_in", "pogo_pin", "spring_heels", "fragile_sticker").do("skill", "pogo")
    assert fight.damage_to("scales") == [6, 6, 6, 1, 1]


@pytest.mark.parametrize(("badges", "parries"), [((), 1), (("fly_swat",), 4)])
def test_one_blow_a_turn_can_be_parried_without_a_fly_swat(badges, parries):
    fight = wearing("street_food", *badges, block=None)
    fight["oilcan"].leave()
    wait(fight)
    while isinstance(request := fight.request, TimingRequest):
        fight.answer(replace(passed(request.prompt), parry=request.harder_ms > 0))
    assert sum(miss.how == "parry" for miss in fight.events(events.Missed)) == parries


def test_argyle_s_crackle_spends_the_static_that_he_and_the_blows_on_tib_build():
    fight = wearing("top_field", partner="argyle", bag={"darning_wool": 1}, block=passed)
    fight.do("pass").do("skill", "shuffle")
    assert fight["argyle"].stacks["static"] == 4
    fight.do("pass").do("skill", "crackle")
    assert 3 + 3 * 4 in fight.damage_to("bull")


def test_a_parry_leaves_none_for_the_next_turn():
    fight = wearing("street_food", block=None)
    fight["oilcan"].leave()
    offered = []
    for _ in range(3):
        wait(fight)
        offered.append(fight.request.harder_ms > 0)
        while isinstance(request := fight.request, TimingRequest):
            fight.answer(replace(passed(request.prompt), parry=request.harder_ms > 0))
    assert offered == [True, False, True]


def test_a_well_timed_attack_wins_back_less_of_a_blow_than_a_block_would_have_saved():
    blocked, missed = wearing("the_audit", block=passed), wearing("the_audit", block=failed)
    for fight in (blocked, missed):
        wait(fight)
        fight.do("skill", "paper_dart")
    (blow,), tib = missed.damage_to("tib"), missed["tib"]
    assert blocked["tib"].hp > tib.hp == tib.stats.mhp - blow + blow // 4
    assert missed.damage_to("auditor") == [blocked.damage_to("auditor")[0] + blow // 4]
    assert "pluck" not in tib.stacks


def test_a_badly_hurt_courier_takes_half_from_the_next_blow():
    fight = wearing("puppet_show", block=failed)
    fight["tib"].hp = fight["tib"].stats.mhp // 3 + 1
    wait(fight)
    first, second, *_ = fight.damage_to("tib")
    assert second == first // 2


def test_warm_wishes_give_most_to_the_badly_hurt():
    healed = []
    for lost in (3, 18):
        fight = wearing("grandfather")
        fight["tib"].hp -= lost
        before = fight["tib"].hp
        healed.append(fight.do("skill", "warm_wishes")["tib"].hp - before)
    assert healed == [1, 6]


ACTS = DUO.tale.acts.values()


@pytest.mark.parametrize(
    ("troop", "first"),
    [(troop, 7) for act in ACTS for troop in act.bosses]
    + [(troop, 5) for act in ACTS for troop in act.elites],
)
def test_a_long_fight_brings_reminders_that_grow_and_that_no_block_softens(troop, first):
    fight = wearing(troop, "oilskin", block=passed)
    fight["tib"].grow(0, 900)
    fight["tib"].hp = 900
    while fight.battle.turn < first + 2:
        fight.do("pass")
    hits = [hit for hit in fight.events(events.Damaged) if hit.skill is DUO.skills["reminder"]]
    assert [hit.amount / hits[0].amount for hit in hits] == [1, 2]


def test_a_fourth_hop_running_at_a_boss_is_punished_until_another_move_is_made():
    fight = wearing("modernisation", block=passed)
    fight["tib"].grow(0, 900)
    fight["tib"].hp = 900
    for _ in range(3):
        fight.do("attack").do("pass")
    assert "rut" in fight["tib"].stacks
    fight.do("attack").do("pass")
    assert fight.damage_to("tib")[-1] > 2 * fight.damage_to("tib")[0]
    fight.do("skill", "stamp").do("pass").do("attack")
    assert fight.damage_to("franker") == [4] * 6 + [1, 1, 8, 4, 4]


def test_door_to_door_does_not_pay_for_bouncing_on_one_foe():
    alone = wearing("weigh_in", "round_pin").do("skill", "door_to_door")
    assert alone.damage_to("scales") == [5, 1, 1, 1]
    line = wearing("street_food", "round_pin", "hobnails").do("skill", "door_to_door")
    assert [hit.amount for hit in line.events(events.Damaged)] == [5, 5, 5]


def test_no_description_names_the_courier_whom_the_player_may_rename():
    tables = (DUO.skills, DUO.items, DUO.equipment, DUO.states, DUO.enemies, DUO.troops)
    assert [entry.id for table in tables for entry in table.values() if "Tib" in entry.description] == []


def test_a_mistimed_attack_adds_to_the_next_that_is_timed_well():
    fight = wearing("grandfather", timing=failed, block=passed).do("skill", "paper_dart").do("pass")
    fight.timing = passed
    fight.do("skill", "paper_dart").do("pass").do("skill", "paper_dart")
    assert fight.damage_to("grandfather") == [3, 7, 5]


def test_a_partner_makes_up_for_a_miss_only_by_timing_the_next():
    fight = wearing("weigh_in", timing=failed, block=passed)
    for hands in (failed, failed, passed, passed):
        fight.timing = hands
        fight.do("pass").do("attack")
    assert fight.damage_to("scales") == [3, 3, 6, 4]


def test_a_jack_in_the_box_pops_on_the_third_hit():
    fight = wearing("bargain_bin").do("attack")
    assert "pop_goes" not in used(fight)
    assert "pop_goes" in used(fight.do("attack"))


def test_a_hen_s_egg_lands_even_after_she_has_fallen():
    fight = wearing("hen_run", block=passed)
    wait(fight)
    fight["hen"].hp = 1
    fight.do("skill", "paper_dart", "hen").do("pass")
    assert used(fight)[-1] == "egg_drop"


def test_a_hop_turns_a_deadline_over():
    idle, alert = wearing("post_room", block=passed), wearing("post_room", block=passed)
    for fight in (idle, alert):
        fight["eraser"].leave()
        fight["thunderhead"].leave()
        wait(fight, 2)
    wait(idle)
    alert.do("attack").do("pass")
    assert ("times_up" in used(idle), "times_up" in used(alert)) == (True, False)


GAMES = [choice.fight for event in DUO.tale.events.values() for choice in event.choices if choice.game]


@pytest.mark.parametrize("troop", GAMES)
@pytest.mark.parametrize("hands", [passed, failed])
def test_a_game_is_won_by_timing_alone_and_hurts_nobody(troop, hands):
    fight = meet(troop, timing=hands, block=hands)
    assert fight.battle.over
    assert (fight.battle.outcome == "victory") is (hands is passed)
    assert not fight.damage_to("tib")


def test_every_blow_can_be_read_from_a_motion_of_its_own():
    plain = {"", "strike", "leap", "throw", "cast", "guard"}
    moves = {action.skill for enemy in DUO.enemies.values() if enemy.exp for action in enemy.actions}
    blows = [DUO.skills[key] for key in moves if DUO.skills[key].damage]
    assert [blow.id for blow in blows if blow.motion in plain] == []


def test_the_gander_takes_off_at_half_health_and_the_turn_is_cancelled():
    fight = meet("gander")
    fight["gander"].hp = fight["gander"].stats.mhp // 2 + 1
    fight.do("attack")
    assert fight["gander_aloft"].position == "air"
    assert (fight.battle.turn, used(fight)) == (2, ["hop"])


def test_the_postmaster_outlasts_any_blow_to_take_his_parcel():
    fight = meet("postmaster")
    boss = fight["postmaster"]
    boss.hp = boss.stats.mhp // 2
    fight.do("attack")
    assert boss.kind == "postmaster_tempest"
    boss.hp = 1
    fight.do("skill", "paper_dart")
    assert (boss.kind, boss.alive) == ("postmaster_drizzle", True)
    fight.do("skill", "stamp")
    assert not boss.alive


def test_the_lesson_drills_five_presses_then_gives_one_turn_and_pays_nothing():
    fight = Fight(DUO, "training", timing=None, block=None)
    while isinstance(fight.request, TimingRequest):
        fight.answer(automatic(fight.request))
    assert [skill for _, skill in fight.moves()] == ["hop", "stamp", "slow_swing", "slow_swing", "hop"]
    fight.block = failed
    wait(fight, 1)
    assert "end_training" in fight.phases()
    assert not fight.events(events.Rewarded)


def test_the_stamp_leads_in_the_sorting_room_and_wins_on_wren_s_encouragement():
    fight = Fight(DUO, "sorting_room")
    while not fight.battle.over:
        fight.do("attack")
    assert used(fight)[:2] == ["lick_and_stick", "pep_talk"]
    assert fight.battle.outcome == "victory"


def test_every_kit_fits_the_badge_budget_of_its_level():
    for kit in DUO.system.kits:
        worn = sum(DUO.equipment[key].points for key in kit.wears["tib"])
        assert worn <= total_points(DUO, make_party(DUO, kit.level))
