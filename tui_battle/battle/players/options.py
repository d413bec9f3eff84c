"""What a member could do now, rated by what each move did when it was tried alone on a fork."""

from collections.abc import Hashable, Iterable
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from tui_battle.battle.actions.menus import skill_for
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.players.forks import USUAL_LUCK
from tui_battle.battle.players.scoring import ACTION, DEFEAT, Scorer
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import AIMED_SCOPES, candidates
from tui_battle.database.model.records import Item, Skill

SHUNNED = frozenset({Verb.ESCAPE, Verb.SPY})
"""The bot is there to fight, and a look teaches it nothing."""
CHANGED, UNTRIED = 0.9, 1.8
"""How much more, in actions, an attack may do to an enemy who has changed, and to one of another kind."""


class Outcome(NamedTuple):
    """What one move did."""

    hp: int = 0
    """The change in its target's HP."""
    other_hp: tuple[tuple[str, int], ...] = ()
    """The same for everyone else, by key."""
    conditions: float = 0
    """The worth of what it did to states, buffs, positions and actions."""
    goods: float = 0
    """The worth of what it did to pools and the bag."""
    felled: bool = False
    """It left its target down, so it might have done more to one with more HP."""


class Option(NamedTuple):
    """A move with its target, or a tactic: a command with no skill, of which only a line shows the use."""

    command: Command
    skill: Skill | None = None
    outcome: Outcome = Outcome()


Rated: TypeAlias = tuple[float, Option]
Expected: TypeAlias = dict[str, int]
"""The change in each battler's HP from moves that are planned but not yet made."""

_FIRST = itemgetter(0)


class Trials:
    """Lasts for a battle. It remembers outcomes, and tries a move again once user or target has changed."""

    def __init__(self, retrials: int, slack: float) -> None:
        self._retrials, self._slack = retrials, slack
        self._exact: dict[Hashable, Outcome] = {}
        self._latest: dict[Hashable, Outcome] = {}
        """By move, and by move and kind of target: what stands in until a move is tried again."""

    def options(self, battle: Battle, hero: Hero, scorer: Scorer) -> tuple[list[Rated], list[Option]]:
        """The hero's moves, once for each target and the best first, and its tactics."""
        state, flow = battle.state, battle.state.flow
        looks = {each: _look(each) for each in state.party.members + state.troop.members}
        needs = {each: _need(each, state, scorer) for each in state.party.members}
        low_pools = scorer.low_pools(state)
        condition = hero.states, hero.buffs, hero.tired
        moves: list[Rated] = []
        tactics: list[Option] = []
        doubts: list[tuple[float, int, Hashable, Hashable]] = []
        for verb, key in flow.commands(hero):
            if verb in SHUNNED or flow.refusal(hero, verb, key):
                continue
            skill = skill_for(hero, verb, key)
            if skill is None:
                tactics.append(Option(Command(verb, key)))
                continue
            found = candidates(hero, skill)
            aimed = skill.target in AIMED_SCOPES and bool(found)
            friendly = not found or found[0].is_actor
            # An item does much the same in any hands.
            move = (skill, hero.key) if skill.target == "user" or not isinstance(skill, Item) else skill
            setting = move, low_pools if friendly else move is skill or condition
            for target in found if aimed else (hero,):
                exact: Hashable = setting, looks[target] if aimed else tuple([looks[each] for each in found])
                command = Command(verb, key, target.key if aimed else "")
                outcome, doubt = self._exact.get(exact), 0.0
                if outcome is None or (outcome.felled and target.hp > -outcome.hp):
                    rough: Hashable = move, target.kind
                    outcome = self._latest.get(rough) or self._latest.get(move)
                    if outcome is None:
                        outcome = _try(battle, hero, skill, command.target, scorer)
                        self._exact[exact] = self._latest[rough] = self._latest[move] = outcome
                    elif friendly:
                        doubt = (needs[target] if aimed else max(needs.values(), default=0)) + any(low_pools)
                    else:
                        doubt = CHANGED if rough in self._latest and not outcome.felled else UNTRIED
                option = Option(command, skill, outcome)
                worth = rate(option, state, {}, scorer)
                if doubt:
                    doubts.append((worth + doubt, len(moves), exact, rough))
                moves.append((worth, option))

        sure = {place for _, place, _, _ in doubts}.symmetric_difference(range(len(moves)))
        best = max([moves[place][0] for place in sure], default=0)
        for hope, place, exact, rough in sorted(doubts, key=_FIRST, reverse=True)[: self._retrials]:
            if hope < best - self._slack:
                break
            command, skill, _ = moves[place][1]
            assert skill
            outcome = self._exact.get(exact)
            if outcome is None or outcome.felled:
                outcome = _try(battle, hero, skill, command.target, scorer)
            self._exact[exact] = self._latest[rough] = outcome
            option = Option(command, skill, outcome)
            moves[place] = rate(option, state, {}, scorer), option
            best = max(best, moves[place][0])
        return sorted(moves, key=_FIRST, reverse=True), tactics


def rate(option: Option, state: BattleState, expected: Expected, scorer: Scorer) -> float:
    """What its outcome would be worth, at the HP that there will be once the planned moves are made."""
    change, others, conditions, worth, _ = option.outcome
    if target := state.battlers.get(option.command.target):
        hp = target.hp + expected.get(target.key, 0)
        if change:
            worth += scorer.gain(target, hp, change)
        if hp + change <= 0:
            conditions = 0
    for key, change in others:
        if other := state.battlers.get(key):
            worth += scorer.gain(other, other.hp + expected.get(key, 0), change)
    return worth + conditions


def rerated(moves: Iterable[Rated], state: BattleState, expected: Expected, scorer: Scorer) -> list[Rated]:
    rated = [(rate(option, state, expected, scorer), option) for _, option in moves]
    return sorted(rated, key=_FIRST, reverse=True)


def expected_of(planned: Iterable[Option]) -> Expected:
    expected: Expected = {}
    for command, _, outcome in planned:
        for key, change in (command.target, outcome.hp), *outcome.other_hp:
            expected[key] = expected.get(key, 0) + change
    return expected


def _look(battler: Battler) -> Hashable:
    """What a move's outcome mostly depends on. Of those who look the same, only one is tried."""
    if battler.is_actor:
        stats = battler.stats
        return battler.states, battler.has_hp, battler.hp * 3 // stats.mhp, battler.mp * 2 < stats.mmp
    return battler.kind, tuple(battler.stacks.items()), battler.buffs, battler.position


def _need(member: Battler, state: BattleState, scorer: Scorer) -> float:
    """How much more a move may do for this member than it did when it was tried."""
    need = -scorer.health(member, member.hp) + (member.mp * 2 < member.stats.mmp)
    if member.stats is not member.build.plain:
        need += max(-scorer.condition(member, scorer.turns_left(state)), 0)
    return need


def _try(battle: Battle, hero: Hero, skill: Skill, target: str, scorer: Scorer) -> Outcome:
    fork = USUAL_LUCK.fork(battle)
    fork.play_move(hero.key, skill, target)
    before, after = battle.state, fork.state
    hp, others, conditions, felled = 0, [], 0.0, False
    for old in before.party.members + before.troop.members:
        new = after.battlers[old.key]
        change = new.hp - old.hp
        if not old.is_actor and new.hp_lost - old.hp_lost >= old.hp > 0:
            change = -old.hp  # even if it has risen again
        if old.key == target:
            hp, felled = change, old.hp + change <= 0
        elif change:
            others.append((old.key, change))
        if new.alive and old.alive:
            if new.stats is not old.stats or new.position != old.position or new.banked != old.banked:
                turns = scorer.turns_left(before, old)
                conditions += scorer.condition(new, turns) - scorer.condition(old, turns)
            if new.budget != old.budget:
                conditions += (new.budget - old.budget) * (ACTION if old.is_actor else -ACTION)
    goods = scorer.goods(after) - scorer.goods(before)
    if skill.team:
        goods -= ACTION * (len(skill.team) - 1)
    if after.outcome not in (None, "victory") or len(after.party.members) < len(before.party.members):
        goods -= DEFEAT
    return Outcome(hp, tuple(others), conditions, goods, felled)
