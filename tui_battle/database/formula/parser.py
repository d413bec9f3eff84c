"""Reads the shape of a formula: JavaScript's statements and expressions, less loops and functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from tui_battle.database.formula.tokens import UnreadableError, quoted, tokenise

MAX_DEPTH = 100
TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} deep"

Form: TypeAlias = Literal[
    "number", "text", "name", "list", "brackets", "member", "index", "call", "unary", "binary", "choice",
    "assign", "step_before", "step_after", "comma", "block", "if", "declare", "declarations",
]  # fmt: skip


class Syntax(NamedTuple):
    """A piece of a formula whose names are not yet looked up. `text` is its literal, name or operator."""

    form: Form
    text: str = ""
    parts: tuple["Syntax", ...] = ()


_LOOSEST_FIRST = (
    "|| ??", "&&", "|", "^", "&", "== != === !==", "< <= > >=", "<< >> >>>", "+ -", "* / %", "**",
)  # fmt: skip
_BINDING = {sign: level for level, signs in enumerate(_LOOSEST_FIRST, 1) for sign in signs.split()}
_ASSIGNMENTS = {"=", "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=", ">>>="}
_DECLARERS = {"var", "let", "const"}
_KEYWORDS = {"if", "else", *_DECLARERS}
_LITERALS = {"true", "false", "null"}
_LEFT_OUT = {
    "for", "while", "do", "break", "continue", "switch", "case", "default", "function", "=>", "return", "new",
    "class", "try", "catch", "finally", "throw", "with", "delete", "typeof", "void", "in", "instanceof",
}  # fmt: skip


def parse(text: str) -> Syntax:
    """The formula as one block. Raises `UnreadableError`."""
    return _Parser(text).block(until="")


class _Parser:
    def __init__(self, text: str) -> None:
        self.ahead = tokenise(text)[::-1]
        self.token = self.ahead.pop()
        self.depth = 0

    def take(self) -> str:
        text = self.token.text
        if self.ahead:
            self.token = self.ahead.pop()
        return text

    def skip(self, text: str) -> bool:
        found = self.token.text == text
        if found:
            self.take()
        return found

    def expect(self, text: str) -> None:
        if not self.skip(text):
            raise UnreadableError(f"{self.unexpected()}: expected {quoted(text)}")

    def unexpected(self) -> UnreadableError:
        if self.token.text in _LEFT_OUT:
            return UnreadableError(f"{quoted(self.token.text)} is not part of the formula language")
        return self.token.unexpected()

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth == MAX_DEPTH:
            raise UnreadableError(TOO_DEEP)
        self.depth += 1
        yield
        self.depth -= 1

    def block(self, until: str) -> Syntax:
        statements = []
        while not self.skip(until):
            statements.append(self.statement())
        return Syntax("block", parts=tuple(statements))

    def statement(self) -> Syntax:
        if self.skip(";"):
            return Syntax("block")
        if self.skip("{"):
            with self.nested():
                return self.block(until="}")
        if self.skip("if"):
            with self.nested():
                return self.conditional()
        statement = self.declarations() if self.token.text in _DECLARERS else self.expression()
        if not (self.skip(";") or self.token.text in ("}", "") or self.token.starts_line):
            raise self.unexpected()
        return statement

    def conditional(self) -> Syntax:
        self.expect("(")
        test = self.expression()
        self.expect(")")
        then = self.statement()
        otherwise = self.statement() if self.skip("else") else Syntax("block")
        return Syntax("if", parts=(test, then, otherwise))

    def declarations(self) -> Syntax:
        declarer = self.take()
        declared: list[Syntax] = []
        while not declared or self.skip(","):
            if self.token.text in _LITERALS:
                raise self.unexpected()
            name = self.name()
            if declarer == "const" and self.token.text != "=":
                self.expect("=")
            declared.append(Syntax("declare", name, (self.assignment(),) if self.skip("=") else ()))
        return Syntax("declarations", declarer, tuple(declared))

    def name(self) -> str:
        if self.token.kind != "name" or self.token.text in _KEYWORDS or self.token.text in _LEFT_OUT:
            raise self.unexpected()
        return self.take()

    def expression(self) -> Syntax:
        parts = [self.assignment()]
        while self.skip(","):
            parts.append(self.assignment())
        return parts[0] if len(parts) == 1 else Syntax("comma", parts=tuple(parts))

    def assignment(self) -> Syntax:
        with self.nested():
            left = self.binary(1)
            if self.skip("?"):
                then = self.assignment()
                self.expect(":")
                return Syntax("choice", parts=(left, then, self.assignment()))
            if self.token.text in _ASSIGNMENTS:
                sign = self.take()
                return Syntax("assign", sign[:-1], (_target(left, sign), self.assignment()))
            return left

    def binary(self, loosest: int) -> Syntax:
        left = self.operand()
        while (binding := _BINDING.get(self.token.text, 0)) >= loosest:
            sign = self.take()
            if sign == "**" and left.form == "unary":
                raise UnreadableError(f"a {quoted(left.text)} before '**' needs brackets, as in (-2) ** 2")
            with self.nested():
                right = self.binary(binding if sign == "**" else binding + 1)
            left = Syntax("binary", sign, (left, right))
        return left

    def operand(self) -> Syntax:
        if self.token.text in ("-", "+", "!", "~", "++", "--"):
            sign = self.take()
            with self.nested():
                inner = self.operand()
            if len(sign) == 1:
                return Syntax("unary", sign, (inner,))
            return Syntax("step_before", sign[0], (_target(inner, sign),))
        operand = self.primary()
        while True:
            if self.skip("."):
                if self.token.kind != "name":
                    raise self.unexpected()
                operand = Syntax("member", self.take(), (operand,))
            elif self.skip("["):
                operand = Syntax("index", parts=(operand, self.expression()))
                self.expect("]")
            elif self.skip("("):
                operand = Syntax("call", parts=(operand, *self.items(until=")")))
            elif self.token.text in ("++", "--") and not self.token.starts_line:
                sign = self.take()
                return Syntax("step_after", sign[0], (_target(operand, sign),))
            else:
                return operand

    def primary(self) -> Syntax:
        if self.token.kind == "number" or self.token.kind == "text":
            return Syntax(self.token.kind, self.take())
        if self.skip("("):
            inner = self.expression()
            self.expect(")")
            return Syntax("brackets", parts=(inner,))
        if self.skip("["):
            return Syntax("list", parts=self.items(until="]"))
        return Syntax("name", self.name())

    def items(self, until: str) -> tuple[Syntax, ...]:
        items = []
        while self.token.text != until:
            items.append(self.assignment())
            if not self.skip(","):
                break
        self.expect(until)
        return tuple(items)


def unbracketed(syntax: Syntax) -> Syntax:
    while syntax.form == "brackets":
        syntax = syntax.parts[0]
    return syntax


def _target(syntax: Syntax, sign: str) -> Syntax:
    target = unbracketed(syntax)
    if target.form not in ("name", "member", "index") or (target.form == "name" and target.text in _LITERALS):
        raise UnreadableError(f"{quoted(sign)} needs a variable to change")
    return target
