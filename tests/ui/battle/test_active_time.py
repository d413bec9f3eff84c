"""Time-progress battles on screen."""

from msgspec.structs import replace

from tests.ui.battle.arena import asked, database, fight, told
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Wait
from tui_battle.battle.roster import make_setup
from tui_battle.ui.workshop.replay import ReplayScreen


def timed(system):
    content = replace(database(), system=replace(database().system, battle_system=system))
    return Battle(content, make_setup(content, "slugs"), watched=True)


async def test_in_active_time_enemies_act_while_the_menu_stays_open():
    async with fight(timed("active")) as player:
        await asked(player, "enter")
        await player.press("down")
        menu, battle = player.screen.windows.current, player.screen.battle
        await player.until(lambda: battle.action_count, step=0.25)
        assert (player.screen.windows.current, menu.index) == (menu, 1)
        assert any("Slug" in line for line in told(player))


async def test_time_stops_in_the_list_of_skills_and_always_in_wait_time():
    for system, keys in (("active", ["down", "enter"]), ("wait", [])):
        async with fight(timed(system)) as player:
            await asked(player, "enter")
            await player.press(*keys)
            before = list(player.screen.battle.answers)
            await player.wait(10, 0.25)
            assert player.screen.battle.answers == before


async def test_a_battle_with_waits_is_replayed_to_the_same_end():
    async with fight(battle := timed("active")) as player:
        while not battle.over:
            await player.wait(0.5, 0.25)
            await asked(player, "enter")
    assert any(isinstance(answer, Wait) for answer in battle.answers)
    again = Battle(battle.database, battle.setup, watched=True)
    async with play(ReplayScreen(again, battle.answers), speed="instant") as player:
        await player.until(lambda: again.over, step=0.4)
    assert again.view() == battle.view()
