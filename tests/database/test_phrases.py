from tui_battle.database.model.records import Database
from tui_battle.database.model.system import Pool, System
from tui_battle.database.phrases import cost_in_words, counted, listed, roll_call


def test_only_one_of_a_thing_is_singular():
    said = [counted(1, "turn"), counted("2 to 4", "turn"), counted(1200, "enemy", "enemies")]

    assert said == ["1 turn", "2 to 4 turns", "1,200 enemies"]


def test_a_list_has_its_joint_before_the_last_part():
    assert [listed([]), listed(["ice"]), listed("abc", "or")] == ["", "ice", "a, b or c"]


def test_namesakes_are_counted_together_in_a_roll_call():
    assert roll_call(["Bat", "Rat", "Bat"]) == "Bat x2, Rat"


def test_a_cost_is_told_in_bars_where_its_pool_has_them_and_leaves_out_what_is_free():
    database = Database(system=System(pools={"star": Pool(name="Stars", size=800, unit=100)}))

    assert cost_in_words(database, {"star": 150, "mp": 0, "hp": 3}) == "1.5 Stars, 3 HP"
