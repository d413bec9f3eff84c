"""A fork plays as its original would, and never changes it."""

import gc
from functools import cache
from types import FunctionType

import msgspec
import pytest
from msgspec.structs import replace

from tests.battle.casts import duo, relay
from tests.battle.generated import generated_pack
from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.dice import Dice, FixedDice
from tui_battle.battle.model.side import Side
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import Build, Stats
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, CommandRequest, TargetRequest, TimeUp
from tui_battle.battle.protocol.setup import Party
from tui_battle.battle.roster import make_setup
from tui_battle.database.model.base import Record

RULES = ("classic", "duo", "relay")
VARIED = 'skills.attack.damage = { formula = "30", variance = 50 }'
pack_for = cache(generated_pack)


def begun(rules, seed, **options):
    database = pack_for(seed, rules)
    setup = make_setup(database, "fight", seed=seed, max_turns=3, opening="random")
    party = replace(setup.party, bag={"tonic": 2}, progress=99)
    battle = Battle(database, replace(setup, party=party), **options)
    battle.advance()
    return battle


def play_on(battle, seed, each_request=lambda battle: None):
    """All that happens from here: each answer, and the events that follow it."""
    player, story = make_player("random", seed, 0.6), []
    while not battle.over:
        each_request(battle)
        answer = player.decide(battle)
        battle.answer(answer)
        story.append((answer, battle.advance()))
    return story, battle.view(), battle.party_after()


@pytest.mark.parametrize("rules", RULES)
def test_a_fork_at_any_request_plays_as_its_original(rules):
    for seed in range(10):
        battle, forks = begun(rules, seed), []
        story, *ending = play_on(battle, seed, lambda battle: forks.append(battle.fork()))  # noqa: B023

        for at, fork in list(enumerate(forks))[:12]:
            for answer, told in story[at:]:
                fork.answer(answer)
                assert fork.advance() == told, (seed, at)
            assert [fork.view(), fork.party_after()] == ending


@pytest.mark.parametrize("rules", RULES)
def test_playing_forks_never_changes_the_original(rules):
    def look_ahead(battle):
        if len(battle.answers) < 12:
            play_on(battle.fork(reporting=False), 1)
            play_on(battle.fork(dice=Dice.seeded(2)), 2)

    for seed in range(10, 16):
        assert play_on(begun(rules, seed), seed, look_ahead) == play_on(begun(rules, seed), seed), seed


@pytest.mark.parametrize("rules", RULES)
def test_a_fork_with_other_dice_can_be_forked_again_anywhere(rules):
    def compare(fork):
        if len(fork.answers) < 10:
            assert play_on(fork.fork(), 5) == play_on(fork.fork().fork(), 5)
            assert fork.fork().view() == fork.view()

    for seed in range(16, 20):
        play_on(begun(rules, seed, reporting=False).fork(dice=Dice.seeded(77), reporting=True), seed, compare)


@pytest.mark.parametrize("rules", RULES)
def test_a_fork_shares_nothing_that_can_change(rules):
    """So that a field added to a state, a flow or a battler is not forgotten in its `fork`."""

    def compare(battle):
        if isinstance(battle.request, CommandRequest | TargetRequest) and len(battle.answers) < 15:
            ours, theirs = changeable_parts(battle.state), changeable_parts(battle.fork().state)
            assert not [ours[key] for key in ours.keys() & theirs.keys()]

    for seed in range(20, 26):
        play_on(begun(rules, seed, reporting=False), seed, compare)


def changeable_parts(state):
    """By identity. A battler's two tables of `Mapping` type are replaced, never changed."""
    seen = {
        id(getattr(one, name, None)) for one in state.battlers.values() for name in ("resistance", "past_exp")
    }
    found, waiting = {}, [state]
    while waiting:
        thing = waiting.pop()
        shared = (
            isinstance(thing, Record | Party | Build | Stats | Dice | FunctionType | type)
            or thing is state.setup
        )
        if id(thing) not in seen and not shared:
            seen.add(id(thing))
            if isinstance(thing, list | dict | set | Battler | Side | BattleState):
                found[id(thing)] = thing
            if not isinstance(thing, str | frozenset):
                waiting += gc.get_referents(thing)
    return found


def attack(battle):
    for command in (Command("fight"), Command("attack", target="e0")):
        battle.answer(command)
        told = battle.advance()
    return [event.amount for event in told if isinstance(event, events.Damaged)]


def test_a_seed_gives_other_dice_and_the_same_seed_the_same():
    battle = Fight(pack(VARIED), roll=None).battle
    dealt = [attack(battle.fork(dice=Dice.seeded(seed))) for seed in (1, 1, 2, 3, 4)]

    assert dealt[0] == dealt[1] and len({amounts[0] for amounts in dealt}) > 2


def test_dice_of_ones_own_are_told_what_each_draw_is_for():
    asked = []

    class Highest(FixedDice):
        def spread(self, most, purpose):
            asked.append(purpose)
            return most

    battle = Fight(pack(VARIED)).battle

    assert (attack(battle.fork(dice=FixedDice(0))), attack(battle.fork(dice=Highest(0)))) == ([15], [45])
    assert asked == ["variance"]


def test_a_fork_can_be_silent():
    fork = Fight(pack(VARIED)).battle.fork(reporting=False)

    assert attack(fork) == [] and fork.state.foes[0].hp == 69


def test_a_fork_after_the_timer_has_run_out_ends_as_its_original():
    fight = Fight(pack('troops.fight.pages = [{ steps = [{ do = "timer", seconds = 5 }] }]'))
    fight.battle.answer(TimeUp())
    fork = fight.battle.fork()

    assert fork.advance() == fight.battle.advance() and fork.outcome == "abort"


@pytest.mark.parametrize("cast", [duo, relay])
def test_a_move_can_be_played_out_of_turn(cast):
    fight = cast()
    fork = fight.battle.fork()
    told = fork.play_move("ahero", fight["hero"].attack_skill, "e0")

    assert fight["foe"].hp == fight["foe"].stats.mhp
    dealt = [event.amount for event in told if isinstance(event, events.Damaged)]
    assert dealt == fight.do("attack").damage_to("foe")
    assert fork.state.foes[0].hp_lost == sum(dealt)


@pytest.mark.parametrize("rules", RULES)
def test_requests_menus_and_events_encode_as_json(rules):
    def encode(battle):
        assert (
            msgspec.json.decode(msgspec.json.encode(battle.request))["type"] == type(battle.request).__name__
        )
        msgspec.json.encode(battle.menu())

    story, *_ = play_on(begun(rules, 3, watched=True), 3, encode)

    assert all(
        "type" in event for _, told in story for event in msgspec.json.decode(msgspec.json.encode(told))
    )


@pytest.mark.parametrize("rules", RULES)
def test_a_discarded_state_leaves_nothing_for_the_collector(rules):
    state = begun(rules, 3, reporting=False).state.fork(FixedDice(0.5), reporting=False)
    state.flow.play_move(state.heroes[0], state.heroes[0].stats.attack, state.foes[0])
    gc.collect()

    state.discard()
    del state

    assert gc.collect() == 0


@pytest.mark.parametrize("rules", RULES)
def test_a_fork_with_a_watcher_tells_it_the_events_and_makes_no_views(rules):
    heard, player = [], make_player("attack")
    fork = begun(rules, 3, watched=True).fork(watcher=heard.append)

    told = []
    while not fork.over and len(told) < 50:
        fork.answer(player.decide(fork))
        told += fork.advance()

    assert heard and told == heard
