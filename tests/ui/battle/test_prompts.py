"""Action commands on the battle screen."""

import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import PACK, asked, database, fight
from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.roster import make_setup
from tui_battle.database.model.prompts import Charge, Mash, Reveal, Sequence, Strike, Sweep
from tui_battle.ui.battle.screen import BattleScreen

DUO, RELAY = PACK.with_name("duo"), PACK.with_name("relay")
COMMANDS = [Strike(beats=3), Sweep(), Charge(), Reveal(), Mash(tiers=(0.5,)), Sequence()]


def prompted(seat):
    return seat.until(lambda: seat.screen.conductor.prompting).wait(0.6, step=0.2)


def thumping(command, size=(80, 24), **settings):
    """A seat part of the way through this command."""
    usual = database(DUO)
    timed = replace(usual, skills=usual.skills | {"thump": replace(usual.skills["thump"], command=command)})
    battle = Battle(timed, make_setup(timed, "ogre"), watched=True)
    return prompted(asked(Seat(BattleScreen(battle), size, speed="instant", **settings)).press("2", "1", "1"))


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: type(command).__name__)
def test_each_command_looks_the_same(command, looks_the_same):
    looks_the_same(thumping(command))


@pytest.mark.parametrize("pack", [DUO, RELAY], ids=["duo", "relay"])
def test_a_block_looks_the_same(pack, looks_the_same):
    seat = fight("ogre", pack)
    while not seat.screen.conductor.prompting:
        seat.press("2", "1", "1") if seat.screen.conductor.desk.window else seat.wait(0.1, step=0.1)
    looks_the_same(prompted(seat))


def test_a_verdict_on_a_larger_terminal_looks_the_same(looks_the_same):
    looks_the_same(thumping(Strike(), (120, 36)).press("space").wait(0.1))


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 36), (200, 55)])
def test_a_prompt_hides_neither_the_stage_nor_the_partys_health(size):
    screen = thumping(Strike(), size).screen
    prompt = screen.panels.prompt.box
    assert prompt.area and not prompt.overlaps(screen.conductor.battlefield.box)
    assert not prompt.overlaps(screen.panels.status.inner)


def test_a_prompt_is_drawn_in_ascii_when_asked():
    seat = thumping(Charge(), ascii=True, colours="none")
    assert "SPACE" in seat.text and seat.text.isascii()


def test_a_prompt_does_not_begin_until_the_last_decision_is_saved():
    seat = fight("ogre", DUO)
    conductor = seat.screen.conductor
    conductor.is_saving = lambda: True
    while not isinstance(conductor.battle.request, TimingRequest):
        seat.press("2", "1", "1") if conductor.desk.window else seat.wait(0.1, step=0.1)
    seat.wait(3, step=0.2)
    assert not conductor.prompting and seat.app.frame() == 0
    conductor.is_saving = lambda: False
    assert seat.wait(0.1).screen.conductor.prompting
