import io

import pytest

from tui_battle.battle.protocol.requests import MenuEntry
from tui_battle.plain.dialogue import Dialogue, PlayerLeftError

MENU = [MenuEntry("", "Fire"), MenuEntry("", "Firework"), MenuEntry("", "Ice", refusal="Too dear.")]


def typing(text):
    sink = io.StringIO()
    return Dialogue(io.StringIO(text), sink), sink


@pytest.mark.parametrize(
    ("typed", "place"), [("2", 1), ("\ufeff 2. \r\n", 1), ("FIRE\n", 0), ("work\n", 1), ("0\n", None)]
)
def test_an_entry_is_picked_by_number_or_name(typed, place):
    assert typing(typed)[0].choose("Spells", MENU, can_go_back=True) == place


@pytest.mark.parametrize(
    ("typed", "reply"),
    [("3", "\nToo dear."), ("0", "Type an"), ("-1", "Type an"), ("9" * 9000, "Type an"), ("fir", "Which of")],
    ids=lambda text: text[:9].strip(),
)
def test_a_bad_answer_is_explained_once_and_asked_again(typed, reply):
    dialogue, sink = typing(f"{typed}\n1\n")

    assert dialogue.choose("Spells", MENU) == 0
    assert sink.getvalue().count(reply) == 1


@pytest.mark.parametrize("typed", ["", "quit\n"])
def test_quitting_or_the_end_of_input_leaves(typed):
    with pytest.raises(PlayerLeftError):
        typing(typed)[0].choose("Spells", MENU)


def test_a_long_list_comes_a_page_at_a_time():
    dialogue, sink = typing("\n2000\n")

    assert dialogue.choose("Troops", [MenuEntry("", f"Troop {n}") for n in range(2000)]) == 1999
    assert sink.getvalue().count("Troop ") == 40


def test_escape_codes_never_get_out():
    dialogue, sink = typing("\x1b[A\n1\n")

    dialogue.choose("\x1b[2J", [MenuEntry("", "[b]Imp\x9b")])

    assert sink.getvalue().replace("\n", "").isprintable()
    assert "[b]Imp" in sink.getvalue()
