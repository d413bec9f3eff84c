"""Every built-in troop is laid out at 80x24, with states on everyone, and all of it must be readable."""

from itertools import combinations, cycle
from unittest.mock import patch

import pytest
from rich.cells import cell_len

from tui_battle.battle.forecast import Press
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, CommandRequest, open_entries
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.stage.raster.captions import Captions, cells
from tui_battle.stage.stage import Stage
from tui_battle.text.menus import menu_entries
from tui_battle.ui.battle.board.order_strip import OrderStrip
from tui_battle.ui.battle.board.orders import Order
from tui_battle.ui.battle.board.outlook import Forecaster
from tui_battle.ui.battle.board.rows import Board
from tui_battle.ui.battle.playback.clock import BattleClock
from tui_battle.ui.battle.playback.shown_state import ShownState

STAGE, BOARD, MENU_ENTRY = (80, 15), (54, 4), 21
MOST_HIDDEN = 0.3
"""The share of a sprite's box that another's may cover: boxes have empty corners."""


def planning(database, troop, party, states):
    """At the first hero's menu, with latecomers on the stage. None if it never asks for a command."""
    battle = Battle(database, make_setup(database, troop, actors=party))
    battle.advance()
    if not isinstance(battle.request, CommandRequest):
        return None
    if not battle.request.actor:
        battle.answer(Command("fight"))
        battle.advance()
    for battler in (*battle.state.heroes, *battle.state.foes):
        if battler.hidden:
            battler.appear()
        for _ in range(3):
            battler.add_state(next(states))
    return battle


def shown_with_an_attack(battle):
    database, hero = battle.database, battle.request.actor
    stage = Stage(database.art, battle.layout, "plain", reduced_motion=True)
    stage.resize(*STAGE)
    shown = ShownState(stage, BattleClock(), battle.view(), database.terms)
    shown.shows_intents = True
    shown.choosing, shown.chooser = True, hero
    command = battle.aimed(battle.commands()[0])
    shown.set_outlook(
        Forecaster(battle).outlook(hero, Order(command, battle.skill_for(command)), [], Press())
    )
    shown.show(shown.view)
    return shown


def faults_on_the_stage(shown):
    faults, write = [], Captions.write

    def checked(captions, column, row, text, *style, **bold):
        width, line = len(cells(text)), captions.rows.get(row, {})
        if "…" in text or column < 0 or column + width > captions.columns or not 0 <= row < captions.height:
            faults.append(f"{text!r} is cut short")
        elif any(x in line for x in range(column, column + width)):
            faults.append(f"{text!r} lies over other words")
        return write(captions, column, row, text, *style, **bold)

    with patch.object(Captions, "write", checked):
        shown.stage.draw(100)
    boxes = {each.name: shown.stage.locate(each.key, 100) for each in shown.view.in_play()}
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        across, down = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
        if across > 0 and across * down > MOST_HIDDEN * min(a.width * a.height, b.width * b.height):
            faults.append(f"{one} and {other} hide each other")
    return faults


def faults_below(battle, shown):
    lines = [*Board(battle.database, shown).paint(*BOARD), *OrderStrip(shown).paint(78, 1)]
    texts = ["".join(text for text, _ in line) for line in lines]
    entries = open_entries(menu_entries(battle))
    crowded = [each.label for each in entries if cell_len(f"{each.label} {each.detail}".strip()) > MENU_ENTRY]
    return [f"{text!r} is cut short" for text in (*crowded, *(text for text in texts if "…" in text))]


@pytest.mark.parametrize("tale", ["classic", "duo", "relay"])
def test_nothing_is_cropped_or_overlapping(tale):
    database = load(tale)
    harmless = [key for key, state in database.states.items() if state.restriction == "none"]
    states, parties = cycle(harmless), cycle([kit.party for kit in database.tale.kits.values()] or [()])
    faults = []
    for troop in database.troops:
        if battle := planning(database, troop, next(parties), states):
            shown = shown_with_an_attack(battle)
            faults += [
                f"{troop}: {fault}" for fault in faults_on_the_stage(shown) + faults_below(battle, shown)
            ]

    assert not faults, "\n".join(faults)
