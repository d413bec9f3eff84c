"""Splits a formula into JavaScript's tokens."""

import re
from typing import Literal, NamedTuple

MAX_LENGTH = 4000


class UnreadableError(Exception):
    """The text is not a formula at all, so no part of it runs."""


class Token(NamedTuple):
    """A word, literal or sign. A `text` token keeps its quotes, so it never equals a sign."""

    kind: Literal["number", "text", "name", "sign", "end"]
    text: str
    start: int
    starts_line: bool

    def unexpected(self) -> UnreadableError:
        if self.kind == "end":
            return UnreadableError("the formula ends too soon")
        return UnreadableError(f"unexpected {quoted(self.text)} at character {self.start + 1}")


_TOKEN = re.compile(
    r"""
    (?P<gap>(?:[^\S\x1c-\x1f\x85]|\ufeff)+ | //[^\n\r\u2028\u2029]* | /\*.*?\*/)
  | (?P<number>0[xX][0-9a-fA-F]+ | 0[bB][01]+ | 0[oO]?[0-7]+(?![0-9])
      | (?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
  | (?P<name>(?:[^\W\d]|\$)[\w$]*)
  | (?P<text>"(?:[^"\\\n\r]|\\\r\n|\\.)*+" | '(?:[^'\\\n\r]|\\\r\n|\\.)*+')
  | (?P<sign>[=!]==? | => | \+\+ | -- | && | \|\| | \?\? | (?:\*\*|>>>|>>|<<|[-+*%&|^<>]|/(?!\*))=?
      | [=!~?:;,.()\[\]{}])
    """,
    re.VERBOSE | re.DOTALL,
)
_LINE_BREAK = re.compile(r"[\n\r\u2028\u2029]")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(\r\n|.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0"}


def quoted(text: str) -> str:
    """A piece of a formula, made short and safe to show in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def tokenise(text: str) -> list[Token]:
    """All the tokens, and then one of kind `end`."""
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"the formula is longer than {MAX_LENGTH:,} characters")
    tokens = []
    start, starts_line = 0, False
    while start < len(text):
        found = _TOKEN.match(text, start)
        if found is None:
            raise _stray(text, start)
        match found.lastgroup:
            case "number" | "text" | "name" | "sign" as kind:
                tokens.append(Token(kind, found[0], start, starts_line))
                starts_line = False
            case _:
                starts_line = starts_line or bool(_LINE_BREAK.search(found[0]))
        start = found.end()
    return [*tokens, Token("end", "", start, starts_line)]


def _stray(text: str, start: int) -> UnreadableError:
    opened = {'"': "text", "'": "text", "/": "comment"}.get(text[start])
    if opened:
        return UnreadableError(f"the {opened} at character {start + 1} is never closed")
    return Token("sign", text[start], start, False).unexpected()


def number_value(literal: str) -> float:
    """The double that a number token stands for. As in JavaScript, `010` is octal."""
    if re.fullmatch("0[0-7]+", literal):
        literal = "0o" + literal
    if literal[:2].lower() not in ("0x", "0b", "0o"):
        return float(literal)
    try:
        return float(int(literal, 0))
    except OverflowError:
        return float("inf")


def text_value(literal: str) -> str:
    """The text between a token's quotes, with its escapes undone."""
    return _ESCAPE.sub(_unescaped, literal[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    code, letter = escape[1] or escape[2], escape[3]
    if code:
        return chr(int(code, 16))
    return "" if _LINE_BREAK.match(letter) else _ESCAPED.get(letter, letter)
