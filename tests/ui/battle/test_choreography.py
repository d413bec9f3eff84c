import pytest

from tests.stage.kit import count_colour
from tests.ui.battle.arena import PACK, asked, battle, fight, told
from tests.ui.kit import play
from tui_battle.battle.protocol.requests import Command, Timing
from tui_battle.ui.battle.playback.moves import FREEZE_MS
from tui_battle.ui.battle.screen import BattleScreen

STAGED = PACK.with_name("staged")
COIN = "#6b3a12"


def order(player, verb, key=""):
    screen = player.screen
    screen.answer(Command(verb, key))
    return screen.controller


def box(controller, key):
    return controller.stage.locate(key, controller.clock.now)


async def act(player, verb, key=""):
    controller = order(player, verb, key)
    await player.wait(0.02)
    return controller


async def test_a_boss_makes_an_entrance_before_the_first_command():
    async with play(BattleScreen(battle("king", STAGED))) as player:
        await player.until("Lord of the Pool")
        assert player.screen.windows.current is None
        await asked(player)
        assert "Lord of the Pool" not in player.text


async def test_a_boss_stays_for_its_last_words_and_its_death_and_then_pays_out():
    async with fight("king", STAGED, speed="normal") as player:
        controller = await act(player, "skill", "thump")
        await player.until("The tide will turn.")
        standing = box(controller, "e0")
        assert not controller.stage.figure("e0").fallen
        await player.until(lambda: box(controller, "e0").y > standing.y + 2)
        await player.until(lambda: controller.stage.figure("e0").fallen)
        await player.until(lambda: count_colour(controller.stage.draw(controller.clock.now), COIN), 5)


async def test_at_instant_speed_none_of_it_is_waited_for():
    async with fight("king", STAGED) as player:
        controller = await act(player, "skill", "thump")
        await player.until(lambda: controller.shown.outcome == "victory", 0.3, 0.05)


async def test_each_block_of_a_combination_is_timed_by_the_contact_that_is_seen():
    async with fight("boxer", STAGED, speed="normal") as player:
        controller, leads = await act(player, "pass"), []
        for _ in range(2):
            await player.until(
                lambda: controller.prompting and not controller.prompting.prompt.result, step=0.05
            )
            (impact,) = controller.prompting.prompt.impacts
            leads.append(impact - player.clock.now)
            await player.wait(leads[-1] - 0.15, 0.2)
            assert not box(controller, "e0").overlaps(box(controller, "aada"))
            await player.wait(0.1, 0.1)
            await player.press("enter")
            await player.wait(0.05, 0.05)
            assert box(controller, "e0").overlaps(box(controller, "aada"))
            await player.until(lambda: controller.battle.answers[1 + len(leads) - 1 :], step=0.05)
        assert leads == pytest.approx([0.78, 0.9 + FREEZE_MS / 1000], abs=0.06)
        assert [each.success for each in controller.battle.answers if isinstance(each, Timing)] == [True] * 2


async def test_an_actors_own_motion_replaces_that_of_attack():
    async with fight("boxer", STAGED, speed="normal", timing="off") as player:
        controller = player.screen.controller
        home = box(controller, "aada")
        await act(player, "attack")
        await player.until(lambda: controller.stage.figure("e0").hp < 99, step=0.05)
        assert abs(box(controller, "aada").x - home.x) <= 4


async def test_a_guest_stands_behind_the_party_and_attacks_even_if_its_host_is_about_to_fall():
    async with fight("escort", STAGED, speed="normal", timing="off") as player:
        controller = await act(player, "pass")
        home = box(controller, "aada")
        assert box(controller, "gany_bat").x < home.x
        await player.until(lambda: controller.stage.figure("e0").hp < 99, step=0.05)
        assert box(controller, "gany_bat").overlaps(box(controller, "e0"))
        assert box(controller, "aada") == home
        assert any("Nip" in line for line in told(player))
