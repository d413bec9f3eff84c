"""JavaScript without its layout: the same text, whichever formatter has been over it."""

import re
from collections.abc import Iterator

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\(?s:.))*+`?"""
_CODE_THEN_COMMENT = re.compile(
    rf"""((?:[^"'`/\\]++|{_STRING}|\\.?|/(?![/*]))*+)(?://[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))?"""
)
_TOKEN = re.compile(rf"[0-9]++\.[0-9]++|[\w$]++|{_STRING}|=>|[=!]==?|[-+*/<>]=|\+\+|--|&&|\|\||\S")
_OPENING, _CLOSING = {"(", "[", "{"}, {")", "]", "}"}
_SYNONYMS = {"let": "var", "const": "var"}
_BINDING = {
    token: strength
    for strength, tokens in enumerate(
        (
            ", ; return", "= += -= *= /= => ? :", "||", "&&", "|", "^", "&", "== != === !==",
            "< > <= >= in instanceof", "+ -", "* / %", "! typeof new", ".",
        )
    )
    for token in tokens.split()
}  # fmt: skip
"""How tightly each operator holds what is beside it."""
_TIGHTEST = _BINDING["."]


def bare_code(source: str) -> str:
    """Without any comment, even one that touches the code before it."""
    return " ".join(_CODE_THEN_COMMENT.findall(source))


def plain_form(code: str, start: int, end: int) -> str:
    """Of the function or object that begins at `start`, up to its last brace."""
    tokens = _without_idle_brackets([*_tokens(code, start, end), ";"])
    text = " ".join(token for token in tokens if token != ";")
    return re.sub(r", (?=[)\]}])", "", text)


def _tokens(code: str, start: int, end: int) -> Iterator[str]:
    depth = 0
    for found in _TOKEN.finditer(code, start, end):
        token = found[0]
        if token[0] in "'`":
            token = f'"{token[1:-1]}"'
        elif token[0].isdigit() and "." in token:
            token = token.rstrip("0").rstrip(".")
        yield _SYNONYMS.get(token, token)
        if token in _OPENING:
            depth += 1
        elif token in _CLOSING and (depth := depth - 1) <= 0 and token == "}":
            return


def _without_idle_brackets(tokens: list[str]) -> Iterator[str]:
    """Those that change no order of working go: `(a * b) / c` loses them, and `a * (b + c)` does not."""
    opened: list[tuple[int, int]] = []
    loosest = _TIGHTEST
    for at, token in enumerate(tokens):
        if token in _BINDING:
            loosest = min(loosest, _BINDING[token])
        elif token in _OPENING:
            opened.append((at, loosest))
            loosest = _TIGHTEST
        elif token in _CLOSING and opened:
            first, outside = opened.pop()
            if token == ")" and _are_idle(tokens[first - 1], loosest, tokens[at + 1]):
                tokens[first] = tokens[at] = ""
                outside = min(outside, loosest)
            loosest = outside
    return filter(None, tokens)


def _are_idle(before: str, inside: int, after: str) -> bool:
    if before not in _BINDING and before not in _OPENING:  # a call, an `if` or a function's parameters
        return False
    left = _BINDING.get(before, 0)
    right = _TIGHTEST if after in ("(", "[") else _BINDING.get(after, 0)
    if inside == _BINDING["?"]:  # these group from the right
        return left <= inside and (right < inside or after == ":")
    return left < inside >= right
