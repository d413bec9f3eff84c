import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.practice import practice
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.database.model import effects
from tui_battle.database.model.records import Equipment, Skill
from tui_battle.database.model.traits import Trait, Trigger
from tui_battle.text.explain import explain
from tui_battle.text.explain.formulas import Wording


def said(entry):
    return [str(fact) for fact in explain(practice(), entry)]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("a.atk * 4 - b.def", "Attack × 4 - the target's Defence"),
        ("good ? 3 : 1", "3 if the command is well timed, else 1"),
        ("a.atk + good", "Attack + (1 if the command is well timed)"),
        ("2 * Math.max(1, a.mat - 3)", "2 × (Magic - 3, at least 1)"),
        ("b.hpRate() <= 0.25", "the target's HP share is at most 25%"),
        ('!b.isStateAffected("singed")', "the target is not Singed"),
        ('tagged("fire") && b.position == "air"', "it is a Fire move and the target is in the air"),
        ('a.stacks("singed") ? 2 : 1', "2 if the user is Singed, else 1"),
        ("var x = 2;\n x * 3", "var x = 2; x * 3"),
        ("a.atk +", "a.atk +"),
        ("9999999 - 1234567", "9999999 - 1234567"),
        (1234567, "1234567"),
    ],
)
def test_a_formula_is_put_in_words_or_else_shown_as_written(formula, words):
    assert Wording(practice()).formula(formula) == words


PIECES = ["a", "b", ".", "atk", "hpRate()", "position", "Math.min", "tagged", "(", ")", "1", '""', '"air"']
PIECES += [",", "!", "==", "+", "?", ":", "good", "Math.floor", "hasTag", "0x1f"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
@settings(derandomize=True, database=None)
def test_any_text_can_be_worded(text):
    assert isinstance(Wording(practice()).formula(text), str)


def test_a_skill_gives_its_cost_damage_and_what_its_state_does():
    assert said(practice().skills["spark"]) == [
        "Cost: 3 MP",
        "Target: one foe",
        "Damage: Attack - the target's Defence; Fire",
        "Effect: The target gets Singed for 3 turns.",
        "Singed: Loses 10% of its HP each turn.",
    ]


def test_an_effect_names_whom_it_reaches_and_when():
    drain = effects.Gain(on="foes", pool="mp", amount=-2, when="b.mp > 4")

    assert said(Skill(target="none", after=(drain,))) == ["Then: Each foe loses 2 MP if its MP is over 4."]


def test_a_badge_gives_its_points_traits_and_triggers():
    badge = Equipment(
        kind="badge",
        points=2,
        traits=(Trait(kind="attack_bonus", value=2, when="a.hp <= 5"), Trait(kind="mcr", value=1)),
        triggers=(Trigger(on="blocked", chance=0.5, once_per="turn", effects=(effects.Hurt(amount=1),)),),
    )

    assert said(badge) == [
        "Points: 2",
        "Attack +2 when HP is at most 5.",
        "On blocking, 50% of the time, once per turn: the attacker takes 1 damage.",
    ]


@pytest.mark.parametrize("pack", BUILT_IN)
def test_every_skill_item_and_piece_of_a_built_in_tale_has_something_to_say(pack):
    database = load(pack)
    tables = (database.skills, database.items, database.equipment)

    assert [key for table in tables for key, entry in table.items() if not explain(database, entry)] == []
    assert all(
        fact.text
        for entry in (*database.states.values(), *database.enemies.values())
        for fact in explain(database, entry)
    )


def test_an_effect_with_no_wording_of_its_own_is_told_by_its_docstring():
    class Hum(effects.BattlerEffect, frozen=True, tag="hum"):
        """Hum a tune. Nobody minds."""

    assert "Effect: Hum a tune." in said(Skill(effects=(Hum(),)))


@pytest.mark.parametrize(
    ("pack", "enemy", "words"),
    [
        ("relay", "clampet", "A flip turns it over, and then it has no defence until it acts."),
        ("duo", "pothole", "After being attacked, if the attacker is Tib: Pothole ends up underground."),
        (
            "classic",
            "mud_snapper",
            "When hit by a Spark or Heavy move: Mud Snapper gets Cracked for 3 turns.",
        ),
    ],
)
def test_a_trigger_is_told_by_its_description_or_else_in_plain_words(pack, enemy, words):
    database = load(pack)
    assert words in map(str, explain(database, database.enemies[enemy]))
