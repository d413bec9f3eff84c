"""Duo against the state chart that it follows."""

from itertools import pairwise

import pytest

from tests.battle.casts import BITES, FRAIL_FOE, FRAIL_HEROES, duo, knows, page, pass_turn
from tests.battle.flows.duo_chart import ENDINGS, NOT_WITH_ROLES_EXCHANGED, USUAL, WITH_ROLES_EXCHANGED
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.state import BattleOverError
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Command
from tui_battle.battle.roster import make_setup
from tui_battle.battle.rules.duo.base import DuoBase
from tui_battle.database.loading import load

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


def edges_of(exchanged):
    """What a battle of this kind may take."""
    edges = USUAL | {(state, "enemies_defeated") for state in ENDINGS["victory"]}
    edges |= {(state, "player_defeated") for state in ENDINGS["defeat"]}
    return edges - NOT_WITH_ROLES_EXCHANGED | WITH_ROLES_EXCHANGED if exchanged else edges


def taken(phases):
    """The edges of a battle, with the two special ones written as the chart writes them."""
    edges = set(pairwise(phases))
    for at, phase in enumerate(phases[:-1]):
        if phase == "defeat" and phases[at + 1] == phases[at - 2]:
            edges = edges - {("defeat", phases[at + 1])} | {("defeat", "@interrupted")}
    return {("*" if to == "end_training" else start, to) for start, to in edges}


@pytest.mark.parametrize("name", PLAYS)
def test_play_takes_only_the_charts_edges(name):
    fight = PLAYS[name]()

    assert fight.phases()[0] == "start"
    assert (fight.phases()[-1] == "end_battle") == fight.battle.over
    assert taken(fight.phases()) <= edges_of(fight.battle.state.flow.exchanged)


def test_between_them_the_plays_take_every_edge():
    edges = set().union(*(taken(play().phases()) for play in PLAYS.values()))

    assert (USUAL | WITH_ROLES_EXCHANGED) - edges == set()


def test_a_random_player_takes_only_the_charts_edges_in_every_battle_of_the_tale():
    database = load("duo")
    # A game is all script, and is over before the chart's first turn.
    games = {each.fight for event in database.tale.events.values() for each in event.choices if each.game}
    for troop in sorted(database.troops.keys() - games):
        for seed, opening in enumerate(("normal", "party", "partner", "enemy")):
            battle = Battle(database, make_setup(database, troop, seed=seed, opening=opening))
            player, told = make_player("random", seed, accuracy=0.6), battle.advance()
            while not battle.over and battle.turn < 10:
                battle.answer(player.decide(battle))
                told += battle.advance()
            phases = [event.phase for event in told if isinstance(event, events.PhaseEntered)]

            assert taken(phases) <= edges_of(battle.state.flow.exchanged), (troop, seed)


def test_the_states_that_test_for_an_ending_are_those_of_the_table(monkeypatch):
    testing, test = set(), DuoBase._test

    def noting(flow):
        testing.add(flow.battle.phase)
        test(flow)

    monkeypatch.setattr(DuoBase, "_test", noting)
    for play in PLAYS.values():
        play()

    assert testing == ENDINGS["victory"] | ENDINGS["defeat"]


@pytest.mark.parametrize("fallen", [["foe"], ["hero"], ["foe", "hero"]])
def test_each_state_tests_what_the_table_says_and_defeat_first(fallen):
    due = [end for end, name in (("defeat", "hero"), ("victory", "foe")) if name in fallen]
    for state in ENDINGS["victory"] | ENDINGS["defeat"]:
        fight = duo()
        for name in fallen:
            fight[name].gain_hp(-99)
        fight.battle.state.phase = state
        expected = next((end for end in due if state in ENDINGS[end]), None)
        try:
            ending = fight.battle.state.flow._test()
        except BattleOverError as over:
            ending = over.args[0]

        assert ending == expected, state
