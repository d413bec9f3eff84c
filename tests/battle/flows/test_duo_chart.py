"""Duo against the state chart that it follows, which is kept outside the project."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from tests.battle.casts import BITES, FRAIL_FOE, FRAIL_HEROES, duo, knows, page, pass_turn
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.state import BattleOverError
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Command
from tui_battle.battle.roster import make_setup
from tui_battle.battle.rules.duo.base import DuoBase
from tui_battle.database.loading import load

CHART_FILE = Path(__file__).parents[4] / "shared/rules/duo-transitions.json"
pytestmark = pytest.mark.skipif(not CHART_FILE.exists(), reason="needs ../shared")

DEMO = 'troops.fight.tags = ["demo"]'
EXCHANGED = 'troops.fight.tags = ["exchanged"]'
QUICK_CHANGE = 'actors.hero.tags = ["quick_change"]'
CANCEL_WHEN_HIT = page("a.hp < 50", '{ do = "cancel_turn" }')
PETRIFY_PAL = page("turn == 1", '{ do = "add_state", on = "actor:pal", state = "stone" }')


def second_thoughts(fight):
    fight.answer(Command("attack"))
    fight.answer(Cancel())
    return fight


def with_state(fight, name, state):
    fight[name].add_state(state)
    return fight


PLAYS = {
    "a plain turn": lambda: duo().do("attack").do("attack"),
    "the player's first strike": lambda: duo(opening="party"),
    "the partner's first strike": lambda: duo(opening="partner"),
    "the enemy's first strike": lambda: duo(opening="enemy"),
    "a sure escape": lambda: duo(party={"switches": ("sure_escape",)}),
    "an escape": lambda: duo().do("escape"),
    "a failed escape": lambda: duo("enemies.foe.escape = 0").do("escape"),
    "a sleeping player": lambda: pass_turn(with_state(duo().do("pass"), "hero", "sleep")),
    "a dazed partner": lambda: with_state(duo(), "pal", "dazed").do("guard"),
    "a partner of stone": lambda: duo(PETRIFY_PAL).do("pass"),
    "a sleeping enemy": lambda: pass_turn(with_state(duo(), "foe", "sleep")),
    "swaps": lambda: duo().do("swap").do("swap").do("swap").do("pass").do("pass"),
    "a move with no target": lambda: duo(knows('target = "user"')).do("skill", "trick"),
    "going back": lambda: second_thoughts(second_thoughts(duo()).do("pass")),
    "changes": lambda: duo().do("partner", "spare").do("partner", "pal"),
    "quick changes": lambda: duo(QUICK_CHANGE).do("partner", "spare").do("pass").do("partner", "pal"),
    "two actions each": lambda: pass_turn(
        duo('classes.hero.traits = [{ kind = "moves" }]').do("attack").do("attack")
    ),
    "a turn cancelled on the player": lambda: duo(CANCEL_WHEN_HIT).do("attack"),
    "a turn cancelled on the partner": lambda: duo(CANCEL_WHEN_HIT).do("pass").do("attack"),
    "a victory": lambda: duo(FRAIL_FOE).do("attack"),
    "a quiet victory": lambda: duo(FRAIL_FOE, 'troops.fight.tags = ["no_celebration"]').do("attack"),
    "a defeat": lambda: pass_turn(duo(BITES, FRAIL_HEROES)),
    "a second wind": lambda: pass_turn(
        duo(BITES, FRAIL_HEROES, 'items.tonic.tags = ["auto_revive"]', party={"bag": {"tonic": 1}})
    ),
    "a lesson": lambda: duo(page("a.hp < 50", '{ do = "end", outcome = "training" }')).do("attack"),
    "a demo of a first strike": lambda: duo(DEMO, opening="party"),
    "a demo of the player": lambda: duo(DEMO).do("attack"),
    "a demo of the partner": lambda: duo(DEMO).do("pass").do("attack"),
    "a demo of an enemy": lambda: pass_turn(duo(DEMO)),
    "exchanged roles": lambda: second_thoughts(second_thoughts(duo(EXCHANGED)).do("attack")).do("attack"),
    "an exchanged partner of stone": lambda: duo(EXCHANGED, PETRIFY_PAL),
}


@pytest.fixture(scope="module")
def chart():
    return json.loads(CHART_FILE.read_text(encoding="utf-8"))


def edges_of(chart, exchanged):
    """What a battle of this kind may take. A redirect's source never runs, so edges lead past it."""
    usable = [edge for edge in chart["edges"] if not edge["unused"] and (exchanged or not edge["exchanged"])]
    redirects = {edge["from"]: edge["to"] for edge in usable if edge["redirect"]}
    edges = {(e["from"], redirects.get(e["to"], e["to"])) for e in usable if not e["redirect"]}
    edges |= {(edge["from"], edge["to"]) for edge in chart["uncharted_edges"]}
    for check in chart["checks"]:
        if check["victory"]:
            edges.add((check["state"], "enemies_defeated"))
        if check["defeat"]:
            edges.add((check["state"], "player_defeated"))
    return edges


def taken(phases):
    """The edges of a battle, with the two special ones written as the chart writes them."""
    edges = set(pairwise(phases))
    for at, phase in enumerate(phases[:-1]):
        if phase == "defeat" and phases[at + 1] == phases[at - 2]:
            edges = edges - {("defeat", phases[at + 1])} | {("defeat", "@interrupted")}
    return {("*" if to == "end_training" else start, to) for start, to in edges}


@pytest.mark.parametrize("name", PLAYS)
def test_play_takes_only_the_charts_edges(chart, name):
    fight = PLAYS[name]()

    assert fight.phases()[0] == chart["initial"]
    assert (fight.phases()[-1] == chart["final"]) == fight.battle.over
    assert taken(fight.phases()) <= edges_of(chart, fight.battle.state.flow.exchanged)


def test_between_them_the_plays_take_every_edge_and_enter_every_state(chart):
    edges = set().union(*(taken(play().phases()) for play in PLAYS.values()))
    charted = [edge for edge in chart["edges"] if not edge["unused"] and not edge["redirect"]]

    assert {(edge["from"], edge["to"]) for edge in charted + chart["uncharted_edges"]} <= edges
    assert {state["id"] for state in chart["states"]} <= {state for edge in edges for state in edge}


def test_a_random_player_takes_only_the_charts_edges_in_every_battle_of_the_tale(chart):
    database = load("duo")
    for troop in database.troops:
        for seed, opening in enumerate(("normal", "party", "partner", "enemy")):
            battle = Battle(database, make_setup(database, troop, seed=seed, opening=opening))
            player, told = make_player("random", seed, accuracy=0.6), battle.advance()
            while not battle.over and battle.turn < 10:
                battle.answer(player.decide(battle))
                told += battle.advance()
            phases = [event.phase for event in told if isinstance(event, events.PhaseEntered)]

            assert taken(phases) <= edges_of(chart, battle.state.flow.exchanged), (troop, seed)


def test_the_states_that_test_for_an_ending_are_those_of_the_table(chart, monkeypatch):
    testing, test = set(), DuoBase._test

    def noting(flow):
        testing.add(flow.battle.phase)
        test(flow)

    monkeypatch.setattr(DuoBase, "_test", noting)
    for play in PLAYS.values():
        play()

    assert testing == {check["state"] for check in chart["checks"]}


@pytest.mark.parametrize("fallen", [["foe"], ["hero"], ["foe", "hero"]])
def test_each_state_tests_what_the_table_says_and_defeat_first(chart, fallen):
    due = [end for end, name in (("defeat", "hero"), ("victory", "foe")) if name in fallen]
    for check in chart["checks"]:
        fight = duo()
        for name in fallen:
            fight[name].gain_hp(-99)
        fight.battle.state.phase = check["state"]
        expected = next((end for end in due if check[end]), None)
        try:
            ending = fight.battle.state.flow._test()
        except BattleOverError as over:
            ending = over.args[0]

        assert ending == expected, check["state"]
