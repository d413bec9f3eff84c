"""The bar as an aid, chains, flourishes, lessons and the practice room, on screen."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import DUO, database, told
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.campaign.practice import Exercise, exercises, practice_battle
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.model.prompts import Chain, Flourish, Parry, TimingRules
from tui_battle.database.model.records import Page
from tui_battle.database.model.steps import Drill
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.practice.exercise import ExerciseScreen
from tui_battle.ui.practice.room import PracticeRoomScreen

STEP = 0.1


@cache
def timed(motion="swing", drill=False):
    """The ogre swings, and Thump is an endless bounce."""
    usual = database(DUO)
    (blow,) = {action.skill for action in usual.enemies["ogre"].actions[:1]}
    pages = (Page(steps=(Drill(skill=blow),)),) if drill else ()
    return replace(
        usual,
        system=replace(usual.system, timing=TimingRules(parry=Parry(), flourish=Flourish(gain={"star": 1}))),
        skills=usual.skills
        | {
            blow: replace(usual.skills[blow], motion=motion, command=None, repeats=1),
            "thump": replace(
                usual.skills["thump"], motion="bounce", command=Chain(), repeats=1, damage=BOUNCE
            ),
        },
        enemies=usual.enemies
        | {"ogre": replace(usual.enemies["ogre"], actions=usual.enemies["ogre"].actions[:1])},
        troops={"ogre": replace(usual.troops["ogre"], pages=pages)},
    )


BOUNCE = replace(database(DUO).skills["thump"].damage, formula=3)
SWING = Exercise(database(DUO).enemies["ogre"].actions[0].skill, enemy="ogre")
THUMP = Exercise("thump", hero=database(DUO).system.party[0])


def ambush(pack, record=None):
    screen = BattleScreen(Battle(pack, make_setup(pack, "ogre", opening="enemy"), watched=True))
    screen.controller.aid.record = record or TimingRecord()
    return screen


async def next_prompt(player):
    controller = player.screen.controller
    await player.until(lambda: controller.prompting and controller.prompting.prompt.result is None, step=STEP)
    return controller.prompting


async def time_a_press(player, key="space", off=0.0):
    impact = (await next_prompt(player)).prompt.impacts[0]
    await player.wait(impact + off - player.clock.now, step=0.3)
    await player.press(key)
    return await player.wait(max(-off, 0) + 0.02, step=STEP)


@pytest.mark.parametrize(
    ("passes", "motion", "settings", "has_bar"),
    [
        (1, "swing", {}, True),
        (2, "swing", {}, False),
        (2, "strike", {}, True),
        (2, "swing", {"timing_bar": "always"}, True),
        (0, "swing", {"timing_bar": "never"}, False),
        (2, "swing", {"timing_bar": "never", "reduced_motion": True}, True),
        (2, "swing", {"timing_bar": "never", "colours": "none"}, True),
    ],
)
async def test_the_bar_is_there_until_a_move_is_learned_or_as_the_settings_say(
    passes, motion, settings, has_bar
):
    screen = ambush(timed(motion), TimingRecord(passes={motion: passes}))
    async with play(screen, speed="instant", **settings) as player:
        await next_prompt(player)
        assert ("to block" in player.text) == has_bar
        assert "Parry" in player.lines[-1]


async def test_a_parry_is_told_at_once_and_counts_towards_learning_the_move():
    record = TimingRecord()
    async with play(ambush(timed(), record), speed="instant") as player:
        await time_a_press(player, "c")
        assert "parries!" in " ".join(told(player))
        assert record.passes == {"swing": 1}


async def test_each_bounce_shows_its_damage_before_the_next_and_the_longest_chain_is_kept():
    record = TimingRecord(chains={"thump": 3})
    async with play(ExerciseScreen(practice_battle(timed(), THUMP), record)) as player:
        for bounces in range(1, 4):
            await time_a_press(player)
            assert sum("damage" in line for line in told(player)) == bounces
        assert "record 3" in player.lines[-1]
        await time_a_press(player, off=-0.2)
        await time_a_press(player)
        await player.wait(0.2)
        assert told(player)[-2].endswith("flourish!") and told(player)[-1] == "A new record: 4 in a row!"
        assert (record.chains, record.moves) == ({"thump": 4}, {(THUMP.hero, "thump")})


async def test_a_lesson_says_how_far_off_a_press_was_and_offers_another_try():
    pack = timed(drill=True)
    async with play(BattleScreen(Battle(pack, make_setup(pack, "ogre"), watched=True))) as player:
        await time_a_press(player, off=-0.3)
        await player.until("300 ms early", step=STEP)
        await (await player.until("Try again")).press("enter")
        await time_a_press(player)
        await player.until("Attack")


async def test_the_practice_room_repeats_a_blow_and_says_how_late_each_press_is():
    room = PracticeRoomScreen(timed(), exercises(timed()), TimingRecord())
    async with play(room, timing="off") as player:
        room.moves.go_to(" ".join(SWING))
        await player.press("enter")
        for _ in range(3):
            await time_a_press(player, off=0.04)
        assert "40 ms late  ●●●  usually 40 ms late" in player.text
        await player.press("i")
        await next_prompt(player)
        assert "to block" not in player.text
        await player.press("escape")
        assert player.screen is room
