"""Small casts, stated luck, and a short way to play a battle through its interface."""

import json
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, CommandRequest, Target, TargetRequest, TimingRequest
from tui_battle.battle.protocol.timing import failed, passed
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.database.packs import reader
from tui_battle.database.packs.built_in import common_sources
from tui_battle.text.menus import menu_entries
from tui_battle.text.refusals import refusal_in_words

CAST = """
skills.wait = { target = "none" }
classes.hero.stats = { mhp = 100, mmp = 20, atk = 10, agi = 10 }
actors.hero = {}
enemies.foe = { stats = { mhp = 100, atk = 10, agi = 1 }, actions = ["wait"] }
troops.fight.members = ["foe"]
"""


@cache
def pack(*texts, rules="classic"):
    """A hero and a foe who waits, with these pieces of TOML laid over them, through the real reader."""
    tables = {"system": {"rules": rules}}
    for text in (CAST, *texts):
        tables = _merged(tables, tomllib.loads(text))
    with tempfile.TemporaryDirectory() as folder:
        lines = (f"{name} = {_inline(table)}" for name, table in tables.items())
        Path(folder, "pack.toml").write_text("\n".join(lines), encoding="utf-8")
        with patch.object(reader, "common_sources", _without_art):
            return load(folder)


def _without_art(rules):
    """The common art is most of the reading, and no rule looks at it."""
    return list(common_sources(rules))[1:]


def _merged(under, over):
    both = {
        key: _merged(under[key], value) for key, value in over.items() if isinstance(under.get(key), dict)
    }
    return under | over | both


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Fight:
    """A battle that has run to its first question. Every roll is 0.5 unless `roll` says otherwise.

    `party` holds changes to the party's fields, such as its bag. Action commands pass and blocks fail
    unless `timing` or `block` say otherwise: each is a function of the prompt, or None to be asked.
    """

    def __init__(
        self, database, troop="fight", level=1, actors=(), party=None, timing=passed, block=failed, **setup
    ):
        start = make_setup(database, troop, level, actors, **({"roll": 0.5} | setup))
        self.battle = Battle(database, replace(start, party=replace(start.party, **(party or {}))))
        self.timing, self.block = timing, block
        self.told = []
        self._run_on()

    def __getitem__(self, name):
        """A battler by key, or the first of a kind."""
        everyone = (*self.battle.state.members, *self.battle.state.foes)
        return next(battler for battler in everyone if name in (battler.key, battler.kind))

    @property
    def request(self):
        return self.battle.request

    def answer(self, answer):
        self.battle.answer(answer)
        self._run_on()

    def do(self, verb, key="", target=""):
        """Give a command, past the party's menu, at the first target unless one is named."""
        if isinstance(self.request, CommandRequest) and self.request.actor == "" and verb != "escape":
            self.answer(Command("fight"))
        self.answer(Command(verb, key, self[target].key if target else ""))
        if isinstance(self.request, TargetRequest):
            self.answer(Target(self.request.candidates[0]))
        return self

    def menu(self):
        return menu_entries(self.battle)

    def options(self):
        return menu_entries(self.battle, self.request.options)

    def refusal(self, answer):
        return refusal_in_words(self.battle, self.battle.refusal(answer))

    def events(self, kind):
        return [event for event in self.told if isinstance(event, kind)]

    def damage_to(self, name):
        key = self[name].key
        return [hit.amount for hit in self.events(events.Damaged) if hit.target == key and hit.pool == "hp"]

    def moves(self):
        """Each action so far, as its user's key and its skill's id."""
        return [(action.user, action.skill.id) for action in self.events(events.ActionStarted)]

    def phases(self):
        return [event.phase for event in self.events(events.PhaseEntered)]

    def _run_on(self):
        self.told += self.battle.advance()
        while isinstance(request := self.request, TimingRequest):
            hands = self.block if request.defending else self.timing
            if hands is None:
                return
            self.battle.answer(hands(request.prompt))
            self.told += self.battle.advance()
