import pytest

from tests.ui.battle.arena import asked, battle, fight
from tui_battle.ui.battle.screen import BattleScreen

SPARK = ["enter", "3"]
WINDOWS = {
    "party": [],
    "actor": ["enter"],
    "skills": ["enter", "down", "down", "down"],
    "items": ["enter", "7"],
    "allies": ["enter", "7", "1"],
    "enemies": SPARK,
    "history": [*SPARK, "1", "2", "home", "pageup"],
    "victory": ["enter", "4", "2"],
}
QUESTIONS = {"choice": [], "number": ["2", "4"], "item": ["2", "enter", "enter"]}


@pytest.fixture
def battle_looks_the_same(looks_the_same):
    def compare(keys, troop="slugs", then=1, size=(80, 24), speed="instant", **settings):
        async def script(player):
            await (await asked(player)).press(*keys)
            await player.wait(then, step=0.25)

        looks_the_same(BattleScreen(battle(troop)), script, size, speed=speed, **settings)

    return compare


@pytest.mark.parametrize("window", WINDOWS)
def test_each_window_looks_the_same(window, battle_looks_the_same):
    battle_looks_the_same(WINDOWS[window])


@pytest.mark.parametrize("window", QUESTIONS)
def test_each_question_of_a_script_looks_the_same(window, battle_looks_the_same):
    battle_looks_the_same(QUESTIONS[window], "talker")


def test_scrolling_text_looks_the_same(battle_looks_the_same):
    battle_looks_the_same([*QUESTIONS["item"], "enter", "enter"], "talker", then=3)


def test_an_action_looks_the_same(battle_looks_the_same):
    battle_looks_the_same([*SPARK, "1", "2"], speed="normal")


@pytest.mark.parametrize("size", [(120, 36), (160, 48)], ids=["120x36", "160x48"])
def test_a_larger_terminal_looks_the_same(size, battle_looks_the_same):
    battle_looks_the_same(SPARK, size=size)


@pytest.mark.parametrize("colours", ["256", "16", "none"])
def test_fewer_colours_look_the_same(colours, battle_looks_the_same):
    battle_looks_the_same(SPARK, colours=colours)


@pytest.mark.parametrize("keys", [SPARK, ["p"]], ids=["battle", "modal"])
@pytest.mark.parametrize(("colours", "most"), [("256", 256), ("16", 16), ("none", 0)])
async def test_nothing_is_drawn_that_the_terminal_lacks(colours, most, keys):
    async with fight(ascii=True, colours=colours) as player:
        assert (await player.press(*keys)).text.isascii()
        styles = {segment.style for strip in player.strips for segment in strip if segment.style}
    used = {each for style in styles for each in (style.color, style.bgcolor) if each and not each.is_default}
    assert all(colour.number is not None and colour.number < most for colour in used)
