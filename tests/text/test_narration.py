import subprocess
import sys

import pytest

from tests.ui.battle.arena import PACK, battle, database
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, Timing, TimingRequest
from tui_battle.database.model.records import State
from tui_battle.database.model.traits import Trigger
from tui_battle.text.narration import Narrator, Piece


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (r"\N[2] and \p[1]", "Pim and Maren"),
        (r"\V[1] \G", "2 G"),
        (r"\N[\V[1]]", "Pim"),
        (r"\I[64]\{big\} \>\c[3]now\!\plugin<x>", "big now"),
        (r"a\\b \P[9]\N[99]", "a\\b "),
        ("100% of %1\x1b", "100% of %1"),
    ],
)
def test_control_codes_are_honoured_or_dropped(text, wanted):
    played = battle()
    played.state.set_variable("1", 2)
    assert Narrator(played).plain(text) == wanted


def test_colours_and_waits_are_kept_for_the_message_window():
    assert Narrator(battle()).read(r"So\|\C[2]hot") == [Piece("So", "text", 1.0), Piece("hot", "bad")]


def test_stacks_that_are_added_together_are_told_once():
    narrator = Narrator(played := battle())
    added = events.StateChanged("apim", State(id="sore", name="Sore"), "added")
    happened = [added, events.Shown(played.view()), added, events.Damaged("apim", 1), added]
    assert [len(narrator.tell(event)) for event in happened] == [1, 0, 0, 1, 1]


@pytest.mark.parametrize(("excess", "is_told"), [(2, True), (3, False)])
def test_gear_that_heals_nothing_is_not_mentioned(excess, is_told):
    healed = events.Recovered("apim", 3, trigger=Trigger(on="hit_dealt", effects=()), excess=excess)
    assert bool(Narrator(battle()).tell(healed)) == is_told


def test_a_name_is_never_read_as_a_code():
    assert Narrator(battle()).plain("%1 and %2", r"%2\G", "Bo") == r"%2\G and Bo"


@pytest.mark.parametrize(
    ("event", "wanted"),
    [
        (events.BattleStarted("enemy"), ["Slug appears!", "Maren's party is caught off guard!"]),
        (events.Damaged("e0", 9, critical=True), ["A telling blow!", "Slug A takes 9 damage."]),
        (events.Damaged("apim", 0, block="good"), ["Blocked!", "Pim is unharmed."]),
        (events.Damaged("apim", 3, "mp", drained=True), ["Pim is drained of 3 MP."]),
        (events.Recovered("apim", 5), ["Pim recovers 5 HP."]),
        (events.Missed("e1", "evasion"), ["Slug B dodges!"]),
        (events.Intercepted("amaren", "apim", "substitute"), ["Maren steps in front of Pim!"]),
        (events.BuffChanged("apim", "def", -1), ["Pim's Defence falls."]),
        (events.Moved("e0", "air"), ["Slug A takes to the air!"]),
        (events.NotFollowed("a\nplugin"), ["Not followed: a plugin"]),
        (events.Rewarded(0, 5, ("tonic",)), ["Found 5 G.", "Found: Tonic."]),
        (events.PhaseEntered("turn"), []),
    ],
)
def test_events_become_sentences(event, wanted):
    assert [sentence.text for sentence in Narrator(battle()).tell(event)] == wanted


def test_a_skill_with_its_own_sentence_uses_it():
    (sentence,) = Narrator(battle()).tell(events.ActionStarted("apim", database().skills["attack"], ()))
    assert sentence.text == "Pim attacks!"


def test_narration_loads_no_textual():
    code = "import sys, tui_battle.text.narration; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def said_by(played, event):
    return [sentence.text for sentence in Narrator(played).tell(event)]


def test_a_tick_of_poison_names_its_cause():
    played = battle("slug", PACK.with_name("relay"))
    narrator, lines = Narrator(played), []
    played.advance()
    played.state.foes[0].add_state("poison")
    while played.turn == 1:
        played.answer(Command("pass"))
        lines += [sentence.text for event in played.advance() for sentence in narrator.tell(event)]
        if isinstance(played.request, TimingRequest):
            played.answer(Timing())
            lines += [sentence.text for event in played.advance() for sentence in narrator.tell(event)]
    assert any(line.startswith("Slug takes") and line.endswith("(Poisoned)") for line in lines)


def test_a_projectile_is_said_to_land():
    played = battle("gunner", PACK.with_name("relay"))
    landing = events.ActionStarted("e0", played.database.skills["nip"], ("aada",), "projectile")
    assert said_by(played, landing) == ["Nip lands!"]


def test_a_new_level_is_told_for_the_hero_and_not_for_each_partner():
    played = battle("slug", PACK.with_name("duo"))
    told = [line for key in ("aada", "abo", "acy") for line in said_by(played, events.LevelledUp(key, 2))]
    assert told == ["Ada reaches Level 2!"]
