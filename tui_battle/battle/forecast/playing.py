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

MOST_PLAYS = 64
_MIXTURES = 8
_FEW_QUESTIONS = 3
_MOST_COMBINED = 4
"""With no more turning points than this, they are played in every combination."""
_MOST_PICKS = 8
_MOST_ANSWERS = 500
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
    for luck in islice(_lucks(traces), MOST_PLAYS):
        traces.append(Trace(battle, luck))
        with suppress(RoundOverError):
            play(traces[-1])
    return merge(battle.state, traces)


def _lucks(played: list[Trace]) -> Iterator[Luck]:
    """The extremes first. What each play was asked shows which others could turn out differently."""
    yield _WORST
    if played[0].dice.sides:
        yield _BEST
    extremes = list(played)
    if len({side for trace in extremes for side in trace.dice.sides}) == 2:
        yield from (Luck(True, True), Luck(False, False))
    for trace in extremes:
        if trace.secrets_hurt:
            yield trace.luck._replace(frail=frozenset(trace.state.battlers))
            hurt = trace.secrets_hurt | played[-1].secrets_hurt  # one fall may send a hit on to another
            yield from (trace.luck._replace(frail=frozenset({key})) for key in hurt if len(hurt) > 1)
            yield trace.luck._replace(worn=True)
    for trace in [trace for trace in played if trace.dice.options > 1]:
        for pick in range(1, min(trace.dice.options, _MOST_PICKS)):
            yield trace.luck._replace(pick=pick)
    seen: set[Question] = set()
    for trace in extremes:
        questions = [question for question in trace.dice.turning_points if question not in seen]
        for question in questions:
            # A confused battler who turns on the other side may hit any of it.
            for pick in range(trace.state.flow.room if question[0] == "target" else 1):
                yield trace.luck._replace(reversed=frozenset({question}), pick=pick)
        if len(questions) > _FEW_QUESTIONS:  # the mixtures below have to serve for the other extreme
            seen.update(questions)
    if len(few := played[0].dice.turning_points) <= _MOST_COMBINED:
        for size in range(2, len(few)):
            yield from (_WORST._replace(reversed=frozenset(each)) for each in combinations(few, size))
    falls = dict.fromkeys([hit for trace in played for hit in trace.fatal_hits])
    in_doubt = [hit for hit in falls if not all(hit in trace.fatal_hits for trace in played)]
    if len(extremes) > 1:
        yield from (luck._replace(turns_after=hit) for hit in in_doubt for luck in (_WORST, _BEST))
    # Where one roll may change what the next is about, mixtures of luck find what single changes miss.
    picks = max([trace.dice.picks for trace in played])
    tangles = len(in_doubt) + picks + max([len(trace.dice.turning_points) for trace in played])
    mixtures = min(2 * (tangles - 1), _MIXTURES) + _MIXTURES * (picks > 1)
    if picks or played[0].dice.sides:
        yield from (_WORST._replace(mixture=seed + 1) for seed in range(mixtures))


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
