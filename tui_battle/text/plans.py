"""What a round's forecast says of each fighter, in the few words that a board has room for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui_battle.battle.forecast import Forecast, Impact, MoveForecast, Span
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.action import BLANK
from tui_battle.battle.protocol.views import BattlerView, BattleView
from tui_battle.battle.targeting import FOE_SCOPES
from tui_battle.database.model.records import Skill
from tui_battle.text.forecasts import figure
from tui_battle.text.narration import side_of


class Intent(NamedTuple):
    move: str
    damage: str = ""
    """Over all its hits."""
    aim: str = ""
    is_stopped: bool = False
    is_certain: bool = True
    hits: str = ""
    """Such as `in 2 hits`, if there are several."""

    @property
    def in_words(self) -> str:
        if self.is_stopped:
            return f"{self.move}, which will be stopped"
        aim, damage = self.aim and f"at {self.aim}", self.damage and f"for {self.damage}"
        doubt = "" if self.is_certain else "unless it is stopped"
        return " ".join(filter(None, [self.move, aim, damage, self.hits, doubt]))


class Threat(NamedTuple):
    move: str
    damage: Span
    """From 0 if it may not come, and 0 for a move that does something else."""
    blocked: str
    """What a block leaves of that, where it makes a difference."""
    is_certain: bool


class ShownOrder(NamedTuple):
    skill: Skill
    target: str
    is_given: bool = True
    """False for the one under the cursor."""


def orders_given(battle: Battle) -> dict[str, list[ShownOrder]]:
    """Those that the battle holds for this round, by hero."""
    given: dict[str, list[ShownOrder]] = {}
    for hero in battle.state.heroes:
        for action in hero.actions:
            if action is not BLANK:
                side = hero.side.other if action.skill.target in FOE_SCOPES else hero.side
                target = "".join([each.key for each in side.members if each.place == action.aim])
                given.setdefault(hero.key, []).append(ShownOrder(action.skill, target))
    return given


def short_names(names: Iterable[str]) -> dict[str, str]:
    """One word of each name, with a twin's letter, wherever that still tells them apart."""
    short = {}
    for name in names:
        stem, _, letter = name.rpartition(" ")
        stem, letter = (stem, f" {letter}") if stem and len(letter) == 1 else (name, "")
        short[name] = (stem.split() or [stem])[-1] + letter
    uses = Counter(short.values())
    firsts = Counter(name.partition(" ")[0] for name in short)
    return {
        name: word if uses[word] == 1 else first if firsts[first := name.partition(" ")[0]] == 1 else name
        for name, word in short.items()
    }


def after_round(hp: int, after: Span | None) -> str:
    """Such as `89→51`, `89→44-58` or `89→KO`."""
    if after is None or after == (hp, hp):
        return str(hp)
    return f"{hp}→{figure(after) if after.high else 'KO'}"


def intents(foe: BattlerView, view: BattleView, forecast: Forecast | None) -> Iterator[Intent]:
    names = {each.key: each.name for each in (*view.party, *view.troop) if each.key != foe.key}
    moves = forecast.moves_of(foe.key) if forecast else []
    for planned in foe.intents:
        move = next((move for move in moves if move.skill is planned.skill), None)
        if move:
            moves.remove(move)
            yield _intent(move, names)
        else:
            yield Intent(
                planned.skill.name, aim=names.get(planned.target, ""), is_stopped=forecast is not None
            )


def _intent(move: MoveForecast, names: dict[str, str]) -> Intent:
    aimed = {key: impact for key, impact in move.impacts.items() if impact.hits and key in names}
    hits = max([impact.hits for impact in aimed.values()], default=1)
    if any(map(_is_covered, aimed.values())):
        aimed = {key: impact for key, impact in move.impacts.items() if impact.damage.high and key in names}
    harmed = [impact.damage for key, impact in move.impacts.items() if side_of(key) == "actor"]
    most = max([span.high for span in harmed], default=0)
    if all(impact.is_certain for impact in aimed.values()):
        aim = "all" if len(aimed) > 1 else "".join([names[key] for key in aimed])
        least = min([span.low for span in harmed if span.high], default=0)
    else:
        aim = "anyone" if len(aimed) > 2 else " or ".join([names[key] for key in aimed])
        least = 0
    deals = most or (harmed and move.skill.damage and move.skill.damage.pool == "hp")
    damage = figure(Span(least, most)) if deals else ""
    return Intent(move.skill.name, damage, aim, False, move.is_certain, f"in {hits} hits" * (hits > 1))


def _is_covered(impact: Impact) -> bool:
    return impact.turned == "substitute" and not impact.damage.high


def threats(key: str, forecast: Forecast, blocked: Forecast | None = None) -> Iterator[Threat]:
    """Every move of the other side that may reach this battler."""
    if_blocked = list(blocked.moves) if blocked else []
    for move in forecast.moves:
        impact = move.impacts.get(key)
        if not impact or side_of(move.user) == side_of(key):
            continue
        if _is_covered(impact) or not (impact.hits or impact.damage.high):
            continue
        less = ""
        twins = (each for each in if_blocked if each.user == move.user and each.skill is move.skill)
        if twin := next(twins, None):
            if_blocked.remove(twin)
            if key in twin.impacts and twin.impacts[key].damage != impact.damage:
                less = figure(twin.impacts[key].damage)
        damage = Span(impact.damage.low * move.is_certain, impact.damage.high)
        yield Threat(move.skill.name, damage, less, move.is_certain and impact.is_certain)


def damage_taken(key: str, forecast: Forecast) -> Span:
    """From the party's moves. It is all that can be said of an enemy whose HP is a secret."""
    moves = [move for move in forecast.moves if key in move.impacts and side_of(move.user) == "actor"]
    least = sum([move.impacts[key].damage.low for move in moves if move.is_certain])
    return Span(least, sum([move.impacts[key].damage.high for move in moves]))
