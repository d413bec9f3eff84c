"""What a member could do now, rated by what each move did when it was tried alone on a fork."""

from collections.abc import Hashable, Iterable, Iterator
from operator import itemgetter
from typing import TypeAlias

from msgspec import Struct

from tui_battle.battle.actions.menus import skill_for
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.players.forks import steady_state
from tui_battle.battle.players.scoring import ACTION, DEFEAT, FALL, Scorer
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES, candidates
from tui_battle.database.model.records import Item, Skill

SHUNNED = frozenset({Verb.ESCAPE, Verb.SPY})
"""The bot is there to fight, and a look teaches it nothing."""
USER_DOUBT, TARGET_DOUBT, KIND_DOUBT = 0.15, 0.7, 1.8
"""How much more, in actions, an attack may do once its user has changed, its target has, or on a new kind."""
WOUNDED = 4
"""A move on the party is tried with HP at one part in this many at most, so that all of a cure shows."""


class Outcome(Struct, frozen=True, gc=False):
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


class Option(Struct, frozen=True, gc=False):
    """A move with its target, or a tactic: a command with no skill, of which only a line shows the use."""

    command: Command
    skill: Skill | None = None
    outcome: Outcome = Outcome()


Rated: TypeAlias = tuple[float, Option]
Expected: TypeAlias = dict[str, int]
"""The change in each battler's HP from moves that are planned but not yet made."""

_FIRST = itemgetter(0)


class Keys(Struct, frozen=True, gc=False):
    """Under which an outcome is remembered, from the closest match to the loosest."""

    exact: Hashable
    same_target: Hashable
    same_kind: Hashable
    same_move: Hashable


class Trials:
    """Lasts for a battle. It remembers outcomes, and tries a move again once user or target has changed."""

    def __init__(self, retrials: int, slack: float) -> None:
        self._retrials, self._slack = retrials, slack
        self._outcomes: dict[Hashable, Outcome] = {}
        self._numbers: dict[Hashable, int] = {}
        """For the parts of keys that are slow to hash."""

    def options(self, battle: Battle, hero: Hero, scorer: Scorer) -> tuple[list[Rated], list[Option]]:
        """The hero's moves, once for each target and the best first, and its tactics."""
        state = battle.state
        tactics: list[Option] = []
        moves: list[Rated] = []
        doubtful: list[tuple[float, float, Option, Keys]] = []
        needs: dict[Battler, float] = {}
        looks = {each: self._number(_look(each)) for each in state.party.members + state.troop.members}
        low_pools, condition = scorer.low_pools(state), self._number((hero.states, hero.buffs, hero.tired))
        party_setting = self._number((low_pools, len(state.troop.alive)))
        for command, skill, targets in _commands(state, hero):
            if skill is None:
                tactics.append(Option(command))
                continue
            first = targets[0]
            # An item does much the same in any hands.
            move = skill if type(skill) is Item and skill.target != "user" else (skill, hero.key)
            look = looks[first] if len(targets) == 1 else tuple([looks[each] for each in targets])
            setting = party_setting if first.is_actor else None if move is skill else condition
            outcome = self._outcomes.get((move, look, setting))
            if outcome and not (outcome.felled and first.hp > -outcome.hp):
                option = Option(command, skill, outcome)
                moves.append((rate(option, state, {}, scorer), option))
                continue
            keys = Keys((move, look, setting), (move, look), (move, first.kind), move)
            outcome, doubt = self._guess(keys)
            option = Option(command, skill, outcome or self._try(battle, hero, command, skill, keys, scorer))
            worth = rate(option, state, {}, scorer)
            if outcome is None:
                moves.append((worth, option))
                continue
            if first.is_actor:
                needs = needs or {each: _need(each, state, scorer) for each in looks if each.is_actor}
                doubt = max([needs[each] for each in targets if each.is_actor]) + any(low_pools)
            doubtful.append((worth + doubt, worth, option, keys))

        best = max(map(_FIRST, moves), default=0)
        doubtful.sort(key=_FIRST, reverse=True)
        for place, (hope, worth, option, keys) in enumerate(doubtful):
            if place < self._retrials and hope >= best - self._slack and option.skill:
                outcome = self._outcomes.get(keys.exact)
                if outcome is None or outcome.felled:
                    outcome = self._try(battle, hero, option.command, option.skill, keys, scorer)
                option = Option(option.command, option.skill, outcome)
                worth = rate(option, state, {}, scorer)
                best = max(best, worth)
            moves.append((worth, option))
        return sorted(moves, key=_FIRST, reverse=True), tactics

    def _number(self, thing: Hashable) -> int:
        return self._numbers.setdefault(thing, len(self._numbers))

    def _guess(self, keys: Keys) -> tuple[Outcome | None, float]:
        """The nearest outcome remembered, and how much more, in actions, the move may really do."""
        known = self._outcomes
        if outcome := known.get(keys.same_target):
            doubt = USER_DOUBT
        elif outcome := known.get(keys.same_kind):
            doubt = TARGET_DOUBT
        else:
            return known.get(keys.same_move), KIND_DOUBT
        return outcome, KIND_DOUBT if outcome.felled else doubt

    def _try(
        self, battle: Battle, hero: Hero, command: Command, skill: Skill, keys: Keys, scorer: Scorer
    ) -> Outcome:
        outcome = _outcome(battle, hero, skill, command.target, scorer)
        outcomes = self._outcomes
        outcomes[keys.exact] = outcomes[keys.same_target] = outcomes[keys.same_kind] = outcome
        if not outcome.felled or keys.same_move not in outcomes:
            outcomes[keys.same_move] = outcome
        return outcome


def _commands(state: BattleState, hero: Hero) -> Iterator[tuple[Command, Skill | None, list[Battler]]]:
    """Each command that the hero may give, once for each target, with its skill and whom it is for."""
    flow = state.flow
    for verb, key in flow.commands(hero):
        if verb in SHUNNED or flow.refusal(hero, verb, key):
            continue
        skill = skill_for(hero, verb, key)
        found = candidates(hero, skill) if skill else []
        if skill and found and skill.target in AIMED_SCOPES:
            for target in found:
                yield Command(verb, key, target.key), skill, [target]
        else:
            yield Command(verb, key), skill, found or [hero]


def rate(option: Option, state: BattleState, expected: Expected, scorer: Scorer) -> float:
    """What its outcome would be worth, at the HP that there will be once the planned moves are made."""
    outcome, key = option.outcome, option.command.target
    change, conditions, worth = outcome.hp, outcome.conditions, outcome.goods
    if target := state.battlers.get(key):
        hp = target.hp + expected.get(key, 0)
        if change:
            worth += scorer.gain(target, hp, change)
        if hp + change <= 0:
            conditions = 0
    for key, change in outcome.other_hp:
        if other := state.battlers.get(key):
            worth += scorer.gain(other, other.hp + expected.get(key, 0), change)
    return worth + conditions


def rerated(moves: Iterable[Rated], state: BattleState, expected: Expected, scorer: Scorer) -> list[Rated]:
    rated = [(rate(option, state, expected, scorer), option) for _, option in moves]
    return sorted(rated, key=_FIRST, reverse=True)


def expected_of(planned: Iterable[Option]) -> Expected:
    expected: Expected = {}
    for option in planned:
        for key, change in (option.command.target, option.outcome.hp), *option.outcome.other_hp:
            expected[key] = expected.get(key, 0) + change
    return expected


def _look(battler: Battler) -> Hashable:
    """What a move's outcome mostly depends on. Of those who look the same, only one is tried."""
    if battler.is_actor:
        return battler.states, battler.buffs, battler.has_hp, battler.mp * 2 < battler.stats.mmp
    return battler.kind, tuple(battler.stacks.items()), battler.buffs, battler.position


def _need(member: Battler, state: BattleState, scorer: Scorer) -> float:
    """How much more a move may do for this member than it did when it was tried."""
    need: float = FALL if member.dead else member.mp * 2 < member.stats.mmp
    if member.stats is not member.build.plain:
        need += max(-scorer.condition(member, scorer.turns_left(state)), 0)
    return need


def _outcome(battle: Battle, hero: Hero, skill: Skill, target: str, scorer: Scorer) -> Outcome:
    before, after = battle.state, steady_state(battle)
    start = {}
    if skill.target not in FOE_SCOPES:
        for member in after.party.alive:
            member.hp = start[member.key] = min(member.hp, member.stats.mhp // WOUNDED + 1)
    after.flow.play_move(after.battlers[hero.key], skill, after.battlers.get(target))
    hp, others, conditions, felled = 0, [], 0.0, False
    for old in before.party.members + before.troop.members:
        new = after.battlers[old.key]
        change = new.hp - start.get(old.key, old.hp)
        if not old.is_actor and new.hp_lost - old.hp_lost >= old.hp > 0:
            change = -old.hp  # even if it has risen again
        if old.key == target:
            hp, felled = change, old.hp + change <= 0 < old.hp
        elif change:
            others.append((old.key, change))
        if new.alive and old.alive:
            is_altered = new.stats is not old.stats or new.stacks != old.stacks
            if is_altered or new.position != old.position or new.banked != old.banked:
                turns = scorer.turns_of(old, scorer.turns_left(before))
                conditions += scorer.condition(new, turns) - scorer.condition(old, turns)
            if new.budget != old.budget:
                conditions += (new.budget - old.budget) * (ACTION if old.is_actor else -ACTION)
    goods = scorer.goods(after) - scorer.goods(before)
    if skill.team and not skill.joint:
        goods -= ACTION * (len(skill.team) - 1)
    if after.outcome not in (None, "victory") or len(after.party.members) < len(before.party.members):
        goods -= DEFEAT
    after.discard()
    return Outcome(hp, tuple(others), conditions, goods, felled)
