import json
import re
from pathlib import Path

import pytest

from tests.database.formula.manual import PAGE, up_to_date_page
from tui_battle.database.formula import formula_fault

PROJECTS = Path(__file__).parents[4] / "shared" / "rpgmaker" / "projects"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a.atk - b.deff", "unknown property 'deff'; did you mean 'def'?"),
        ("a.ATK", "unknown property 'ATK'; did you mean 'atk'?"),
        ("atk * 2", "unknown name 'atk'; did you mean 'a.atk'?"),
        ("Math.flor(2)", "unknown function 'Math.flor'; did you mean 'Math.floor'?"),
        ("math.floor(2)", "unknown name 'math'; did you mean 'Math'?"),
        ("let power = 2; powr", "unknown name 'powr'; did you mean 'power'?"),
        ("{ let qq = 2 } qq", "unknown name 'qq'"),
        ("cp[1].atk", "unknown name 'cp'"),
        ("b.isGuard", "'isGuard' must be written as 'isGuard()'"),
        ("b.hp()", "'hp' must be written as 'hp'"),
        ("v(1)", "'v' must be written as 'v[id]'"),
        ("a.hp = 1", "'hp' can't be assigned to"),
        ("a.hp[0]", "only a list can be indexed"),
        ("a(1)", "only the vocabulary's functions can be called"),
        ("const x = 1; x = 2", "'x' is a constant"),
        ("let x; let x", "'x' is declared twice"),
        ("1 = 2", "'=' needs a variable to change"),
        ("1 +", "the formula ends too soon"),
        ("(1", "the formula ends too soon: expected ')'"),
        ("1 2", "unexpected '2' at character 3"),
        ("a.atk × 2", "unexpected '×' at character 7"),
        ("1 \x1b[2J", "unexpected '\\x1b' at character 3"),
        ("1 + 'x", "the text at character 5 is never closed"),
        ("1 /* x", "the comment at character 3 is never closed"),
        ("-2 ** 2", "a '-' before '**' needs brackets, as in (-2) ** 2"),
        ("while (true) {}", "'while' is not part of the formula language"),
        ("a.states().some(s => s)", "'=>' is not part of the formula language: expected ')'"),
        ("1" * 4001, "the formula is longer than 4,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_names_its_cause(text, fault):
    assert formula_fault(text) == fault


@pytest.mark.parametrize("piece", ["(", "[", "{", "!", "1+", "1**", "x=", "1?1:", "if(1)", "Math.abs("])
def test_deep_nesting_is_refused(piece):
    assert formula_fault(piece * 400 + "1") == "the formula is nested more than 100 deep"


def test_the_manual_lists_the_vocabulary():
    assert PAGE.read_text(encoding="utf-8") == up_to_date_page()


def test_the_manuals_examples_can_be_followed():
    examples = re.search(r"```js\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1].splitlines()
    assert {formula_fault(example) for example in examples} == {None}


@pytest.mark.skipif(not PROJECTS.is_dir(), reason="needs the reference projects")
def test_real_projects_formulas_are_followed_unless_they_need_a_plugin():
    files = [*PROJECTS.rglob("Skills.json"), *PROJECTS.rglob("Items.json")]
    rows = [row for file in files for row in json.loads(file.read_text(encoding="utf-8-sig")) if row]
    assert {formula_fault(str(row["damage"]["formula"])) for row in rows} == {None, "unknown name 'cp'"}
