from msgspec.structs import replace

from tests.ui.practice import practice
from tui_battle.database.loading import load
from tui_battle.text.rule_sets import guide_to


def told(database):
    return " ".join(guide_to(database).explanation)


def test_the_help_for_time_progress_tells_of_gauges_and_not_of_rounds():
    active = replace(practice(), system=replace(practice().system, battle_system="active"))

    assert "Time runs on" in told(active)
    assert "both sides act" not in told(active)


def test_the_help_tells_of_a_packs_own_rules_only_where_it_has_them():
    for words in ("poise", "joint skill", "Bolder"):
        assert words in told(load("classic"))
        assert words not in told(practice())
