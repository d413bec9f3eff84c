"""Choosing a command. Each move is rated alone, then the turn is played out for the most promising."""

from collections import Counter
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.players.forks import as_seen, press, steady_fork
from tui_battle.battle.players.options import Option, Rated, Trials, expected_of, rate, rerated
from tui_battle.battle.players.player import Player
from tui_battle.battle.players.scoring import Scorer
from tui_battle.battle.players.sparring import TAGGED, Sparring
from tui_battle.battle.protocol.requests import Answer, Command, CommandRequest, TimingRequest
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import FOE_SCOPES
from tui_battle.database.model.records import Skill

POOR = 0.35
"""A member whose best move is worth less than this looks further, even in an easy turn or later in a line."""
TACTIC = 0.6
"""What a tactic may be worth when nobody is in danger."""
FADING = 1.0
"""How quickly that hope fades, each time that it is played out in vain."""
TRUST = 0.5
"""How far the measured worth of a state is believed, when deciding whether the favourite needs rivals."""
RELIEF = 0.5
"""The share of a turn's losses that one command may prevent."""
GUARDED = 1.5
"""How much more than that a guard may, which is the most that any move is hoped to."""
MARGIN = 0.15
"""By how much a tactic must be better. Some are free, and the bot must not go round in circles."""
NEWCOMER = 0.5
"""How much of a new member's edge is expected to last."""
USUAL_PERIL, HIGH_PERIL = 0.2, 0.33
"""Shares of the party's remaining HP that a turn will cost. Above the second, twice the lines are played."""
CARE = 3
"""How much the slack grows with peril. Thought that is saved in easy turns is spent on dangerous ones."""
DESPERATION = 5
"""How many times as many lines are played while the best of them loses a member."""
STUCK = 8
"""After this many turns in which no enemy has lost HP, the bot tries moves at random."""
MOST_ANSWERS = 50
"""In a turn. Some content lets a party gain actions for ever."""

_FIGHT = Command(Verb.FIGHT)
_PLAIN_PLAYER = Player()
_KEY = attrgetter("key")

Given: TypeAlias = dict[tuple[str, Skill | None], Option]
"""The latest command for each member and skill."""


class Budget(NamedTuple):
    """How hard the bot thinks."""

    retrials: int
    """Moves tried alone again, each time that a menu is listed, because their user or target has changed."""
    lines: int
    """Commands for which the turn is played out, besides the favourite."""
    slack: float
    """How far behind the favourite, in actions, a rival may seem and still be tried."""
    turns: int
    """How many turns a line lasts."""
    shortlist: int
    """How many of its moves a member picks from, later in a line. With 0 it lists its menu afresh."""
    repertoire: int
    """How many of each member's attacks are tried against a state, to find what the state is good for."""


class Line(Struct, frozen=True):
    """A command, played out."""

    score: float
    end: BattleState
    later: tuple[Command, ...]
    """The members' commands that followed it."""


class Listing(Struct, frozen=True):
    moves: list[Rated]
    tactics: list[Option]
    moment: tuple[int, int] | None
    """When it was listed, unless that was on a fork that had moved on from the battle."""


class Search:
    """A bot's thinking about one battle."""

    def __init__(self, battle: Battle, budget: Budget, player: Player) -> None:
        self.battle, self._budget, self._player = battle, budget, player
        self._trials = Trials(budget.retrials, budget.slack)
        self._sparring = Sparring(battle, budget.repertoire)
        self._scorer = Scorer(battle.state, self._sparring)
        self._moment = _moment(battle.state)
        self._given: Given = {}
        self._commands_this_turn = 0
        self._listings: dict[str, Listing] = {}
        """The latest for each member."""
        self._losses: dict[str, float] | None = None
        """What each member stands to lose this turn, by the last line chosen."""
        self._peril = 0.0
        """The same for the whole party, as a share of its HP, up to a half."""
        self._line: Line | None = None
        """That line, until the next action."""
        self._tactics_used: set[str] = set()
        """Their verbs, since the last action."""
        self._failures: Counter[tuple[str, str]] = Counter()
        """How often each member has played out each kind of tactic in vain."""
        self._progress = 0, battle.state.round
        """The HP that enemies have lost, and the turn in which that last changed."""

    def decide(self) -> Command:
        """The answer to a member's command request."""
        self._catch_up()
        root = as_seen(self.battle)
        hero = root.chooser()
        assert hero
        self._commands_this_turn += 1
        if self._commands_this_turn > MOST_ANSWERS:
            return _last_resort(root).command
        moves, tactics = self._menu(root, hero)
        if moves and self._is_stuck():
            return self._player.dice.choice(moves)[1].command
        best = self._choose(root, hero, moves or [(0, _last_resort(root))], tactics)
        self._given[hero.key, best.skill] = best
        if best.skill is None:
            self._tactics_used.add(best.command.verb)
            self._listings = _outdated(self._listings)
            self._line = None
        return best.command

    def _catch_up(self) -> None:
        state = self.battle.state
        if self._moment != _moment(state):
            if self._moment[0] != state.round:
                self._losses, self._commands_this_turn = None, 0
            self._moment, self._line = _moment(state), None
            self._scorer = Scorer(state, self._sparring)
            self._tactics_used.clear()

    def _is_stuck(self) -> bool:
        state = self.battle.state
        lost = sum([foe.hp_lost for foe in state.foes])
        if lost != self._progress[0]:
            self._progress = lost, state.round
        return state.round - self._progress[1] > STUCK

    # Menus

    def _menu(self, root: Battle, hero: Hero) -> tuple[list[Rated], list[Option]]:
        """What the member who is asked can do. A line may have listed it already."""
        listing = self._listings.get(hero.key)
        if listing and listing.moment == self._moment:
            refusal = root.state.flow.refusal
            moves = [
                row for row in listing.moves if not refusal(hero, row[1].command.verb, row[1].command.key)
            ]
        else:
            listing = self._list(root, hero)
            moves = listing.moves
        if planned := _planned(root.state, self._given):
            moves = rerated(moves, root.state, expected_of(planned), self._scorer)
        return moves, [tactic for tactic in listing.tactics if tactic.command.verb not in self._tactics_used]

    def _list(self, battle: Battle, hero: Hero) -> Listing:
        moves, tactics = self._trials.options(battle, hero, self._scorer)
        moment = self._moment if _moment(battle.state) == self._moment else None
        self._listings[hero.key] = listing = Listing(moves, tactics, moment)
        return listing

    # Which lines to play

    def _choose(self, root: Battle, hero: Hero, moves: list[Rated], tactics: list[Option]) -> Option:
        budget, (bar, best) = self._budget, moves[0]
        bar -= max(best.outcome.conditions, 0) * (1 - TRUST)
        line = self._line
        line = replace(line, later=line.later[1:]) if line and line.later[:1] == (best.command,) else None
        if self._losses is None:
            line = self._play_out(root, hero, best)
            self._losses = self._expect(root, line)
        slack = budget.slack + CARE * (self._peril - USUAL_PERIL)
        bar -= slack if bar > POOR else max(slack, 0)
        hopes = self._hopes(hero, moves[1:], tactics, self._losses, bar)
        hopes = [row for row in hopes if row[1].skill or not root.refusal(row[1].command)]
        lines = budget.lines * (2 if self._peril > HIGH_PERIL else 1)
        for tried, (_, rival) in enumerate(hopes[: budget.lines * DESPERATION]):
            line = line or self._play_out(root, hero, best)
            if tried >= lines and not _loses_a_member(root.state, line.end):
                break
            other = self._play_out(root, hero, rival)
            if other.score > line.score + (0 if rival.skill else MARGIN):
                best, line, other = rival, other, line
            elif rival.skill is None:
                self._failures[hero.key, rival.command.verb] += 1
            other.end.discard()
        if line:
            self._losses = self._expect(root, line)
        self._line = line
        return best

    def _expect(self, root: Battle, line: Line) -> dict[str, float]:
        """Note the line's peril, and return its losses."""
        mortals = [hero for hero in root.state.party.alive if hero.has_hp]
        lost = sum([hero.hp - line.end.battlers[hero.key].hp for hero in mortals])
        self._peril = min(max(lost, 0) / max(sum([hero.hp for hero in mortals]), 1), 0.5)
        return self._scorer.losses(root.state, line.end)

    def _hopes(
        self, hero: Hero, moves: list[Rated], tactics: list[Option], losses: dict[str, float], bar: float
    ) -> list[Rated]:
        """Those that might prove to be worth `bar`, and the most that they might, the best first."""
        least = bar - RELIEF * GUARDED * sum(losses.values())
        hopes = [(worth + self._relief(hero, move, losses), move) for worth, move in moves if worth >= least]
        hopes += [(self._hope_of(hero, tactic, losses), tactic) for tactic in tactics]
        return sorted([row for row in hopes if row[0] >= bar], key=itemgetter(0), reverse=True)

    @staticmethod
    def _relief(hero: Hero, option: Option, losses: dict[str, float]) -> float:
        """How much of the turn's losses a move might prevent, which trying it alone can't show."""
        command, skill, outcome = option.command, option.skill, option.outcome
        assert skill
        if skill.target in FOE_SCOPES:
            hinders = outcome.felled or outcome.conditions > TAGGED
            at_stake = hinders * sum(losses.values()) / (1 if len(hero.side.other.alive) == 1 else 2)
        elif not (
            outcome.hp or outcome.other_hp or outcome.conditions or skill.damage or skill.target == "user"
        ):
            at_stake = 0
        elif command.target:
            at_stake = losses.get(command.target, 0)
        elif command.verb == Verb.GUARD:
            at_stake = losses.get(hero.key, 0) * GUARDED
        else:
            at_stake = sum(losses.values()) * 0.7
        return RELIEF * at_stake

    def _hope_of(self, hero: Hero, tactic: Option, losses: dict[str, float]) -> float:
        if tactic.command.verb == Verb.PASS:
            return 0
        failures = self._failures[hero.key, tactic.command.verb]
        return (TACTIC + RELIEF * max(losses.values(), default=0)) / (1 + FADING * failures)

    # Playing a line

    def _play_out(self, root: Battle, hero: Hero, first: Option) -> Line:
        listings = self._listings
        if first.skill is None:  # a tactic may change what anyone can do, without an action being taken
            self._listings = _outdated(listings)
        line = self._play_line(root, hero, first)
        self._listings = listings
        return line

    def _play_line(self, root: Battle, hero: Hero, first: Option) -> Line:
        fork, given, later = steady_fork(root), self._given | {(hero.key, first.skill): first}, []
        state = fork.state
        last_round = state.round + self._budget.turns - 1
        answer: Answer = first.command
        for _ in range(MOST_ANSWERS * self._budget.turns):
            fork.answer(answer)
            fork.advance()
            request = fork.request
            if request is None or state.outcome or state.round > last_round:
                break
            if type(request) is TimingRequest:
                answer = press(request)
            elif member := fork.chooser():
                option = self._follow_up(fork, member, given)
                given[member.key, option.skill] = option
                later.append(answer := option.command)
            else:
                answer = _FIGHT if isinstance(request, CommandRequest) else _PLAIN_PLAYER.decide(fork)
        return Line(self._score(root, fork, given), state, tuple(later))

    def _follow_up(self, fork: Battle, hero: Hero, given: Given) -> Option:
        """A quick choice for a member who is asked later in a line."""
        state, shortlist = fork.state, self._budget.shortlist
        expected = expected_of(_planned(state, given))
        listing = self._listings.get(hero.key)
        if listing and listing.moment == _moment(state):
            moves, floor = listing.moves[: shortlist or None], -inf
        elif listing is None or (listing.moment and _moment(state) == self._moment):
            moves, floor = [], POOR  # a listing made now will serve the real decision too
        else:
            moves, floor = listing.moves[:shortlist], POOR
        for worth, option in rerated(moves, state, expected, self._scorer):
            if worth >= floor and not fork.refusal(option.command):
                return option
        moves = self._list(fork, hero).moves
        if expected:
            moves = rerated(moves, state, expected, self._scorer)
        return moves[0][1] if moves else _last_resort(fork)

    def _score(self, root: Battle, end: Battle, given: Given) -> float:
        """The position's score, with the moves that are still to come and any change of members."""
        scorer, state = self._scorer, end.state
        score = scorer.score(state)
        if state.outcome:
            return score
        score += sum([rate(option, state, {}, scorer) for option in _planned(state, given)])
        before, after = set(map(_KEY, root.state.party.members)), set(map(_KEY, state.party.members))
        if after - before and isinstance(end.request, CommandRequest):
            edge = sum([self._best_worth(end, key) for key in sorted(after - before)])
            edge -= sum([self._best_worth(root, key) for key in sorted(before - after)])
            score += NEWCOMER * edge * min(scorer.turns_left(state), 3)
        return score

    def _best_worth(self, battle: Battle, key: str) -> float:
        listing = self._listings.get(key)
        if listing and listing.moment == _moment(battle.state):
            moves = listing.moves
        else:
            moves, _ = self._trials.options(battle, battle.state.hero(key), self._scorer)
        return max(moves[0][0], 0) if moves else 0


def _moment(state: BattleState) -> tuple[int, int]:
    return state.round, state.action_count


def _outdated(listings: dict[str, Listing]) -> dict[str, Listing]:
    return {key: replace(listing, moment=None) for key, listing in listings.items()}


def _planned(state: BattleState, given: Given) -> list[Option]:
    """The commands that have been given, and wait to be carried out."""
    return [
        option
        for hero in state.party.alive
        for action in hero.actions
        if (option := given.get((hero.key, action.skill))) and not hero.stats.restriction
    ]


def _loses_a_member(before: BattleState, after: BattleState) -> bool:
    return len(after.party.alive) < len(before.party.alive) or after.outcome == "defeat"


def _last_resort(battle: Battle) -> Option:
    """What a member does who has no move, or must end the turn."""
    commands = [Command(Verb.PASS), Command(Verb.AUTO), *battle.commands()]
    return Option(next(command for command in commands if not battle.refusal(command)))
