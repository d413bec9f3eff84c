"""Forecasts in words, for the board, the inspector and plain text."""

from collections.abc import Iterable, Iterator

from tui_battle.battle.forecast import Forecast, Impact, MoveForecast, Span
from tui_battle.database.model.records import State
from tui_battle.text.narration import Narrator, Sentence, side_of

_AFFINITIES = {"weak": Sentence("weak spot", "accent"), "resisted": Sentence("resisted", "dim")}
_TURNED = {"counter": "countered", "reflection": "reflected", "substitute": "covered by a friend"}


def figure(span: Span) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}-{span.high}"


def _odds(chance: float) -> str:
    """Never 0% or 100%, since it is only given for what may go either way."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def standing_in_words(after: Span, hp_word: str) -> str:
    if not after.high:
        return "knocked out"
    return f"{hp_word} {figure(after)}" + " and perhaps knocked out" * (not after.low)


def in_a_sentence(phrases: Iterable[Sentence]) -> str:
    return ", ".join(phrase.text for phrase in phrases)


def outcome_for(narrator: Narrator, forecast: Forecast, move: MoveForecast, target: str) -> list[Sentence]:
    """What a move does to one battler, and what it costs its user."""
    impact = move.impacts.get(target, Impact())
    return [*effects(narrator, move, impact), *backlash(narrator, forecast, move, target)]


def effects(narrator: Narrator, move: MoveForecast, impact: Impact) -> Iterator[Sentence]:
    damage = move.skill.damage
    harms = damage is not None and damage.kind != "recover" and damage.pool == "hp"
    if impact.damage.high or (harms and impact.hits and not impact.turned):
        hits = f" in {impact.hits} hits" if impact.hits > 1 and impact.is_certain else ""
        yield Sentence(f"{figure(impact.damage)} damage{hits}", "title")
    if impact.turned:
        is_sure = not (impact.damage.high or impact.states)
        yield Sentence(f"{'' if is_sure else 'may be '}{_TURNED[impact.turned]}", "bad")
    elif impact.hit_chance < 1:
        yield Sentence(f"{_odds(impact.hit_chance)} to hit", "warn")
    if impact.affinity:
        yield _AFFINITIES[impact.affinity]
    if impact.healing.high:
        yield Sentence(f"restores {figure(impact.healing)}", "good")
    for pool, (low, high) in impact.pools.items():
        if high > 0:
            yield Sentence(f"takes {figure(Span(max(low, 0), high))} {narrator.pool_name(pool)}", "info")
        elif low:
            yield Sentence(f"gives {figure(Span(-high, -low))} {narrator.pool_name(pool)}", "info")
    if impact.may_knock_out:
        yield Sentence("knocks out", "good") if impact.knocks_out else Sentence("may knock out", "gold")
    if not impact.knocks_out:
        yield from (Sentence(_gained(state, chance), "magic") for state, chance in impact.states.items())


def backlash(narrator: Narrator, forecast: Forecast, move: MoveForecast, target: str) -> Iterator[Sentence]:
    own = move.impacts.get(move.user)
    if own and target != move.user and own.damage.high:
        fall = " and falls" if own.knocks_out else " and may fall" if own.may_knock_out else ""
        yield Sentence(f"{narrator.name(move.user)} takes {figure(own.damage)}{fall}", "bad")
    for later in forecast.moves[forecast.moves.index(move) + 1 :]:
        if later.kind != "reaction":
            break
        if side_of(later.user) != side_of(move.user):
            yield Sentence(f"{'' if later.is_certain else 'may be '}answered with {later.skill.name}", "bad")


def _gained(state: State, chance: float | None) -> str:
    if chance is None:
        return f"maybe {state.name}"
    return state.name if chance == 1 else f"{state.name} {_odds(chance)}"
