"""Which plugins a project enables, and whether each may change how battles go."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder
from tui_battle.database.phrases import listed
from tui_battle.database.rpgmaker.javascript.rule_methods import (
    hides_a_method,
    redefined_rules,
    without_comments,
)
from tui_battle.database.rpgmaker.words import one_line

LIST_FILE = "plugins.js"
MOST_RULES_NAMED = 2
TOKEN = re.compile(
    r"""//.*|/\*(?s:.*?)(?:\*/|\Z)"""
    r"""|(?P<token>"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|[!\w$.]+|[\[\]{}:])"""
)
ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")
FALSE = {"false", "!1", "0", "null", "undefined", '""', "''"}
SCRAMBLED_NAME = re.compile(r"_0x[0-9a-f]{3}|\\x[0-7][0-9a-f]\\x[0-7][0-9a-f]\\x[0-7][0-9a-f]")
SCRAMBLED_NAMES_TO_TELL = 10
PACKED = re.compile(
    r"\b(?:eval|Function)\s*\(\s*(?:function\s*\(\s*p\s*,|atob|unescape|decodeURI|LZString|pako|String\.from)"
    r"|\bevalNWBin\b"
)


class Plugin(NamedTuple):
    name: str
    concern: str
    """Why battles may differ with it, to follow its name. Empty if it leaves the rules alone."""


def enabled_names(folder: Folder) -> list[str]:
    """Raises `ContentError` if the list is there but can't be made out."""
    content = folder.read("js", LIST_FILE)
    if not content or not content.strip():
        return []
    try:
        entries = list(_entries(script_text(content)))
    except ValueError:
        raise ContentError.about(
            folder.root / "js" / LIST_FILE, "is damaged: it holds no whole list"
        ) from None
    names = (_unquoted(each.get("name", "")) for each in entries if each.get("status", "false") not in FALSE)
    return list(dict.fromkeys(names))


def examine(folder: Folder, name: str) -> Plugin:
    return Plugin(one_line(name), _concern(folder, name))


def _concern(folder: Folder, name: str) -> str:
    try:
        content = folder.read("js", "plugins", *f"{name}.js".split("/"))
    except ContentError:
        return "can't be read"
    if content is None:
        # Makers divide their lists with empty entries named by a row of dashes.
        return "can't be read: its file is missing" if any(map(str.isalnum, name)) else ""
    text = without_comments(script_text(content))
    if "\0" in text or PACKED.search(text) or len(SCRAMBLED_NAME.findall(text)) >= SCRAMBLED_NAMES_TO_TELL:
        return "can't be read: it is obfuscated"
    rules = redefined_rules(text)
    if not rules and hides_a_method(text):
        return "can't be read: it works out which methods to replace"
    return f"redefines {first_few(rules)}" if rules else ""


def first_few(rules: list[str]) -> str:
    if len(rules) > MOST_RULES_NAMED + 1:
        rules = [*rules[:MOST_RULES_NAMED], f"{len(rules) - MOST_RULES_NAMED} more"]
    return listed(rules)


def script_text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), "replace")


def _entries(text: str) -> Iterator[dict[str, str]]:
    """The plain fields of each object in the list, as written. A formatter may have changed the quoting."""
    tokens = [found["token"] for found in TOKEN.finditer(text) if found["token"]]
    depth, entry = 0, dict[str, str]()
    for place in range(tokens.index("["), len(tokens) - 1 + (tokens[-1] == "]")):
        token = tokens[place]
        depth += (token in "[{") - (token in "]}")
        if depth == 0:
            return
        if token == ":" and depth == 2:
            entry[_unquoted(tokens[place - 1])] = tokens[place + 1]
        elif token == "}" and depth == 1:
            yield entry
            entry = {}
    raise ValueError


def _unquoted(token: str) -> str:
    text = token[1:-1] if token[:1] in "\"'" else token
    text = ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
