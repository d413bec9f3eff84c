"""Looks up every name of a parsed formula, and turns its statements into one expression."""

from tui_battle.database.formula import vocabulary
from tui_battle.database.formula.parser import MAX_DEPTH, TOO_DEEP, Syntax, parse, unbracketed
from tui_battle.database.formula.scopes import Scopes, Variable
from tui_battle.database.formula.tokens import UnreadableError, number_value, quoted, text_value
from tui_battle.database.formula.tree import (
    UNDEFINED,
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
from tui_battle.database.formula.words import ITEM_KINDS, OBJECTS, Kind, Word

_BOOLEANS = {"true": True, "false": False}
_TESTS = {"!", "<", "<=", ">", ">=", "==", "!=", "===", "!=="}
_SUMMABLE = {Kind.NUMBER, Kind.BOOLEAN, Kind.NOTHING}
_MAX_HINTS = 3
"""Finding the nearest name is slow, so a formula full of faults gets it for the first few alone."""


def check(text: str) -> Checked:
    """Any text gives a tree. One that can't be read is a single `Unfollowed`."""
    try:
        return _Checker().formula(parse(text))
    except UnreadableError as error:
        return Checked(Unfollowed(Kind.NOTHING, str(error), stops=True), (str(error),))


class _Checker:
    def __init__(self) -> None:
        self.scopes = Scopes()
        self.faults: list[str] = []
        self.depth = 0

    def formula(self, block: Syntax) -> Checked:
        self.hoist(block)
        root = self.statement(block)
        return Checked(root, tuple(self.faults), tuple(self.scopes.hoisted))

    def hoist(self, statement: Syntax) -> None:
        for part in statement.parts:
            if statement.form in ("block", "if"):
                self.hoist(part)
            elif statement.form == "declarations" and statement.text == "var":
                self.scopes.hoist(part.text)

    def statement(self, syntax: Syntax) -> Node:
        """Its value is that of the last expression or `if` in it: JavaScript's completion value."""
        if syntax.form == "declarations":
            return _last(*(self.declaration(syntax.text, part) for part in syntax.parts), UNDEFINED)
        if syntax.form != "block":
            return self.node(syntax)
        self.scopes.levels.append({})
        steps = [self.statement(part) for part in syntax.parts]
        self.scopes.levels.pop()
        valued = [index for index, part in enumerate(syntax.parts) if _has_value(part)]
        return _sequence(steps, valued[-1]) if valued else _last(*steps, UNDEFINED)

    def declaration(self, declarer: str, syntax: Syntax) -> Node:
        value = self.node(syntax.parts[0]) if syntax.parts else UNDEFINED
        if declarer != "var":
            return _store(self.scopes.declare(syntax.text, constant=declarer == "const"), value)
        return self.set_local(syntax.text, value) if syntax.parts else UNDEFINED

    def node(self, syntax: Syntax) -> Node:
        if self.depth == MAX_DEPTH:
            raise UnreadableError(TOO_DEEP)
        self.depth += 1
        node = self.expression(unbracketed(syntax))
        self.depth -= 1
        return node

    def expression(self, syntax: Syntax) -> Node:
        form, text, parts = syntax
        match form:
            case "number":
                return Constant(Kind.NUMBER, number_value(text))
            case "text":
                return Constant(Kind.TEXT, text_value(text))
            case "name" if text in _BOOLEANS:
                return Constant(Kind.BOOLEAN, _BOOLEANS[text])
            case "name" | "member":
                return self.reference(syntax, "", ())
            case "index" | "call":
                return self.reference(unbracketed(parts[0]), "[" if form == "index" else "(", parts[1:])
            case "list":
                return ListOf(Kind.LIST, tuple(map(self.node, parts)))
            case "unary" | "binary":
                return _operation(text, *map(self.node, parts))
            case "choice" | "if":
                test, then, otherwise = map(self.statement, parts)
                return Choice(_either(then, otherwise), test, then, otherwise)
            case "comma":
                return _last(*map(self.node, parts))
            case _:
                return self.assignment(syntax)

    def reference(self, named: Syntax, usage: str, arguments: tuple[Syntax, ...]) -> Node:
        """Reads, calls or indexes what is named."""
        name = self.global_name(named)
        if name is not None and (word := vocabulary.find(None, name, usage)):
            return _use(word, None, *map(self.node, arguments))
        if usage == "[":
            return self.item(self.node(named), self.node(arguments[0]))
        if name is not None:
            return self.unknown_word(None, name, usage, stops=bool(usage) or named.form == "name")
        if named.form == "member":
            return self.member(self.node(named.parts[0]), named.text, usage, arguments)
        if named.form == "name" and not usage and (variable := self.scopes.find(named.text)):
            return Local(variable.kind, variable.slot)
        return _last(self.node(named), self.unfollowed("only the vocabulary's functions can be called", True))

    def global_name(self, syntax: Syntax) -> str | None:
        """Such as `turn` or `Math.floor`, unless a local hides it."""
        if syntax.form == "name":
            return None if self.scopes.find(syntax.text) or syntax.text in _BOOLEANS else syntax.text
        if syntax.form == "member" and syntax.parts[0].form == "name":
            family = self.global_name(syntax.parts[0])
            return f"{family}.{syntax.text}" if family in vocabulary.FAMILIES else None
        return None

    def member(self, subject: Node, name: str, usage: str, arguments: tuple[Syntax, ...]) -> Node:
        if _stops(subject):
            return subject
        if word := vocabulary.find(subject.kind, name, usage):
            return _use(word, subject, *map(self.node, arguments))
        unknown = self.unknown_word(
            subject.kind, name, usage, stops=bool(usage) or subject.kind is Kind.NOTHING
        )
        if not usage and vocabulary.find(subject.kind, name, "("):
            # JavaScript gives the function itself, which is true and no number.
            return _last(subject, unknown, Constant(Kind.TEXT, "function"))
        return _last(subject, unknown)

    def item(self, subject: Node, index: Node) -> Node:
        if isinstance(index, Constant) and isinstance(index.value, str) and index.value.isidentifier():
            return self.member(subject, index.value, "", ())
        if _stops(subject):
            return subject
        if word := vocabulary.find(subject.kind, "", "["):
            return Use(ITEM_KINDS.get(subject.kind, Kind.ANY), word, subject, (index,))
        return _last(
            subject, index, self.unfollowed("only a list can be indexed", subject.kind is Kind.NOTHING)
        )

    def assignment(self, syntax: Syntax) -> Node:
        """`=`, `+=` and their like, `++` and `--`."""
        target = syntax.parts[0]
        steps: list[Node] = []
        keys: tuple[Node, ...] = ()
        subject = setter = None
        if target.form == "index" and (name := self.global_name(target.parts[0])):
            setter = vocabulary.find(None, name, "[=")
            keys = (self.kept(self.node(target.parts[1]), steps),) if setter else ()
        elif target.form == "member" and self.global_name(target) is None:
            subject = self.kept(self.node(target.parts[0]), steps)
            setter = vocabulary.find(subject.kind, target.text, "=")

        old: Node = UNDEFINED
        if syntax.text and subject:
            old = self.member(subject, target.text, "", ())
        elif syntax.text:
            getter = setter and vocabulary.find(None, setter.name, "[")
            old = _use(getter, None, *keys) if getter else self.node(target)
        if syntax.form == "assign":
            given = self.node(syntax.parts[1])
            new = self.kept(_operation(syntax.text, old, given) if syntax.text else given, steps)
        else:
            old = self.kept(_operation("+", old), steps)
            new = self.kept(_operation(syntax.text, old, Constant(Kind.NUMBER, 1.0)), steps)

        if setter:
            steps.append(_use(setter, subject, *keys, new))
        elif target.form == "name":
            steps.append(self.set_local(target.text, new))
        else:
            what = quoted(target.text) if target.form == "member" else "that item"
            steps.append(self.unfollowed(f"{what} can't be assigned to", stops=False))
        return _last(*steps, old if syntax.form == "step_after" else new)

    def kept(self, value: Node, steps: list[Node]) -> Node:
        """Adds a step that works the value out once, and returns a way to read it again."""
        slot = self.scopes.spare_slot()
        steps.append(Store(value.kind, slot, value))
        return Local(value.kind, slot)

    def set_local(self, name: str, value: Node) -> Node:
        variable = self.scopes.assigned(name)
        if variable.constant:
            return self.unfollowed(f"{quoted(name)} is a constant", stops=True)
        return _store(variable, value)

    def unknown_word(self, owner: Kind | None, name: str, usage: str, stops: bool) -> Node:
        if spelling := vocabulary.spelling(owner, name):
            return self.unfollowed(f"{quoted(name)} must be written as {quoted(spelling)}", stops)
        what = "function" if usage else "name" if owner is None else "property"
        reason = f"unknown {what} {quoted(name)}"
        locals_in_sight = self.scopes.names() if owner is None else []
        if len(self.faults) < _MAX_HINTS and (nearest := vocabulary.nearest(owner, name, locals_in_sight)):
            reason += f"; did you mean {quoted(nearest)}?"
        return self.unfollowed(reason, stops)

    def unfollowed(self, reason: str, stops: bool) -> Node:
        self.faults.append(reason)
        return Unfollowed(Kind.NOTHING, reason, stops)


def _has_value(statement: Syntax) -> bool:
    if statement.form == "block":
        return any(map(_has_value, statement.parts))
    return statement.form != "declarations"


def _stops(node: Node) -> bool:
    return isinstance(node, Unfollowed) and node.stops


def _sequence(steps: list[Node], kept: int) -> Node:
    value = steps[kept]
    before, after = (
        [step for step in part if step is not UNDEFINED] for part in (steps[:kept], steps[kept + 1 :])
    )
    return Sequence(value.kind, (*before, value, *after), len(before)) if before or after else value


def _last(*steps: Node) -> Node:
    return _sequence(list(steps), len(steps) - 1)


def _store(variable: Variable, value: Node) -> Node:
    variable.store(value.kind)
    return Store(value.kind, variable.slot, value)


def _either(one: Node, other: Node) -> Kind:
    kinds = {one.kind, other.kind}
    if len(kinds) == 2 and Kind.NOTHING in kinds and kinds & OBJECTS:
        kinds.remove(Kind.NOTHING)
    return kinds.pop() if len(kinds) == 1 else Kind.ANY


def _operation(sign: str, *operands: Node) -> Node:
    kind = Kind.NUMBER
    if sign in _TESTS:
        kind = Kind.BOOLEAN
    elif sign in ("&&", "||", "??"):
        kind = _either(*operands)
    elif sign == "+" and len(operands) == 2 and any(operand.kind not in _SUMMABLE for operand in operands):
        kind = Kind.ANY
    return Operation(kind, sign, operands)


def _use(word: Word, subject: Node | None, *arguments: Node) -> Node:
    """As in JavaScript, a missing argument is `undefined` and a spare one is worked out and dropped."""
    wanted = len(arguments) if word.repeats else len(word.parameters)
    given = (*arguments, *[UNDEFINED] * wanted)[:wanted]
    if not given:
        return _last(*arguments, Use(word.result, word, subject, ()))
    return Use(word.result, word, subject, (*given[:-1], _sequence([given[-1], *arguments[wanted:]], 0)))
