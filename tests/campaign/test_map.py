from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.walking import run_at, short_walk, walk
from tui_battle.campaign.run.map import draw_map
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start

HILL = short_walk().tale.acts["hill"]


def paths(steps, lanes):
    for lane in lanes:
        node = steps[0][lane]
        yield from ([node.kind, *rest] for rest in (paths(steps[1:], node.exits) if node.exits else [[]]))


@pytest.mark.parametrize("seed", range(10))
def test_every_path_has_four_fights_and_the_boss_and_no_place_is_cut_off(seed):
    steps = draw_map(HILL, Random(seed))

    for path in paths(steps, range(len(steps[0]))):
        assert (path.count("fight") + path.count("elite"), path[-1]) == (4, "boss")
    for step, following in pairwise(steps):
        roads = [lane for node in step for lane in node.exits]
        assert roads == sorted(roads), "roads cross"
        assert set(roads) == set(range(len(following)))


def test_a_kind_of_place_with_nothing_to_fill_it_is_left_out():
    bare = replace(HILL, elites=(), events=(), supplies=(), stock=())

    assert {node.kind for step in draw_map(bare, Random(1)) for node in step} == {"fight", "camp", "boss"}


@pytest.mark.parametrize("seed", range(10))
def test_no_troop_is_met_twice_while_there_are_others_and_the_late_ones_come_late(seed):
    run = Run.begin(short_walk(), Start(seed))

    troops = [r.setup.troop for r in walk(run, seed) if r.setup and r.setup.can_escape and not run.state.act]
    troops = [troop for troop in troops if troop != "dummy"]

    assert len(set(troops)) == len(troops)
    assert troops == sorted(troops, key=lambda troop: troop in HILL.late)


def test_an_event_with_needs_comes_up_only_once_they_hold():
    def roads(**tally):
        state = run_at().state
        state.path, state.tally = [0], tally
        return [option.label for option in Run(short_walk(), state).request.options]

    assert "Event: A Wish Granted" not in roads()
    assert roads(**{"flag:wished": 1})[0] == "Event: A Wish Granted"


def test_a_road_shows_the_opening_that_its_battle_has():
    shown = set()
    for seed in range(40):
        state = run_at(seed=seed).state
        state.path = [0, 0, 0, 0]
        run = Run(short_walk(), state)
        road = run.request.options[0]
        run.answer(road.answer)
        shown.add((road.detail, run.request.setup.opening))

    assert shown == {("", "normal"), ("Advantage", "party"), ("Ambush", "enemy")}
