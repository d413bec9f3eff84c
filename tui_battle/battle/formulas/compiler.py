"""Turns a checked formula into a Python function, by way of Python's own syntax tree.

No text from content is ever compiled: only constants, numbered locals and our own names reach the tree.
"""

import ast
import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from tui_battle.battle.formulas import arithmetic, values
from tui_battle.battle.formulas.meanings import MEANINGS, guards
from tui_battle.battle.formulas.meanings.forms import Fixed, OfUser, Pure
from tui_battle.battle.model.state import BattleOverError
from tui_battle.database.formula.tree import (
    Checked,
    Choice,
    Constant,
    ListOf,
    Local,
    Node,
    Operation,
    Sequence,
    Store,
    Unfollowed,
    Use,
)
from tui_battle.database.formula.words import OBJECTS, Kind

_NUMERIC = {Kind.NUMBER, Kind.BOOLEAN}
_NATIVE: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div()}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "/": arithmetic.divide,
    "%": arithmetic.remainder,
    "**": arithmetic.power,
    "&": arithmetic.bitwise(operator.and_),
    "|": arithmetic.bitwise(operator.or_),
    "^": arithmetic.bitwise(operator.xor),
    "<<": arithmetic.bitwise(lambda bits, places: bits << places % 32),
    ">>": arithmetic.bitwise(lambda bits, places: bits >> places % 32),
    ">>>": arithmetic.unsigned_shift,
}
_ORDERINGS = {
    "<": (ast.Lt(), operator.lt),
    "<=": (ast.LtE(), operator.le),
    ">": (ast.Gt(), operator.gt),
    ">=": (ast.GtE(), operator.ge),
}
_EQUALITIES = {"==", "!=", "===", "!=="}

# Whatever JavaScript would throw, such as on reading from a missing battler, Python raises in its own way.
_FUNCTION = """
def formula(a, b, battle):
    try:
        pass
    except BattleOverError:
        raise
    except Exception:
        return failure(battle)
"""


def number_function(formula: Checked) -> Callable[..., float]:
    compiler = _Compiler()
    return compiler.function(compiler.double(formula.root), formula.hoisted, lambda battle: math.nan)


def damage_function(formula: Checked) -> Callable[..., float]:
    """Tells the battle of NaN or an error. A formula that ends with no value is there for its changes."""
    compiler = _Compiler()
    amount = _set("amount", compiler.amount(formula.root))
    is_number = ast.Compare(amount, [ast.Eq()], [_get("amount")])
    result = ast.IfExp(is_number, _get("amount"), compiler.call(guards.no_number, _get("battle")))
    return compiler.function(result, formula.hoisted, guards.no_number)


def truth_function(formula: Checked) -> Callable[..., bool]:
    compiler = _Compiler()
    return compiler.function(compiler.truth(formula.root), formula.hoisted, lambda battle: False)


class _Compiler:
    """A node is read as a `value`, `number`, `double`, `truth` or `text`, converting only if need be."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {
            "__builtins__": {"Exception": Exception, "BattleOverError": BattleOverError}
        }

    def function(
        self, result: ast.expr, hoisted: tuple[int, ...], failure: Callable[..., object]
    ) -> Callable[..., Any]:
        module: Any = ast.parse(_FUNCTION)
        starts = [ast.Expr(_set(_local(slot), ast.Constant(None))) for slot in hoisted]
        module.body[0].body[0].body = [*starts, ast.Return(result)]
        self.namespace["failure"] = failure
        exec(compile(ast.fix_missing_locations(module), "<formula>", "exec"), self.namespace)
        function: Callable[..., Any] = self.namespace.pop("formula")
        return function

    def bound(self, thing: object) -> ast.expr:
        name = f"bound{len(self.namespace)}"
        self.namespace[name] = thing
        return _get(name)

    def call(self, function: Callable[..., object], *arguments: ast.expr) -> ast.expr:
        return ast.Call(self.bound(function), list(arguments), [])

    def value(self, node: Node) -> ast.expr:
        match node:
            case Constant():
                return ast.Constant(node.value)
            case Local():
                return _get(_local(node.slot))
            case Store():
                return _set(_local(node.slot), self.value(node.value))
            case Choice() | Sequence():
                return self.branches(node, self.value)
            case ListOf():
                return self.call(guards.flat_list, _get("battle"), *map(self.value, node.items))
            case Operation():
                return self.operation(node)
            case Use():
                return self.use(node)
            case Unfollowed():
                return self.call(
                    guards.report, _get("battle"), ast.Constant(node.reason), ast.Constant(node.stops)
                )

    def branches(self, node: Choice | Sequence, read: Callable[[Node], ast.expr]) -> ast.expr:
        """Reads the parts that can give the node's value with `read`."""
        if isinstance(node, Choice):
            return ast.IfExp(self.truth(node.test), read(node.then), read(node.otherwise))
        steps = [(read if place == node.kept else self.value)(step) for place, step in enumerate(node.steps)]
        return ast.Subscript(ast.Tuple(steps, ast.Load()), ast.Constant(node.kept), ast.Load())

    def number(self, node: Node) -> ast.expr:
        """A float, or one of the engine's ints or bools."""
        return self.value(node) if node.kind in _NUMERIC else self.double(node)

    def double(self, node: Node) -> ast.expr:
        """A float."""
        if isinstance(node, Constant):
            return ast.Constant(values.to_number(node.value))
        if isinstance(node, Choice | Sequence):
            return self.branches(node, self.double)
        if node.kind not in _NUMERIC:
            return self.call(values.to_number, self.value(node))
        return (
            self.value(node)
            if _is_double(node)
            else ast.BinOp(self.value(node), ast.Mult(), ast.Constant(1.0))
        )

    def amount(self, node: Node) -> ast.expr:
        """A float, which is 0 where the formula is written to have no value."""
        if isinstance(node, Choice | Sequence):
            return self.branches(node, self.amount)
        if node.kind is Kind.NOTHING:
            return self.double(Sequence(Kind.NUMBER, (node, Constant(Kind.NUMBER, 0.0)), 1))
        return self.double(node)

    def truth(self, node: Node) -> ast.expr:
        """A bool."""
        if isinstance(node, Choice | Sequence):
            return self.branches(node, self.truth)
        if isinstance(node, Operation) and node.sign in ("&&", "||"):
            return ast.BoolOp(ast.And() if node.sign == "&&" else ast.Or(), [*map(self.truth, node.operands)])
        return self.truth_of(self.value(node), node.kind)

    def truth_of(self, value: ast.expr, kind: Kind) -> ast.expr:
        if kind is Kind.BOOLEAN:
            return value
        if kind is Kind.NUMBER:
            return ast.Compare(self.call(abs, value), [ast.Gt()], [ast.Constant(0)])
        if kind in OBJECTS:
            return self.call(operator.is_not, value, ast.Constant(None))
        return self.call(values.to_truth, value)

    def text(self, node: Node) -> ast.expr:
        if isinstance(node, Constant):
            return ast.Constant(values.to_text(node.value))
        return self.call(values.to_text, self.value(node))

    def operation(self, node: Operation) -> ast.expr:
        if len(node.operands) == 1:
            return self.unary(node.sign, *node.operands)
        sign, (left, right) = node.sign, node.operands
        if sign in ("&&", "||", "??"):
            return (
                self.truth(node)
                if node.kind is Kind.BOOLEAN and sign != "??"
                else self.logical(sign, left, right)
            )
        if node.kind is Kind.BOOLEAN:
            return (
                self.equality(sign, left, right) if sign in _EQUALITIES else self.ordering(sign, left, right)
            )
        if node.kind is Kind.ANY:
            return self.call(values.add, self.value(left), self.value(right))
        if sign in _NATIVE and (sign != "/" or _is_safe_divisor(right)):
            # One float is enough to keep Python away from its endless integers.
            read_left = self.number if _is_double(right) else self.double
            return ast.BinOp(read_left(left), _NATIVE[sign], self.number(right))
        return self.call(_ARITHMETIC[sign], self.double(left), self.double(right))

    def unary(self, sign: str, operand: Node) -> ast.expr:
        if sign == "!":
            return ast.UnaryOp(ast.Not(), self.truth(operand))
        number = self.double(operand)
        if sign == "~":
            return self.call(arithmetic.invert, number)
        return ast.UnaryOp(ast.USub(), number) if sign == "-" else number

    def logical(self, sign: str, left: Node, right: Node) -> ast.expr:
        # One name serves every such operator, since it is read straight after it is set.
        held = _set("held", self.value(left))
        test = self.call(values.is_nullish, held) if sign == "??" else self.truth_of(held, left.kind)
        if sign == "||":
            return ast.IfExp(test, _get("held"), self.value(right))
        return ast.IfExp(test, self.value(right), _get("held"))

    def ordering(self, sign: str, left: Node, right: Node) -> ast.expr:
        native, test = _ORDERINGS[sign]
        if left.kind in _NUMERIC or right.kind in _NUMERIC:
            return ast.Compare(self.number(left), [native], [self.number(right)])
        return self.call(values.compare, self.bound(test), self.value(left), self.value(right))

    def equality(self, sign: str, left: Node, right: Node) -> ast.expr:
        one, other = self.value(left), self.value(right)
        if left.kind is right.kind and left.kind in (Kind.NUMBER, Kind.BOOLEAN, Kind.TEXT):
            equal: ast.expr = ast.Compare(one, [ast.Eq()], [other])
        else:
            equal = self.call(values.strictly_equal if len(sign) == 3 else values.loosely_equal, one, other)
        return ast.UnaryOp(ast.Not(), equal) if sign[0] == "!" else equal

    def use(self, node: Use) -> ast.expr:
        word, meaning = node.word, MEANINGS[node.word.owner][node.word.key]
        subject = [] if node.subject is None else [self.subject(node.subject, node)]
        kinds = word.parameters * len(node.arguments) if word.repeats else word.parameters
        readers = {
            Kind.NUMBER: self.double,
            Kind.BOOLEAN: self.truth,
            Kind.ID: self.text,
            Kind.ANY: self.value,
        }
        arguments = [readers[kind](argument) for kind, argument in zip(kinds, node.arguments, strict=True)]
        match meaning:
            case str():
                return _path(subject, meaning)
            case Fixed(value):
                return self.bound(value)
            case Pure(function):
                return self.call(function, *subject, *arguments)
            case OfUser(function):
                return self.call(function, _get("a"))
        action = [self.bound(meaning)] if word.changes else []
        return self.call(guards.change if action else meaning, *action, _get("battle"), *subject, *arguments)

    def subject(self, subject: Node, use: Use) -> ast.expr:
        if subject.kind is not Kind.ANY:
            return self.value(subject)
        return self.call(guards.owner_of, _get("battle"), self.value(subject), self.bound(use.word))


def _is_double(node: Node) -> bool:
    if node.kind is not Kind.NUMBER:
        return False
    return isinstance(node, Constant) or (isinstance(node, Operation) and node.sign not in ("&&", "||", "??"))


def _is_safe_divisor(node: Node) -> bool:
    return isinstance(node, Constant) and values.to_number(node.value) != 0


def _local(slot: int) -> str:
    return "ab"[slot] if slot < 2 else f"local{slot}"


def _get(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _set(name: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(name, ast.Store()), value)


def _path(subject: list[ast.expr], path: str) -> ast.expr:
    names = path.split(".")
    start = subject[0] if subject else _get(names.pop(0))
    return reduce(lambda owner, name: ast.Attribute(owner, name, ast.Load()), names, start)
