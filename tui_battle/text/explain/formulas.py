"""Names, numbers and formulas as a player would say them."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from tui_battle.database.formula import formula_fault
from tui_battle.database.formula.parser import Syntax, parse
from tui_battle.database.formula.tokens import number_value, text_value
from tui_battle.database.model.base import PARAMS, Entry, Formula
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import pool_name

PLACES = {
    "ground": "on the ground", "air": "in the air", "ceiling": "on the ceiling",
    "underground": "underground", "away": "out of reach",
}  # fmt: skip

_NAMES = {
    "turn": "the turn", "fill": "the meter", "count": "the command's score", "hit": "the hits so far",
    "damage": "the damage", "team": "the team's power", "allies": "allies standing", "foes": "foes standing",
}  # fmt: skip
_FLAGS = {
    "good": "the command is well timed", "perfect": "the command is perfect", "blocked": "it is blocked",
    "firstStrike": "it is a first strike", "weak": "it hits a weakness",
    "parried": "it is parried",
}  # fmt: skip
_QUALITIES = {
    "isActor": "in the party", "isEnemy": "an enemy", "isAlive": "standing", "isDead": "down",
    "isDying": "in danger", "isGuard": "guarding", "canMove": "free to move", "isFront": "in front",
    "isBack": "at the back",
}  # fmt: skip
_SIGNS = {"*": "×", "&&": "and", "||": "or"}
_COMPARISONS = {
    "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
    "==": "is", "===": "is", "!=": "is not", "!==": "is not",
}  # fmt: skip


class _NoWordsError(Exception):
    """The formula is a program rather than a phrase."""


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def named(table: Mapping[str, Entry], key: str) -> str:
    return table[key].name or spoken(key) if key in table else spoken(key)


def spoken(key: str) -> str:
    return key.replace("_", " ")


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def _whose(who: str) -> str:
    return "its" if who == "it" else f"{who}'s"


def _worded(formula: str, say: Callable[[Syntax], str]) -> str:
    with suppress(_NoWordsError):
        if not formula_fault(formula) and len(statements := parse(formula).parts) == 1:
            return say(statements[0])
    return " ".join(formula.split())


class Wording:
    """Words for one database. `owner` and `other` are what to call a formula's `a` and `b`."""

    def __init__(self, database: Database, owner: str = "the user", other: str = "the target") -> None:
        self.database, self.owner, self.other = database, owner, other

    def pool(self, key: str) -> str:
        return pool_name(self.database, key)

    def state(self, key: str) -> str:
        return named(self.database.states, key)

    def skill(self, key: str) -> str:
        return named(self.database.skills, key)

    def element(self, key: str) -> str:
        return self.database.system.elements.get(key) or spoken(key)

    def formula(self, formula: Formula) -> str:
        """In words where we have them, and otherwise as it is written."""
        return _worded(formula, self._say) if isinstance(formula, str) else f"{formula:.12g}"

    def condition(self, formula: str) -> str:
        """A formula that is only asked whether it holds."""
        return _worded(formula, self._test)

    def amount(self, formula: Formula) -> str:
        """A formula that stands where a number would."""
        words = self.formula(formula)
        return f"({words})" if " " in words else words

    def _say(self, syntax: Syntax) -> str:
        match syntax:
            case ("brackets", _, (inner,)):
                return f"({self._say(inner)})"
            case ("number", literal, _):
                return f"{number_value(literal):.12g}"
            case ("text", literal, _):
                return spoken(text_value(literal))
            case ("name", name, _) if name in _NAMES or name in _FLAGS:
                return _NAMES.get(name) or _FLAGS[name]
            case ("unary", "!", (inner,)):
                words = self._test(inner)
                simple = inner.form in ("name", "call") and " is " in words
                return words.replace(" is ", " is not ", 1) if simple else f"not {words}"
            case ("unary", sign, (inner,)):
                return sign + self._say(inner)
            case ("choice", _, (test, then, otherwise)):
                return f"{self._say(then)} if {self._test(test)}, else {self._say(otherwise)}"
            case ("binary", sign, (left, right)):
                return self._operation(sign, left, right)
            case ("member", name, (subject,)):
                return self._figure(subject, name)
            case ("call", _, (function, *arguments)):
                return self._call(function, arguments)
        raise _NoWordsError

    def _test(self, syntax: Syntax) -> str:
        match syntax:
            case ("call", _, (("member", "stacks", subject), key)):
                return self._call(Syntax("member", "isStateAffected", subject), [key])
        return self._say(syntax)

    def _operation(self, sign: str, left: Syntax, right: Syntax) -> str:
        match left, right:
            case ("call", _, (("member", "hpRate" | "mpRate" | "tpRate", _),)), ("number", share, _) if (
                sign in _COMPARISONS
            ):
                return f"{self._say(left)} {_COMPARISONS[sign]} {percent(number_value(share))}"
            case ("member", "position", (subject,)), ("text", place, _) if text_value(place) in PLACES:
                return f"{self._who(subject)} {_COMPARISONS.get(sign, sign)} {PLACES[text_value(place)]}"
            case ("member", "kind", (subject,)), ("text", kind, _) if sign in _COMPARISONS:
                cast = {**self.database.enemies, **self.database.actors}
                return f"{self._who(subject)} {_COMPARISONS[sign]} {named(cast, text_value(kind))}"
            case ("binary", "%", (("name", "turn", _), ("number", gap, _))), ("number", rest, _) if (
                sign == "==" and gap.isdigit() and rest.isdigit()
            ):
                first = int(rest) or int(gap)
                return f"it is turn {first}, {first + int(gap)}, {first + 2 * int(gap)} and so on"
            case ("name", "damage", _), ("number", "0", _) if sign == ">":
                return "it hurts"
            case ("name", "hit", _), ("number", hits, _) if sign == "<":
                return f"it is one of the first {hits} hits"
            case ("member", "hp", (one,)), ("member", "mhp", (same,)) if sign == "<" and one == same:
                return f"{self._who(one)} is hurt"
            case (
                ("call", _, (("name", "tagged", _), _)),
                ("call", _, (("name", "tagged", _), ("text", tag, _))),
            ) if sign == "||":
                return f"{self._say(left).removesuffix(' move')} or {self.element(text_value(tag))} move"
        if sign in ("&&", "||"):
            return f"{self._test(left)} {_SIGNS[sign]} {self._test(right)}"
        if sign in _COMPARISONS:
            return f"{self._say(left)} {_COMPARISONS[sign]} {self._say(right)}"
        return f"{self._term(left)} {_SIGNS.get(sign, sign)} {self._term(right)}"

    def _term(self, syntax: Syntax) -> str:
        """In a sum, something true or false counts as 1 or 0."""
        words = self._say(syntax)
        if syntax.form in ("name", "call") and " is " in words:
            return f"(1 if {words})"
        return f"({words})" if syntax.form == "call" and syntax.parts[0].text in ("min", "max") else words

    def _part(self, syntax: Syntax) -> str:
        return f"({self._say(syntax)})" if syntax.form == "choice" else self._say(syntax)

    def _who(self, syntax: Syntax) -> str:
        if syntax.form != "name" or syntax.text not in ("a", "b", "target"):
            raise _NoWordsError
        return self.owner if syntax.text == "a" else self.other

    def _figure(self, subject: Syntax, name: str) -> str:
        if name in (*PARAMS, "hp", "mp", "tp", "level"):
            word = self.database.terms.word(name)
        elif name in ("tired", "kind"):
            word = "tiredness" if name == "tired" else name
        else:
            raise _NoWordsError
        who = self._who(subject)
        return word if subject.text == "a" else f"{_whose(who)} {word}"

    def _call(self, function: Syntax, arguments: list[Syntax]) -> str:
        key = ""
        if arguments and arguments[0].form in ("text", "number"):
            key = text_value(arguments[0].text) if arguments[0].form == "text" else arguments[0].text
        match function:
            case ("name", "tagged", _) if key:
                return f"it is {'an' if key[0] in 'aeiou' else 'a'} {self.element(key)} move"
            case ("name", "pool", _) if key:
                return self.pool(key)
            case ("member", "floor" | "ceil" | "round", (("name", "Math", _),)) if arguments:
                way = {"floor": " down", "ceil": " up"}.get(function.text, "")
                return f"{self._part(arguments[0])} rounded{way}"
            case ("member", "min" | "max" as which, (("name", "Math", _),)) if len(arguments) == 2:
                figure, limit = map(self._part, sorted(arguments, key=lambda each: each.form == "number"))
                return f"{figure}, at {'most' if which == 'min' else 'least'} {limit}"
            case ("member", name, (subject,)) if name in _QUALITIES:
                return f"{self._who(subject)} is {_QUALITIES[name]}"
            case ("member", "hpRate" | "mpRate" | "tpRate" as name, (subject,)):
                return f"{self._figure(subject, name[:2])} share"
            case ("member", "hasTag", (subject,)) if key:
                return f"{self._who(subject)} is {spoken(key)}"
            case ("member", "isStateAffected", (subject,)) if key:
                under = "" if self.state(key).endswith(("ed", "ing")) else "under "
                return f"{self._who(subject)} is {under}{self.state(key)}"
            case ("member", "stacks", (subject,)) if key:
                return f"{_whose(self._who(subject))} stacks of {self.state(key)}"
        raise _NoWordsError
