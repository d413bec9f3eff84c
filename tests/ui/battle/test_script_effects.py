"""What a troop's script shows on the screen."""

from msgspec.structs import replace

from tests.ui.battle.arena import database
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.model import effects
from tui_battle.database.model.records import Page
from tui_battle.ui.battle.screen import BattleScreen


def scripted(*steps, when=""):
    troop = replace(database().troops["slugs"], pages=(Page(steps=steps, when=when),))
    content = replace(database(), troops={"slugs": troop})
    return BattleScreen(Battle(content, make_setup(content, "slugs"), watched=True))


async def test_a_message_stops_for_a_key_where_it_says_so():
    async with play(scripted(effects.Say(text=r"Wait for it.\! Boo."), when="turn == 1")) as player:
        while "Wait for it." not in player.text:
            await player.wait(0.5, 0.25)
            if player.screen.windows.current:
                await player.press("enter")
        await player.wait(5, 0.25)
        assert "Boo" not in player.text
        await player.press("enter")
        await player.wait(1, 0.25)
        assert "Wait for it. Boo." in player.text


async def test_an_animation_and_a_fade_are_played(monkeypatch):
    screen, played = scripted(effects.Fade(), effects.Animate(on="enemy:0", animation="fire")), []
    monkeypatch.setattr(
        screen.controller.stage, "fade", lambda now, strength, *_: played.append(strength > 0)
    )
    monkeypatch.setattr(screen.controller.stage, "animate", lambda *call: played.append(call[:2]))
    async with play(screen) as player:
        await player.until(lambda: screen.windows.current, step=0.4)
    assert played[-2:] == [True, ("fire", ["e0"])]
