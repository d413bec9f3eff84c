"""The same screen under duo and relay."""

import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import DUO, RELAY, asked, battle, database, fight, told
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Choose
from tui_battle.battle.roster import make_setup
from tui_battle.ui.battle.screen import BattleScreen

THUMP = ["2"]
MENUS = {
    "duo": (DUO, []),
    "duo_partner": (DUO, ["right"]),
    "duo_tactics": (DUO, ["5"]),
    "duo_upgrade": (DUO, THUMP),
    "relay": (RELAY, ["4", "1"]),
    "relay_receiver": (RELAY, ["4"]),
}


@pytest.mark.parametrize("menu", MENUS)
def test_each_menu_looks_the_same(menu, looks_the_same):
    pack, keys = MENUS[menu]

    async def script(player):
        await asked(await asked(player), *keys)
        await player.wait(1, step=1)

    looks_the_same(BattleScreen(battle("slug", pack)), script, speed="instant")


async def test_a_key_held_from_the_last_blow_does_not_pick_a_levels_bonus():
    async with fight("slug", DUO) as player:
        await player.press("down")
        await player.hold("enter", 1.5, every=0.1)
        assert player.app.focused is player.screen.windows.choice
        assert not any(isinstance(answer, Choose) for answer in player.screen.battle.answers)


async def test_the_board_shows_who_can_act_who_is_tired_and_who_is_in_front():
    async with fight("ogre", RELAY) as player:
        await asked(player, *THUMP)
        ada, bo, cy = (player.lines[player.find(name)[1]] for name in ("○ Ada", "▶ Bo", "● Cy"))
    assert all(mark in ada for mark in ("Front", "Tired"))
    assert "Tired" not in bo + cy


async def test_a_projectile_is_shown_against_the_hero_it_will_land_on():
    async with fight("gunner", RELAY, timing="off") as player:
        for _ in range(3):
            await asked(player, *THUMP)
        assert "Cy" in player.lines[player.find("↓ Nip (")[1]]
        assert "Gunner's Nip will land where Cy stands!" in told(player)


async def test_defeat_offers_a_change_of_medals_and_a_retry_starts_afresh():
    async with fight(battle("ogre", RELAY, can_retry=True), timing="off", colours="none") as player:
        while player.app.focused is not player.screen.windows.choice:
            await asked(player, "enter")
        await player.wait(1, step=1)
        assert "Defeat" in player.text and "take off Charm" in (await player.press("2")).text
        await asked(player, "1")
        assert "Defeat" not in player.text and "Cy  10" in player.text


@pytest.mark.parametrize("pack", [DUO, RELAY], ids=["duo", "relay"])
@pytest.mark.parametrize("opening", ["normal", "party", "enemy"])
async def test_a_random_player_is_shown_to_the_end(pack, opening):
    played = battle("slug", pack, opening=opening)
    async with play(BattleScreen(played, make_player("random", accuracy=0.5)), speed="fast") as player:
        await player.until(lambda: player.screen.controller.finished, limit=600, step=1)
    assert played.over


async def test_the_cursor_starts_on_a_command_that_can_be_used():
    usual = database(DUO)
    flying = replace(usual.enemies["slug"], position="air")
    skills = {key: replace(skill, reach=("ground",)) for key, skill in usual.skills.items()}
    content = replace(usual, enemies=usual.enemies | {"slug": flying}, skills=skills)
    async with fight(Battle(content, make_setup(content, "slug"), watched=True)) as player:
        menu = player.screen.windows.current
        assert menu.entries[0].refusal and not menu.entry.refusal
