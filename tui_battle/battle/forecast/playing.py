"""Which forks are played, and how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from tui_battle.battle.forecast.luck import Luck, Question
from tui_battle.battle.forecast.merging import merge
from tui_battle.battle.forecast.results import Forecast
from tui_battle.battle.forecast.trace import RoundOverError, Trace
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import Dice
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Command,
    CommandRequest,
    Order,
    TargetRequest,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.timing import automatic, failed, passed
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import Skill

MOST_PLAYS = 96
"""A search that needs more is cut short, and its forecast promises nothing."""
_MIXTURES = 8
_FEW_QUESTIONS = 3
_MOST_COMBINED = 4
"""With no more turning points than this, they are played in every combination."""
_MOST_ANSWERS = 500
_LAST_POINT, _SHARES_LEFT = 1e-15, (0.2, 0.4, 0.6, 0.8)
_WORST, _BEST = Luck(party=False, troop=True), Luck(party=True, troop=False)


class Press(NamedTuple):
    """Whether the party's action commands pass, and whether its blocks do."""

    attacks: bool = True
    blocks: bool = False
    is_automatic: bool = False
    """Timing is off, and so the dice decide which presses get the higher grade."""

    def grade(self, request: TimingRequest, dice: Dice) -> Timing:
        if self.is_automatic:
            return automatic(replace(request, seed=dice.below(2, "formula") if request.harder_ms else 0))
        passes = self.blocks if request.defending else self.attacks
        return passed(request.prompt) if passes else failed(request.prompt)


_UNBLOCKED = Press()


def forecast_move(
    battle: Battle, user: str, skill: Skill, target: str, press: Press = _UNBLOCKED
) -> Forecast:
    """Anyone's move, if it were made now, with all that it sets off."""
    return _forecast(
        battle, lambda trace: trace.fork.play_move(user, skill, target, partial(press.grade, dice=trace.dice))
    )


def forecast_round(
    battle: Battle, orders: Sequence[tuple[str, Command]] = (), press: Press = _UNBLOCKED
) -> Forecast:
    """From a command or target request to the end of the turn.

    Each hero takes its orders in turn, and with none left does nothing.
    """
    return _forecast(battle, lambda trace: _play_round(trace, list(orders), press))


def being_aimed(battle: Battle) -> Command:
    """The command whose target is being asked for."""
    return next(answer for answer in reversed(battle.answers) if isinstance(answer, Command))


def _forecast(battle: Battle, play: Callable[[Trace], object]) -> Forecast:
    traces: list[Trace] = []
    lucks = _lucks(traces)
    for luck in islice(lucks, MOST_PLAYS):
        traces.append(Trace(battle, luck))
        with suppress(RoundOverError):
            play(traces[-1])
    return merge(battle.state, traces, is_cut_short=next(lucks, None) is not None)


def _lucks(played: list[Trace]) -> Iterator[Luck]:
    """The extremes first. What each play was asked shows which others could turn out differently."""
    yield _WORST
    if played[0].dice.sides:
        yield _BEST
    extremes = list(played)
    if len({side for trace in extremes for side in trace.dice.sides}) == 2:
        yield from (Luck(True, True), Luck(False, False))
    for trace in extremes:
        if trace.wounds:
            yield from _secret_falls(trace, played)
            if len(trace.wounds) > 1:
                yield trace.luck._replace(hp_left=0)
            yield trace.luck._replace(hp_left=_LAST_POINT)
            if played[-1].course() != trace.course():  # a boss may have phases in between
                yield from (trace.luck._replace(hp_left=share) for share in _SHARES_LEFT)
    for trace in [trace for trace in played if trace.dice.options > 1]:
        yield from (trace.luck._replace(pick=pick) for pick in range(1, trace.dice.options))
    # Where moves all pick alike, the first may fell the target before a later one can reach it.
    if any(trace.fallen for trace in played):
        for trace in extremes:
            for focus in range(1, len(trace.dice.drawing_moves)):
                yield from (trace.luck._replace(pick=pick, focus=focus) for pick in range(trace.dice.options))
    yield from _reversals(extremes, played)
    yield from _mixtures(played)


def _secret_falls(trace: Trace, played: list[Trace]) -> Iterator[Luck]:
    """Any hit may be the last on an enemy whose HP is a secret, and its fall may lead to other hits."""
    for wound in trace.wounds:
        yield trace.luck._replace(fatal=(wound,))
        sequels = [later for later in played[-1].wounds if later not in trace.wounds]
        yield from (trace.luck._replace(fatal=(wound, later)) for later in sequels)


def _reversals(extremes: list[Trace], played: list[Trace]) -> Iterator[Luck]:
    """The extremes, with a roll or a few going the other way, or all luck turning at a doubtful fall."""
    seen: set[Question] = set()
    for trace in extremes:
        questions = [question for question in trace.dice.turning_points if question not in seen]
        for question in questions:
            # A confused battler who turns on the other side may hit any of it.
            for pick in range(trace.state.flow.room if question[0] == "target" else 1):
                yield trace.luck._replace(reversed=frozenset({question}), pick=pick)
        if len(questions) > _FEW_QUESTIONS:  # the mixtures have to serve for the other extreme
            seen.update(questions)
    if len(few := played[0].dice.turning_points) <= _MOST_COMBINED:
        for size in range(2, len(few)):
            yield from (_WORST._replace(reversed=frozenset(each)) for each in combinations(few, size))
    if len(extremes) > 1:
        for hit in _doubtful_falls(played):
            yield from (luck._replace(turns_after=hit) for luck in (_WORST, _BEST))


def _mixtures(played: list[Trace]) -> Iterator[Luck]:
    """Where one roll may change what the next is about, these find what single changes miss."""
    picks = max([trace.dice.picks for trace in played])
    chances = len(_doubtful_falls(played)) + picks + max([len(trace.dice.turning_points) for trace in played])
    mixtures = min(2 * (chances - 1), _MIXTURES) + _MIXTURES * (picks > 1)
    if played[0].dice.picks or played[0].dice.sides:
        yield from (_WORST._replace(mixture=seed + 1) for seed in range(mixtures))


def _doubtful_falls(played: list[Trace]) -> list[object]:
    """The hits that were fatal in some plays and not in others."""
    falls = dict.fromkeys([hit for trace in played for hit in trace.fatal_hits])
    return [hit for hit in falls if not all(hit in trace.fatal_hits for trace in played)]


def _play_round(trace: Trace, orders: list[tuple[str, Command]], press: Press) -> None:
    fork = trace.fork
    if isinstance(fork.request, TargetRequest):
        fork.answer(Cancel())
    for _ in range(_MOST_ANSWERS):
        fork.advance()
        request = fork.request
        if isinstance(request, TimingRequest):
            fork.answer(press.grade(request, trace.dice))
        elif isinstance(request, CommandRequest) and (answer := _order(fork, request, orders)):
            fork.answer(answer)
        else:
            break
    trace.is_whole = isinstance(fork.request, ChoiceRequest) and fork.request.kind == "retry"


def _order(fork: Battle, request: CommandRequest, orders: list[tuple[str, Command]]) -> Answer | None:
    if not request.actor:
        return Command(Verb.FIGHT)
    for place, (actor, command) in enumerate(orders):
        if actor == request.actor:
            del orders[place]
            if legal := fork.aimed(command):
                return legal
            break
    waiting = (Order(""), Command(Verb.PASS), Cancel())
    return next((answer for answer in waiting if not fork.refusal(answer)), None)
