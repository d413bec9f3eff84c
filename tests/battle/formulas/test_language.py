import math
import random
from fractions import Fraction
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.battle.formulas.bench import Bench
from tui_battle.battle.formulas import compiled, holds
from tui_battle.database.formula import formula_fault
from tui_battle.database.formula.vocabulary import WORDS

VALUES = {
    "a.atk * 4 - b.def * 2": 126, "2 + 3 * 4 ** 2 / 8": 8, "2 ** 3 ** 2": 512, "10 - 3 - 2": 5,
    ".5 + 1. + 1e2 + 0x10 + 010": 125.5, "1 / 0": inf, "1 / -b.mp": -inf, "0 / 0": nan, "a.hp / b.mp": inf,
    "-7 % 3": -1, "7 % -3": 1, "7 % 0": nan, "Infinity % 2": nan, "5 % Infinity": 5, "(-7).mod(3)": 2,
    "(-8) ** 0.5": nan, "0 ** -1": inf, "(-10) ** 401": -inf, "1 ** Infinity": nan, "NaN ** 0": 1,
    "a.hp ** a.hp ** a.hp": inf, "9007199254740992 + a.level": 9007199254740992,
    "7.9 | 0": 7, "~~-7.9": -7, "1 << 31": -(2**31), "-1 >>> 28": 15, "-8 >> 1": -4, "6 & 3 ^ 1": 3,
    "Math.round(2.5)": 3, "Math.round(-2.5)": -2, "Math.round(0.49999999999999994)": 0,
    "Math.floor(-0.5)": -1, "Math.ceil(-0.5)": -0.0, "Math.floor(1 / 0)": inf, "Math.sqrt(-1)": nan,
    "Math.log(0)": -inf, "Math.exp(1000)": inf, "Math.max()": -inf, "Math.max(1, NaN, 2)": nan,
    "Math.min(0, -0)": -0.0, "Math.max(-0, 0)": 0, "Math.min(4, '3')": 3, "Math.abs()": nan,
    "Math.abs(-2, 9)": 2, "Math.randomInt(7)": 3, "Math.random()": 0.5, "a.hp.clamp(1, 9)": 9,
    "true + true": 2, "3 > 2 > 1": 0, "1 == true": 1, "1 === true": 0, "'1' == 1": 1, "'1' !== 1": 1,
    "NaN == NaN": 0, "null == undefined": 1, "null == 0": 0, "null + 1": 1, "'10' < '9'": 1, "'10' < 9": 0,
    "a == b": 0, "b === target": 1, "'1' + 2": 12, "'3' * '4'": 12, "'x' * 1": nan, "'' + 1e21 == '1e+21'": 1,
    "'\\x41\\n'.length": 2, "0 || 5": 5, "NaN || 5": 5, "3 || 5": 3, "3 && 5": 5, "NaN && 5": nan, "!NaN": 1,
    "0 ?? 5": 0, "v[1] ?? 5": 5, "NaN ? 1 : 2": 2, "0 ? 1 : 0 ? 2 : 3": 3, "(1, 2)": 2,
    "[4, 5][1]": 5, "[4, 5]['1']": 5, "[4, 5][-1]": nan, "[4, 5].contains(5)": 1, "a['atk']": 35,
    "": nan, "1; 2;;": 2, "1\n2": 2, "1\r\n+ 2": 3, "\ufeff1 /* x */ + 2 // y": 3, "1; {}": 1,
    "1; var x = 2": 1, "Math.abs(x = -2, x++) + x": 1,
    "1; if (0) 2": nan, "if (1) 2; else 3": 2, "if (1) if (0) 2; else 3": 3, "if (0) {1} else if (1) {2}": 2,
    "x = 2; x *= 3; x++ + ++x": 14, "var x = 1, y; y ?? x": 1, "if (0) var x = 1; x || 4": 4,
    "if (0) x = 1; x || 4": nan, "let x = 1; { let x = 2 } x": 1, "damage = damage + 2; damage": 2,
    "if (0) a = b; a.atk": 35, "let who = 0 || b; who.atk": 10, "(1 ? b : a).atk": 10,
    "x = 'xx';" + "x += x;" * 200 + "1": nan,
}  # fmt: skip


@pytest.fixture(scope="module")
def bench():
    return Bench()


@pytest.mark.parametrize("text", VALUES, ids=lambda text: text[:40])
def test_a_formula_has_javascripts_value(bench, text):
    assert formula_fault(text) is None
    assert repr(bench.value(text)) == repr(float(VALUES[text]))


def test_a_condition_has_javascripts_truth(bench):
    for text in ("-1", "'0'", "a", "[]", "$gameTroop.members()[2]", "0 || b.hp", 2.5):
        assert bench.holds(text) is True, text
    for text in ("", "0", "NaN", "''", "null", "v[1]", "$gameTroop.members()[3]", "!nobody", 0):
        assert bench.holds(text) is False, text


def test_a_plain_number_is_a_formula():
    assert compiled(3)(None, None, None) == 3


def test_reading_from_a_missing_battler_is_an_error(bench):
    assert math.isnan(compiled("a.hp || 5")(None, None, bench.battle.state))
    assert not holds("!a.isDead()")(None, None, bench.battle.state)


@pytest.mark.parametrize(
    ("text", "value", "cause"),
    [
        ("cp[1].atk || 5", nan, "'cp'"),
        ("a.rage || 5", 5, "'rage'"),
        ("a.rage.size || 5", nan, "'rage'"),
        ("a.rage() || 5", nan, "'rage'"),
        ("Math.tau || 5", 5, "'Math.tau'"),
        ("a.isGuard ? 1 : 2", 1, "'isGuard()'"),
        ("(a._hp = 7) + a.hp", 107, "'_hp'"),
        ("5 +", nan, "ends too soon"),
        ("x = 5; x.hp", nan, "wrong kind"),
        ("[[1]].length", nan, "can't hold a list"),
        ("a.__class__", nan, "'__class__'"),
    ],
)
def test_what_we_cannot_follow_is_reported_and_acts_as_in_the_bare_engine(text, value, cause):
    bench = Bench()
    assert repr(bench.value(text)) == repr(float(value))
    assert cause in bench.battle.unsupported[0]


def test_an_unknown_name_matters_only_once_it_is_reached():
    bench = Bench()
    assert bench.value("a.hp > 0 ? 5 : plugin()") == 5
    assert not bench.battle.unsupported


@pytest.mark.parametrize(
    ("opener", "closer"), [("(", ")"), ("1*", ""), ("Math.abs(", ")"), ("x=", ""), ("if(1)", ""), ("0||", "")]
)
def test_nesting_up_to_the_limit_runs(bench, opener, closer):
    assert bench.value(opener * 98 + "1" + closer * 98) == 1


def _exactly(sign, x, y):
    """The double nearest to the true result, which is what IEEE 754 asks for."""
    x, y = Fraction(x), Fraction(y)
    results = {"+": x + y, "-": x - y, "*": x * y, "/": x / y, "%": x - y * math.trunc(x / y)}
    try:
        return float(results[sign])
    except OverflowError:
        return inf if results[sign] > 0 else -inf


FINITE = st.floats(allow_nan=False, allow_infinity=False)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(FINITE, st.sampled_from("+-*/%"), FINITE.filter(bool))
def test_arithmetic_is_that_of_doubles(bench, x, sign, y):
    assert bench.value(f"({x!r}) {sign} ({y!r})") == _exactly(sign, x, y)
    assert bench.value(f"x = {x!r}; x {sign}= {y!r}") == _exactly(sign, x, y)
    assert bench.value(f"Math.round({x!r})") == math.floor(Fraction(x) + Fraction(1, 2))


SIGNS = "( ) ( ) [ ] { } ; , . ? : = += ++ + - * / % ** ! && || < === >>> /* // ' \\"
NAMES = "a b x 1 0 .5 1e999 'x' v[1] if else var let const true"
PIECES = [*SIGNS.split(), *NAMES.split(), "\n", "\0", "é", "\ud800", "²"]


def _sentence(dice, depth):
    if depth == 0:
        return dice.choice(["a", "b", "x", "2", "-1", "NaN", "1e308", "'rash'", "$gameParty", "item", "[a]"])
    word, x, y = dice.choice(WORDS), _sentence(dice, depth - 1), _sentence(dice, dice.randrange(depth))
    used = (
        (f"({x})." if word.owner else "") + word.name + {"(": f"({y}, 2)", "[": f"[{y}]"}.get(word.usage, "")
    )
    return dice.choice([used, used, f"({used} += {y})", f"(x = {x})", f"{x} + {y}", f"{x} ? {y} : {used}"])


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_a_number_and_at_worst_a_printable_fault(seed):
    dice, bench = random.Random(seed), Bench()
    for _ in range(400):
        soup = " ".join(dice.choices(PIECES, k=dice.randint(1, 7)))
        for text in (soup, _sentence(dice, dice.randint(1, 3))):
            assert (formula_fault(text) or "").isprintable(), text
            assert type(bench.value(text)) is float, text
            assert type(bench.holds(text)) is bool, text
