"""From the plays of several forks to what can be said of them all."""

from collections.abc import Iterable, Sequence

from tui_battle.battle.forecast.results import Forecast, Impact, MoveForecast, Span
from tui_battle.battle.forecast.trace import Step, StepKey, Tally, Trace
from tui_battle.battle.model.action import BLANK
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model.records import Skill

_UNTOUCHED = Tally()


def merge(start: BattleState, traces: Sequence[Trace], is_cut_short: bool) -> Forecast:
    """If the search was cut short, it says what was seen, and that none of it is certain."""
    made: dict[tuple[StepKey, Skill], list[tuple[Trace, Step]]] = {}
    for trace in traces:
        for key, step in trace.steps.items():
            if step.skill:
                made.setdefault((key, step.skill), []).append((trace, step))
    for foe in start.troop.alive if is_cut_short else ():  # none of its moves is known to be stopped
        for count, action in enumerate(foe.actions):
            if action is not BLANK:
                made.setdefault(((foe.key, "chosen", count), action.skill), [])
    moves = tuple(
        MoveForecast(
            user=user,
            skill=skill,
            kind=str(kind),
            is_certain=len(plays) == len(traces) and not is_cut_short,
            impacts=_impacts(plays, is_cut_short),
        )
        for ((user, kind, _), skill), plays in made.items()
    )
    first, is_whole = traces[0], not is_cut_short and all(trace.is_whole for trace in traces)
    known = [
        battler
        for battler in start.party.members + start.troop.members
        if is_whole
        and battler.has_hp
        and not first.is_secret(battler)
        and all(trace.state.battlers[battler.key].kind == battler.kind for trace in traces)
    ]
    outcomes = {trace.state.outcome for trace in traces}
    return Forecast(
        moves=moves,
        plays=len(traces),
        hp={battler.key: _hp_after(battler, traces) for battler in known},
        order=first.order or max(map(_actors, traces), key=len),
        order_is_certain=not is_cut_short and all(trace.order == first.order for trace in traces),
        outcome=(first.state.outcome or "") if len(outcomes) == 1 and not is_cut_short else "",
    )


def _actors(trace: Trace) -> tuple[str, ...]:
    return tuple(dict.fromkeys(user for user, kind, _ in trace.steps if kind == "chosen"))


def _impacts(plays: list[tuple[Trace, Step]], is_cut_short: bool) -> dict[str, Impact]:
    touched = dict.fromkeys(key for _, step in plays for key in step.tallies)
    return {key: _impact(key, plays, is_cut_short) for key in touched}


def _impact(key: str, plays: list[tuple[Trace, Step]], is_cut_short: bool) -> Impact:
    first = next(trace for trace, step in plays if key in step.tallies)
    if is_secret := first.is_secret(first.state.battlers[key]):
        # Its figures are those of the hits that land while it stands.
        plays = [play for play in plays if key not in play[0].fallen] or plays
    tallies = [step.tallies.get(key, _UNTOUCHED) for _, step in plays]
    is_down = [
        tally.fell and not is_secret and trace.state.battlers[key].dead
        for tally, (trace, _) in zip(tallies, plays, strict=True)
    ]
    is_one_hit = all(tally.hits == 1 for tally in tallies)
    states = {}
    for state in dict.fromkeys(state for tally in tallies for state in tally.states):
        odds = [tally.states[state] for tally in tallies if state in tally.states]
        is_sure = len(odds) == len(tallies) and not is_cut_short
        states[state] = 1 if is_sure else odds[0] if is_one_hit and odds[0] < 1 else None
    pools = dict.fromkeys(pool for tally in tallies for pool in tally.pools)
    # Too few plays are made to show that a move aimed at random must reach anyone.
    may_pass_by = is_cut_short or any(step.had_a_choice for _, step in plays)
    if may_pass_by:
        tallies = [*tallies, _UNTOUCHED]
    return Impact(
        damage=_damage(tallies, _drawn_hits(step for _, step in plays)),
        healing=_span([tally.healing for tally in tallies]),
        hits=max([tally.hits for tally in tallies]),
        is_certain=all(tally is not _UNTOUCHED for tally in tallies),
        hit_chance=min([tally.hit_chance for tally in tallies]) if is_one_hit else 1,
        affinity=next((tally.affinity for tally in tallies if tally.affinity), ""),
        turned=max([tally.turned for tally in tallies]),
        states=states,
        pools={pool: _span([tally.pools.get(pool, 0) for tally in tallies]) for pool in pools},
        knocks_out=all(is_down) and not may_pass_by,
        may_knock_out=any(is_down),
    )


def _drawn_hits(steps: Iterable[Step]) -> int:
    """The hits of a move aimed at random. All or none may reach a battler, though no play showed it."""
    drawn = [step.tallies.values() for step in steps if step.had_a_choice]
    return max([sum([tally.hits for tally in tallies]) for tallies in drawn], default=0)


def _damage(tallies: list[Tally], drawn: int) -> Span:
    low, high = _span([tally.damage for tally in tallies])
    hits, fatal = max([tally.hits for tally in tallies]), [tally for tally in tallies if tally.fell]
    hits = hits and max(hits, drawn)
    if hits > 1 and (fatal or drawn) and low < high:
        # A run of hits stops at the fall, which may come by an exact blow, or by the biggest at 1 HP.
        biggest = max([tally.biggest_hit for tally in tallies])
        most = min(max([tally.hp_before for tally in tallies]) - 1 + biggest, hits * biggest)
        return Span(min([low, *[tally.hp_before for tally in fatal]]), max(high, most))
    return Span(low, high)


def _span(figures: Sequence[int]) -> Span:
    return Span(min(figures), max(figures))


def _hp_after(battler: Battler, traces: Sequence[Trace]) -> Span:
    """The extremes that were played, widened by any step that went further in some other play.

    That covers mixtures of good and bad luck, of which there are too many to play.
    """
    key = battler.key
    ends = [trace.state.battlers[key].hp for trace in traces]
    low, high = _span(ends)
    if len(traces) == 1:
        return Span(low, high)
    if low < high and any(end and key in trace.fallen for trace, end in zip(traces, ends, strict=True)):
        return Span(0, battler.stats.mhp)  # it may fall and rise again at any point
    steps = {name for trace in traces for name, step in trace.steps.items() if key in step.tallies}
    met = [_met(trace, key, steps) for trace in traces]
    most, least = {}, {}
    for name in steps:
        tallies = [tallies[name] for tallies in met if name in tallies]
        most[name] = max([tally.loss for tally in tallies], default=0)
        # A fall cuts a move short, so it says nothing of how little the move can do.
        least[name] = min([tally.loss for tally in tallies if not tally.fell], default=most[name])
        if drawn := _drawn_hits(trace.steps[name] for trace in traces if name in trace.steps):
            most[name] = max([most[name], *[drawn * tally.biggest_hit for tally in tallies if tally.hits]])
            least[name] = min(least[name], 0)
    lows, highs = [], []
    for trace, end, own in zip(traces, ends, met, strict=True):
        if end == low:
            lows.append(end - sum([most[name] - tally.loss for name, tally in own.items()]))
        if end == high:
            spared = sum([max(tally.loss - least[name], 0) for name, tally in own.items()])
            highs.append((end or -trace.overkill.get(key, 0)) + spared)
    # A fall in every play is the boldest thing to foretell, so there the most hopeful bound is taken.
    bound = min(highs) if high else max(highs)
    return Span(max(*lows, 0), max(min(bound, battler.stats.mhp), high))


def _met(trace: Trace, key: str, steps: Iterable[StepKey]) -> dict[StepKey, Tally]:
    """What these steps did to a battler, leaving out those that it may not have lived to see."""
    met = {}
    for name in steps:
        step = trace.steps.get(name)
        if step and key in step.tallies:
            met[name] = step.tallies[key]
        elif key not in (step.fallen if step else trace.fallen):
            met[name] = _UNTOUCHED
    return met
