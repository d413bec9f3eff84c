"""What every tale needs in order to be worth a tenth run."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from tui_battle.campaign.run.facts import facts_of
from tui_battle.campaign.run.map import destinations, draw_map
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start, locks
from tui_battle.database import loading
from tui_battle.database.model.art import resolve_sprite

load = cache(loading.load)
pytestmark = pytest.mark.parametrize("name", loading.BUILT_IN)


def wander(database, seed):
    """Each fork in the road of a run that picks at random, and the place picked. Nothing is fought."""
    tale, dice = database.tale, Random(seed)
    state = Run.begin(database, Start(seed, kit=dice.choice(list(tale.kits)))).state
    for state.act, act in enumerate(tale.acts.values()):
        state.path = []
        state.map = draw_map(act, state.dice("map"))
        for _ in state.map:
            offered = destinations(tale, act, state, facts_of(state))
            taken = dice.choice(offered)
            state.path.append(taken.lane)
            state.met.append(f"{'event' if taken.node.kind == 'event' else 'troop'}:{taken.subject}")
            yield offered, taken


def test_no_map_offers_two_identical_choices(name):
    for seed in range(30):
        for offered, _ in wander(load(name), seed):
            assert len({(each.node.kind, each.subject) for each in offered}) == len(offered), (seed, offered)


def test_a_fourth_run_still_meets_many_new_troops(name):
    fights = ("fight", "elite", "boss")
    runs = [
        {taken.subject for _, taken in wander(load(name), seed) if taken.node.kind in fights}
        for seed in range(60)
    ]
    old = [len(run & set().union(*runs[at - 3 : at])) / len(run) for at, run in enumerate(runs) if at >= 3]
    assert fmean(old) <= 0.7


def test_each_act_has_three_bosses_and_three_elites(name):
    for act in load(name).tale.acts.values():
        assert (len(set(act.bosses)), len(set(act.elites))) == (3, 3), act.name


def test_three_of_four_kits_and_some_gear_wait_to_be_unlocked(name):
    tale = load(name).tale
    locked = locks(tale, earned=())
    assert (len(tale.kits), len(locked.keys() & tale.kits.keys())) == (4, 3)
    assert locked.keys() & load(name).equipment.keys()


def test_the_ladder_has_ten_rungs_and_normal_has_three_retries(name):
    tale = load(name).tale
    assert (len(set(tale.ladder)), tale.normal.retries, tale.story.retries) == (10, 3, None)


def test_every_enemy_has_drawn_poses(name):
    database = load(name)
    for enemy in database.enemies.values():
        poses = resolve_sprite(database.art.sprites, enemy.sprite).poses
        assert {"windup", "strike", "hurt"} <= poses.keys(), enemy.id
