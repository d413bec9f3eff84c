import pytest

from tests.ui.battle.arena import asked, fight

SPARK = ["enter", "2", "1"]
WINDOWS = {
    "party": [],
    "actor": ["enter"],
    "skills": ["enter", "2", "down", "down"],
    "items": ["enter", "4"],
    "allies": ["enter", "4", "1"],
    "enemies": SPARK,
    "history": [*SPARK, "1", "3", "pageup"],
    "victory": ["enter", "2", "2", "3"],
}
QUESTIONS = {"choice": [], "number": ["2", "4"], "item": ["2", "enter", "enter"]}


@pytest.mark.parametrize("window", WINDOWS)
def test_each_window_looks_the_same(window, looks_the_same):
    looks_the_same(asked(fight().press(*WINDOWS[window])).wait(1, step=1))


@pytest.mark.parametrize("window", QUESTIONS)
def test_each_question_of_a_script_looks_the_same(window, looks_the_same):
    looks_the_same(fight("talker").press(*QUESTIONS[window]))


def test_scrolling_text_looks_the_same(looks_the_same):
    looks_the_same(fight("talker").press(*QUESTIONS["item"], "enter").wait(3, step=0.25))


def test_an_action_looks_the_same(looks_the_same):
    looks_the_same(fight(speed="normal").press(*SPARK, "1", "3").until("weak spot"))


@pytest.mark.parametrize("size", [(120, 36), (160, 48)], ids=["120x36", "160x48"])
def test_a_larger_terminal_looks_the_same(size, looks_the_same):
    looks_the_same(fight(size=size).press(*SPARK))


@pytest.mark.parametrize("colours", ["256", "16", "none"])
def test_fewer_colours_look_the_same(colours, looks_the_same):
    looks_the_same(fight(colours=colours).press(*SPARK))


def test_ascii_mode_draws_nothing_else(looks_the_same):
    seat = fight(ascii=True, colours="none").press(*SPARK)
    assert seat.text.isascii()
    looks_the_same(seat)


def test_textual_shows_what_the_windows_drew(looks_the_same_in_textual):
    looks_the_same_in_textual(fight().press(*SPARK))
