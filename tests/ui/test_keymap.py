import pytest
from textual.events import Key

from tui_battle.settings import FIXED_KEYS, REMAPPABLE, is_assignable
from tui_battle.ui.keymap import FIXED, USUAL, KeyMap, key_name


@pytest.mark.parametrize(
    ("key", "character", "name"),
    [
        ("Z", "Z", "z"),
        ("question_mark", "?", "?"),
        ("space", " ", "space"),
        ("enter", "\r", "enter"),
        ("ctrl+C", None, "ctrl+c"),
        ("alt+z", "z", "alt+z"),
        ("left_shift", None, ""),
        ("caps_lock", None, ""),
    ],
)
def test_a_key_has_one_name_whatever_the_terminal_sends(key, character, name):
    assert key_name(Key(key, character)) == name


@pytest.mark.parametrize(
    ("key", "latin"),
    [("я", "z"), ("Ч", "x"), ("ζ", "z"), ("і", "s"), ("ז", "z"), ("ئ", "z"), ("ctrl+с", "ctrl+c")],
)
def test_a_letter_of_another_alphabet_counts_as_the_key_in_its_place(key, latin):
    event = Key(key, None)
    normal = KeyMap({}).normalised(event)

    assert (normal.key, normal.character, normal.time) == (latin, event.character, event.time)


def test_such_a_letter_keeps_a_meaning_that_the_player_gave_it():
    assert KeyMap({"up": ("я",)}).normalised(Key("я", "я")).key == "я"


def test_the_settings_file_protects_every_fixed_key_and_allows_every_usual_one():
    assert set(FIXED) <= set(FIXED_KEYS)
    assert tuple(USUAL) == REMAPPABLE
    assert all(is_assignable(key) for keys in USUAL.values() for key in keys)


def test_arrows_and_enter_outlast_any_remapping():
    keymap = KeyMap({"up": ("w",), "confirm": ()})

    assert [keymap.action(key) for key in ("up", "w", "k", "enter", "z")] == [
        "up",
        "up",
        None,
        "confirm",
        None,
    ]


def test_a_chosen_key_is_taken_from_the_action_that_usually_has_it():
    keymap = KeyMap({"up": ("i",)})

    assert keymap.action("i") == "up"
    assert keymap.label("inspect") == "Tab"


def test_taking_an_actions_only_key_gives_it_yours():
    assert KeyMap({}).rebound("repeat", "p") == {"repeat": ("p",), "pause": ("r",)}
