"""Events as sentences, for the screen and for plain text alike."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.views import BattlerView, BattleView
from tui_battle.battle.speech import with_variables
from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.database.model.records import Item, State
from tui_battle.database.phrases import pool_name

_CODE = re.compile(r"\\(?:([A-Za-z]+)(?:\[([^\]]{0,200})\]|<[^>]{0,200}>)?|(.))|%(\d)", re.DOTALL)
_CONTROL = re.compile(f"[\t{CONTROL_CHARACTERS}]")
_WAITS = {".": 0.25, "|": 1.0, "!": math.inf}
_COLOURS = {
    "info": (1, 4, 9, 12, 16, 22, 23), "bad": (2, 10, 18, 25), "good": (3, 11, 24, 28, 29),
    "magic": (5, 13, 26, 27, 30, 31), "gold": (6, 14, 17), "warn": (20, 21), "dim": (7, 8, 15, 19),
}  # fmt: skip
_INKS = {number: ink for ink, numbers in _COLOURS.items() for number in numbers}
"""The theme's nearest ink for each of RPG Maker's text colours."""

_MISSES = {
    "evasion": "evasion", "magic_evasion": "magic_evasion", "no_effect": "action_failure", "parry": "parry",
}  # fmt: skip
_INTERCEPTIONS = {"counter": "counter_attack", "reflection": "magic_reflection", "substitute": "substitute"}
_BUFFS = {1: "buff_add", -1: "debuff_add", 0: "buff_remove"}
_BLOCKS = {"good": "Blocked!", "perfect": "A perfect block!"}
_AFFINITIES = {"weak": " A weak spot!", "resisted": " Resisted."}
ENDINGS = {"victory": "Victory", "defeat": "Defeat", "escape": "Escaped", "abort": "", "timeout": "Time up"}


class Piece(NamedTuple):
    """A stretch of a message in one ink, and the seconds to wait after it."""

    text: str
    ink: str
    wait: float = 0


class Sentence(NamedTuple):
    text: str
    ink: str = "text"


class Narrator:
    """Give `tell` every event of a watched battle in order, so that it uses the names of that moment."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._terms = battle.database.terms
        self._battlers: dict[str, BattlerView] = {}
        self._previous: events.Event | None = None
        self._see(battle.view())

    def tell(self, event: events.Event) -> list[Sentence]:
        """What the log says about it. The text of `Said` is for `read` or `plain`."""
        is_another_stack = isinstance(event, events.StateChanged) and event == self._previous
        if not isinstance(event, events.Shown):
            self._previous = event
        if is_another_stack or _is_wasted(event):
            return []
        return [sentence for sentence in self._sentences(event) if sentence.text.strip()]

    def name(self, key: str) -> str:
        if key in self._battlers:
            return self._battlers[key].name
        return next((hero.name for hero in self._battle.state.members if hero.key == key), "")  # in reserve

    def pool_name(self, pool: str) -> str:
        return pool_name(self._battle.database, pool)

    def plain(self, text: str, *values: object) -> str:
        """The text with `%1`, `%2`... filled in and control codes resolved or dropped."""
        return "".join(piece.text for piece in self.read(text, *values))

    def read(self, text: str, *values: object) -> list[Piece]:
        """As `plain`, but keeping colours and waits."""
        text = _CONTROL.sub("", with_variables(text, self._battle.state.variables))
        pieces, ink, start = [], "text", 0
        for code in _CODE.finditer(text):
            word, argument, sign, place = (part or "" for part in code.groups())
            pieces.append(Piece(text[start : code.start()], ink, _WAITS.get(sign, 0)))
            start = code.end()
            number = int(argument) if argument.isdecimal() else -1
            if place:
                # A plugin's message may have more places than there are values. In speech it is only text.
                filling = dict(enumerate(values, 1)).get(int(place), "" if values else code[0])
                pieces.append(Piece(str(filling), ink))
            elif word.upper() == "C":
                ink = _INKS.get(number, "text")
            else:
                pieces.append(Piece(self._look_up(word.upper() or sign, number), ink))
        pieces.append(Piece(text[start:], ink))
        return [piece for piece in pieces if piece.text or piece.wait]

    def _look_up(self, code: str, number: int) -> str:
        match code:
            case "N":
                actor = next((a for a in self._battle.database.actors.values() if a.number == number), None)
                return (self.name(f"a{actor.id}") or actor.name) if actor else ""
            case "P":
                return self._view.party[number - 1].name if 0 < number <= len(self._view.party) else ""
            case "G":
                return self._terms.word("gold")
        return "\\" if code == "\\" else ""

    def _see(self, view: BattleView) -> None:
        self._view = view
        self._battlers |= {battler.key: battler for battler in (*view.party, *view.troop)}

    def _say(self, message: str, *values: object, ink: str = "text") -> Sentence:
        return Sentence(self.plain(self._terms.message(message), *values), ink)

    def _say_own(self, own: str | None, usual: str, *values: object, ink: str = "text") -> Sentence:
        """Content may have a sentence of its own, or an empty one for silence."""
        return self._say(usual, *values, ink=ink) if own is None else Sentence(self.plain(own, *values), ink)

    def _party_name(self) -> str:
        names = [member.name for member in self._view.party]
        return self._say("party_name", names[0]).text if len(names) > 1 else "".join(names)

    def _sentences(self, event: events.Event) -> Iterator[Sentence]:
        name = self.name(getattr(event, "target", ""))
        match event:
            case events.Shown(view):
                self._see(view)
            case events.BattleStarted(opening):
                yield from self._opening(opening)
            case events.ActionStarted(_, skill, kind="projectile"):
                yield self._say("lands", skill.name, ink="title")
            case events.ActionStarted(user, skill):
                usual = "use_item" if isinstance(skill, Item) else "use_skill"
                yield self._say_own(skill.message, usual, self.name(user), skill.name, ink="title")
            case events.Missed(target, how):
                yield self._say(_MISSES.get(how, f"{side_of(target)}_no_hit"), name, ink="dim")
            case events.Intercepted(by, _, how):
                yield self._say(_INTERCEPTIONS[how], self.name(by), name, ink="gold")
            case events.Damaged():
                *remarks, told = self._damage(event, name)
                yield from (*remarks, self._with_cause(told, event))
            case events.Recovered(target, amount, pool):
                message = f"{side_of(target)}_{'recovery' if pool in ('hp', 'mp') else 'gain'}"
                told = self._say(message, name, self.pool_name(pool), amount, ink="good")
                yield self._with_cause(told, event)
            case events.StateChanged():
                yield from self._state(event, name)
            case events.BuffChanged(_, param, step):
                yield self._say(_BUFFS[step], name, self._terms.word(param), ink="info")
            case events.Fell(target):
                yield self._knockout(name, "on_actor" if side_of(target) == "actor" else "on_enemy", "fell")
            case events.Revived():
                yield self._knockout(name, "on_removal", "revived")
            case events.Fled():
                yield self._say("fled", name)
            case events.Appeared():
                yield self._say("joined", name)
            case events.Transformed(_, old_name):
                yield self._say("transformed", old_name, name, ink="gold")
            case events.Moved(_, position):
                yield self._say(f"moved_{position}", name, ink="info")
            case events.Noted(message, values):
                yield self._say(message, *values)
            case events.NotFollowed(what):
                yield Sentence(f"Not followed: {_CONTROL.sub('', ' '.join(what.split()))}", "warn")
            case events.EscapeTried(success):
                yield self._say("escape_start", self._party_name())
                if not success:
                    yield self._say("escape_failure", ink="warn")
            case events.Decided("victory" | "defeat" as outcome):
                yield self._say(outcome, self._party_name(), ink="accent" if outcome == "victory" else "bad")
            case events.Rewarded():
                yield from self._rewards(event)
            case events.LevelledUp(target, level, skills) if skills or self._grows(target):
                yield self._say("level_up", name, self._terms.word("level"), level, ink="accent")
                yield from (self._say("obtain_skill", skill.name, ink="info") for skill in skills)

    def _opening(self, opening: str) -> Iterator[Sentence]:
        enemies = self._battle.database.enemies
        for kind in dict.fromkeys(foe.kind for foe in self._view.troop if not foe.hidden):
            yield self._say("emerge", enemies[kind].name if kind in enemies else kind)
        if opening in ("party", "partner"):
            yield self._say("preemptive", self._party_name(), ink="good")
        elif opening == "enemy":
            yield self._say("surprise", self._party_name(), ink="warn")

    def _damage(self, event: events.Damaged, name: str) -> Iterator[Sentence]:
        side = side_of(event.target)
        ink = "bad" if side == "actor" else "text"
        if event.critical:
            yield self._say(f"critical_to_{side}", ink="accent")
        if event.block:
            yield Sentence(_BLOCKS[event.block], "good")
        if event.pool == "hp" and not event.amount:
            yield self._say(f"{side}_no_damage", name, ink="dim")
        elif event.pool == "hp" and not event.drained:
            told = self._say(f"{side}_damage", name, event.amount).text
            yield Sentence(told + _AFFINITIES.get(event.affinity, ""), ink)
        else:
            message = f"{side}_{'drain' if event.drained else 'loss'}"
            yield self._say(message, name, self.pool_name(event.pool), event.amount, ink=ink)

    def _with_cause(self, told: Sentence, event: events.Damaged | events.Recovered) -> Sentence:
        """Name the state, equipment or enemy behind a change that no move accounts for."""
        cause = self._trigger_holders.get(id(event.trigger), "")
        if event.trigger and not cause:
            cause = self.name(event.source)  # a rule of the whole rule set, such as spikes
        elif not (cause or event.source) and event.pool == "hp" and event.target in self._battlers:
            way = -1 if isinstance(event, events.Damaged) else 1
            states = (held.state for held in self._battlers[event.target].states)
            cause = ", ".join(state.name for state in states if _regeneration(state) * way > 0)
        named = told.text and cause and not self.name(event.target).startswith(cause)
        return told._replace(text=f"{told.text} ({self.plain(cause)})") if named else told

    @cached_property
    def _trigger_holders(self) -> dict[int, str]:
        """By identity, since two badges may have equal triggers."""
        database = self._battle.database
        holders = (*database.states.values(), *database.equipment.values(), *database.enemies.values())
        return {id(trigger): holder.name for holder in holders for trigger in holder.triggers}

    def _grows(self, key: str) -> bool:
        """A partner with no HP shares the hero's level, which is told once."""
        return all(hero.has_hp for hero in self._battle.state.members if hero.key == key)

    def _state(self, event: events.StateChanged, name: str) -> Iterator[Sentence]:
        state = event.state
        if state.id == self._battle.database.system.knockout_state:
            return  # told as a fall or a revival
        if event.change == "added":
            own = state.on_actor if side_of(event.target) == "actor" else state.on_enemy
            yield self._say_own(own, "state_added", name, state.name, ink="magic")
        elif event.change == "removed":
            yield self._say_own(state.on_removal, "state_removed", name, state.name, ink="dim")
        else:
            yield Sentence(self.plain(state.persists, name, state.name), "dim")

    def _knockout(self, name: str, field: str, usual: str) -> Sentence:
        database = self._battle.database
        own = getattr(database.states.get(database.system.knockout_state), field, None)
        return self._say_own(own, usual, name, ink="good" if usual == "revived" else "warn")

    def _rewards(self, event: events.Rewarded) -> Iterator[Sentence]:
        database = self._battle.database
        if event.exp:
            yield self._say("obtain_exp", event.exp, self._terms.word("exp"), ink="info")
        if event.gold:
            yield self._say("obtain_gold", event.gold, ink="gold")
        for key in event.drops:
            found = database.items.get(key) or database.equipment.get(key)
            yield self._say("obtain_item", found.name if found else key, ink="good")


def _regeneration(state: State) -> float:
    return sum(float(trait.value) for trait in state.traits if trait.kind == "hrg")


def without_codes(text: str) -> str:
    """On one line, for where there is no battle to look anything up in."""
    return " ".join(_CODE.sub(lambda code: code[0] if code[4] else "", text).split())


def side_of(key: str) -> str:
    return "actor" if key.startswith("a") else "enemy"


def _is_wasted(event: events.Event) -> bool:
    """Gear that tops up someone who is full. It can happen on every hit, and is no news."""
    return isinstance(event, events.Recovered) and event.trigger is not None and event.excess == event.amount
