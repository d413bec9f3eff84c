"""Screens of a run of the tests' own small tale."""

from msgspec.structs import replace

from tests.campaign.walking import PACK, run_at, short_walk
from tests.ui.kit import play
from tui_battle.campaign.run.state import (
    Camp,
    Fight,
    Fitting,
    GameOver,
    Lesson,
    Meeting,
    Reading,
    Shop,
    Spoils,
)
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.controller import RunController
from tui_battle.ui.run.stop import ShopScreen
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen

LONG = "\n".join(f"Line {number}." for number in range(1, 31))
STOPS = {
    "opening": [Reading("opening", "The Short Walk", "%1 wakes early.")],
    "act": [Reading("act", "The Hill", "It is steeper than it looked.")],
    "story": [Reading("story", "Company", "Cy falls in step.", "any_bird")],
    "lesson": [Lesson("Practice", "Bo props up a dummy.", "any_golem", "dummy")],
    "map": [],
    "reward": [Spoils(("sword", "ada:cleave", "heart_pin"), bounty=5)],
    "wear": [Fitting("sword")],
    "shop": [Shop(("tonic", "sword", "iron_pin", "ada:cleave"))],
    "camp": [Camp(("vigour",))],
    "event": [Meeting("well")],
    "game_over": [GameOver(), Fight("doom", "fight")],
    "ending": [Reading("ending", "The Short Walk", LONG)],
}


def title(first=None):
    return TitleScreen(Library({PACK: short_walk()}), first)


def at_title(first=None, **settings):
    return play(title(first), speed="instant", **settings)


def run_of(*stops, hp=None, **party):
    """A title that goes straight to a saved run, its `run`, with just these stops; with none, to the map."""
    if hp:
        first, *rest = run_at().state.party.members
        party["members"] = (replace(first, hp=hp), *rest)

    async def resume(_):
        with Session(short_walk(), PACK) as session:
            session.begin(Start(1))
            session.run = screen.run
            await RunController(screen.app, session).play()

    screen = title(resume)
    screen.run = run_at(*stops, **party)
    return screen


def stop(kind, **changes):
    screen = run_of(*STOPS[kind], **{"bag": {"tonic": 2, "sword": 1, "heart_pin": 1}, "hp": 30} | changes)
    screen.run.state.count("won", kind == "ending")
    return screen


def at(kind, **changes):
    return play(stop(kind, **changes), speed="instant")


def run_in(player):
    return player.app.screen_stack[1].run


async def leave(player):
    await player.press("p")
    await player.click("Save and go to title")


async def click(player, *texts):
    for text in texts:
        await player.click(text)


async def play_on(player, reached):
    """Take the first choice everywhere, but leave shops."""
    for _ in range(2000):
        if reached():
            return
        if isinstance(player.screen, ShopScreen):
            await player.press("end")
        await player.press("enter")
        if isinstance(player.screen, BattleScreen):
            await player.wait(0.5, 0.5)
    raise AssertionError(f"It never got there:\n{player.text}")
