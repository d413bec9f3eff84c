"""Action commands on the battle screen."""

import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import DUO, asked, battle, database, fight, told
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.protocol.timing import passed
from tui_battle.battle.roster import make_setup
from tui_battle.database.model.prompts import Charge, Mash, Reveal, Sequence, Strike, Sweep
from tui_battle.ui.battle.screen import BattleScreen

COMMANDS = [Strike(beats=3), Sweep(), Charge(), Reveal(), Mash(tiers=(0.5,)), Sequence()]
THUMP = ("2",)


def thumping(command):
    usual = database(DUO)
    timed = replace(usual, skills=usual.skills | {"thump": replace(usual.skills["thump"], command=command)})
    return Battle(timed, make_setup(timed, "ogre"), watched=True)


async def prompted(player, seconds=0.6):
    """Thump until an action command begins, and go part of the way through it."""
    controller = player.screen.controller
    while not controller.prompting:
        await (player.press(*THUMP) if controller.windows.current else player.wait(0.1, step=0.1))
    return await player.wait(seconds, step=0.2)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: type(command).__name__)
def test_each_command_looks_the_same(command, looks_the_same):
    looks_the_same(BattleScreen(thumping(command)), prompted, speed="instant")


def test_a_block_looks_the_same(looks_the_same):
    looks_the_same(BattleScreen(battle("ogre", DUO)), prompted, speed="instant")


def test_a_verdict_on_a_larger_terminal_looks_the_same(looks_the_same):
    async def script(player):
        await (await prompted(player)).press("space")
        await player.wait(0.1)

    looks_the_same(BattleScreen(thumping(Strike())), script, (120, 36), speed="instant")


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (200, 55)])
async def test_a_prompt_hides_neither_the_stage_nor_the_partys_health(size):
    async with fight(thumping(Strike()), size=size) as player:
        screen = (await prompted(player, 0.1)).screen
        prompt = screen.panels.prompt.region
        assert prompt.area and not prompt.overlaps(screen.stage_view.region)
        assert not prompt.overlaps(screen.panels.status.content_region)


async def test_a_prompt_is_drawn_in_ascii_when_asked():
    async with fight(thumping(Charge()), ascii=True, colours="none") as player:
        assert "SPACE" in (await prompted(player)).text and player.text.isascii()


async def test_z_and_x_count_by_their_place_in_a_russian_layout():
    async with fight(thumping(Sequence(pool=2, on_wrong="restart"))) as player:
        await (await prompted(player)).press(*"яч" * 4)
        await player.wait(0.2)
        assert player.screen.battle.answers[-1].success


async def test_tapping_to_hurry_does_not_spoil_the_block_that_follows():
    async with fight("slug", DUO, speed="normal") as player:
        controller = (await asked(player, "5", "1")).screen.controller
        await player.press("4", "2")
        while not controller.prompting:
            await player.hold("space", 0.1, every=0.1)
        impact = controller.prompting.prompt.impacts[0]
        await player.hold("space", impact - player.clock.now - 0.4, every=0.1)
        await player.wait(impact - player.clock.now - 0.03, step=0.2)
        await player.burst("space")
        assert controller.stage.is_moving(controller.clock.now) and "Blocked!" not in told(player)
        assert "Blocked!" in told(await player.wait(0.2))


async def test_a_prompt_does_not_begin_until_the_last_decision_is_saved():
    async with fight("ogre", DUO) as player:
        controller = player.screen.controller
        controller.is_saving = lambda: True
        while not isinstance(controller.battle.request, TimingRequest):
            await (player.press(*THUMP) if controller.windows.current else player.wait(0.1, step=0.1))
        await player.wait(3, step=1)
        assert not controller.prompting and player.screen.advance(player.clock.now) == player.clock.now
        controller.is_saving = lambda: False
        assert await player.wait(0.1) and controller.prompting


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: type(command).__name__)
async def test_with_timing_off_a_command_passes_at_once_and_nothing_is_drawn(command):
    async with fight(thumping(command), timing="off") as player:
        screen = (await player.press(*THUMP)).screen
        await player.until(lambda: screen.controller.prompting or passed(command) in screen.battle.answers)
        assert not (screen.controller.prompting or screen.panels.prompt.display)


async def test_pausing_never_undoes_a_press():
    async with fight(thumping(Strike())) as player:
        prompting = (await prompted(player, 0.4)).screen.controller.prompting
        await player.press("space", "p")
        await (await player.wait(5, step=1)).press("escape")
        await player.wait(prompting.prompt.impacts[0] - player.clock.now - 0.02, step=0.1)
        await player.press("space")
        await player.wait(0.2)
        assert not prompting.prompt.result.success


async def test_a_move_starts_again_after_a_pause_if_nothing_was_pressed():
    async with fight(thumping(Strike())) as player:
        prompting = (await prompted(player, 0.6)).screen.controller.prompting
        await (await player.press("p", "escape")).wait(0.01)
        assert prompting.prompt.impacts[0] - player.clock.now == pytest.approx(0.9, abs=0.02)


async def test_a_block_waits_until_the_history_is_closed():
    async with fight(thumping(None), speed="fast") as player:
        controller, answers = player.screen.controller, player.screen.battle.answers
        await asked(player, *THUMP)
        await player.press(*THUMP, "pageup")
        given = len(answers)
        await player.wait(10, step=0.4)
        assert isinstance(controller.battle.request, TimingRequest) and len(answers) == given
        assert "to block" in (await (await player.press("escape")).wait(0.1)).text


async def test_the_hint_bar_and_the_timing_bar_name_the_same_key():
    async with fight(thumping(Strike())) as player:
        await prompted(player, 0.2)
        assert "SPACE" in player.text and "Space Strike" in player.lines[-1]
