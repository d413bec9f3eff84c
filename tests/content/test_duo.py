"""Special Delivery's tricks, bosses and set pieces do what their descriptions say."""

from typing import get_args

import pytest

from tests.battle.kit import Fight
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.badges import total_points
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.timing import passed
from tui_battle.battle.roster import make_party, make_setup
from tui_battle.database.loading import load
from tui_battle.database.model.prompts import Prompt

DUO = load("duo")


def meet(troop, partner="kettle", **setup):
    return Fight(DUO, troop, DUO.troops[troop].level, ("tib", partner), **setup)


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
    assert {type(skill.command) for skill in DUO.skills.values() if skill.command} == set(get_args(Prompt))


def test_every_description_fits_one_line():
    tables = (DUO.actors, DUO.skills, DUO.items, DUO.equipment, DUO.states, DUO.enemies)
    assert [
        entry.id for table in tables for entry in table.values() if not 0 < len(entry.description) <= 70
    ] == []


def test_a_pothole_ducks_from_tib_and_comes_up_harder():
    fight = meet("roadworks").do("attack")
    assert fight["pothole"].position == "underground"
    fight.do("pass")
    assert fight.damage_to("tib")[0] == 5
    assert fight["pothole"].position == "ground"


def test_a_magpie_that_is_not_blocked_leaves_with_an_item():
    fight = meet("hay_fever", party={"bag": {"jam_bun": 1}})
    wait(fight, 2)
    assert fight["magpie"].hidden
    assert "jam_bun" not in fight.battle.state.bag


def test_water_makes_a_chestnut_safe_to_hop_on():
    fight = meet("street_food").do("swap").do("attack").do("attack")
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
    fight = meet("street_food", block=passed)
    wait(fight)
    assert fight.damage_to("hot_chestnut") == [3]


@pytest.mark.parametrize(
    ("troop", "big_move"),
    [("gander", "honk"), ("grandfather", "strike_four"), ("postmaster", "return_to_sender")],
)
def test_a_timed_stamp_spoils_a_boss_s_big_move(troop, big_move):
    idle, alert = meet(troop), meet(troop)
    wait(idle, 3)
    wait(alert, 2)
    alert.do("skill", "stamp").do("pass")
    assert big_move in used(idle)
    assert big_move not in used(alert)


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


def test_the_lesson_ends_after_three_turns_and_pays_nothing():
    fight = meet("training")
    wait(fight, 3)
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
