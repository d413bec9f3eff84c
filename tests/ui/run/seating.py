"""Seats at the screens of a run of the tests' own small tale."""

from msgspec.structs import replace

from tests.campaign.walking import PACK, run_at, short_walk
from tests.ui.kit import Seat
from tui_battle.campaign.session import Session
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.journey import Journey
from tui_battle.ui.run.library import Library
from tui_battle.ui.run.title import TitleScreen


def at_title(first=None, size=(80, 24), **settings):
    title = TitleScreen(Library({PACK: short_walk()}), first)
    return Seat(title, size, **{"speed": "instant"} | settings)


def at_stop(*stops, size=(80, 24), settings=None, hp=None, **party):
    """A saved run with just these stops on its agenda; with none, it is on the map."""
    seat, session = at_title(size=size, **settings or {}), Session(short_walk(), PACK)
    session.begin(1)
    if hp:
        first, *rest = session.run.state.party.members
        party["members"] = (replace(first, hp=hp), *rest)
    session.run = seat.run = run_at(*stops, **party)
    Journey(seat.app, session).go_on()
    seat.app.frame()
    return seat


def leave(seat):
    """By the pause menu, which waits for the save to be written."""
    return seat.press("p").click("Save and go to title")


def play_on(seat, reached):
    """Take the first choice everywhere, but leave shops."""
    for _ in range(2000):
        if reached():
            return seat
        if "─ Shop " in seat.text:
            seat.press("end")
        seat.press("enter")
        if isinstance(seat.screen, BattleScreen):
            seat.wait(0.2, 0.2)
    raise AssertionError(f"It never got there:\n{seat.text}")
