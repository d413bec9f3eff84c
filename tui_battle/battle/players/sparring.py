"""Who can do what harm, measured by having battlers trade their usual blows on a fork.

A state, a buff or a position is worth the difference that it makes to such a bout.
"""

from collections.abc import Hashable
from statistics import fmean
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.enemy_ai import open_options
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.players.forks import press, steady_state
from tui_battle.battle.targeting import FOE_SCOPES, candidates
from tui_battle.battle.triggers import fire_at
from tui_battle.database.model.base import Position
from tui_battle.database.model.records import Skill, State
from tui_battle.database.model.tags import BattlerTag

TAGGED = 0.15
"""A turn of a state that makes no difference to a bout, but is tagged `good` or `bad`."""
PARTY_HP = 0.65
"""What the party's HP counts for, at a usual level of its gauges."""
FOCUSED = 0.6
"""The share of the party's blows that go to an enemy whom it has weakened."""
SKILLED = 1.3
"""How much more than its plain attack a member usually does."""
LONGEST_FIGHT = 12
"""In turns. A party that seems to need longer has better moves than were measured."""


class Buff(Struct, frozen=True, gc=False):
    param: int
    step: int


class Stacked(Struct, frozen=True, gc=False):
    state: State
    stacks: int


Condition: TypeAlias = Stacked | Buff | Position


class Bout(NamedTuple):
    """What the party gains, in actions."""

    by_bearer: float
    """From the bearer's own turn."""
    to_bearer: float
    """From the passing of a turn, and the other side's blows."""


class Measure(NamedTuple):
    """The difference that a condition made to a bout."""

    gain: Bout
    threat: float
    """Of the enemy on whom it was measured or, on a member, of the whole troop."""
    spent: bool
    """The bout used it up, or only its tag speaks for it. Either way it counts for one turn at most."""


class Sparring:
    """Lasts for a battle, and measures each thing once, when first asked.

    With a `repertoire` of 1, a bout has only plain attacks, and one bearer stands for its whole side.
    With more, each kind of bearer is measured, against the best of that many moves of each member.
    """

    def __init__(self, battle: Battle, repertoire: int) -> None:
        self._battle, self._repertoire = battle, repertoire
        self._threats: dict[str, float] = {}
        self._measures: dict[Hashable, Measure] = {}
        self._baselines: dict[Hashable, Bout] = {}
        party, troop = battle.state.party.alive, battle.state.troop.alive
        members = max(len(party), 1)
        usual = sum(self._usual_harm(hero.key) for hero in party)
        self.foe_hp_per_action = max(usual, sum(foe.hp for foe in troop) / LONGEST_FIGHT, members) / members
        health = fmean([hero.stats.mhp for hero in party if hero.has_hp] or [1])
        self.party_hp_per_action = max(sum(map(self.threat, troop)) / members, health / 8)
        """What ending the battle an action sooner would save."""

    def _usual_harm(self, key: str) -> float:
        """The most that a member does with its plain attack, at the front or the back, or with its next."""
        fork, harm = self._healed_fork(), 0.0
        hero = fork.battlers[key]
        for choice, place in (0, 0), (0, -1), (1, 0):
            if skill := _usual_move(hero, choice):
                harm = max(harm, _attack(fork, hero, skill, place) / (SKILLED if choice else 1))
        fork.discard()
        return harm

    def threat(self, foe: Battler) -> float:
        """The HP that this enemy takes from the party in a usual turn."""
        threat = self._threats.get(foe.kind)
        if threat is None:
            real = self._battle.state.battlers.get(foe.key)
            if not (real and real.alive and real.kind == foe.kind):
                return fmean(self._threats.values() or [0])
            fork = self._healed_fork()
            threat = self._threats[foe.kind] = _take_turn(fork, fork.battlers[foe.key], 0)
            fork.discard()
        return threat

    def worth(self, bearer: Battler, condition: Condition, turns: float) -> float:
        """To the party, in actions, if it lasts for that many turns."""
        who = bearer.is_actor, self._repertoire > 1 and bearer.kind
        measure = self._measures.get((who, condition))
        if measure is None:
            real = self._battle.state.battlers.get(bearer.key)
            if not (real and real.alive):
                return 0
            measure = self._measures[who, condition] = self._measure(real, condition)
        (by_bearer, to_bearer), threat, spent = measure
        if threat and bearer.is_actor:
            to_bearer *= self._threat_at_stake(bearer) / threat
        elif threat:
            by_bearer *= self._threat_at_stake(bearer) / threat
        return (by_bearer + to_bearer) * (min(turns, 1) if spent else turns)

    def _threat_at_stake(self, bearer: Battler) -> float:
        return sum(map(self.threat, bearer.side.other.alive)) if bearer.is_actor else self.threat(bearer)

    def _measure(self, real: Battler, condition: Condition) -> Measure:
        without, with_it, spent = [], [], False
        for choice in range(self._repertoire):
            fork, bearer = self._fork_without(real.key, condition)
            plain = real.key, choice, self._battle.state.round, bearer.states, bearer.buffs, bearer.position
            if plain not in self._baselines:
                other, twin = self._fork_without(real.key, condition)
                self._baselines[plain] = self._bout(other, twin, choice)
                other.discard()
            without.append(self._baselines[plain])
            _put_on(bearer, condition)
            with_it.append(self._bout(fork, bearer, choice))
            if isinstance(condition, Stacked) and bearer.alive:
                spent |= condition.state.id not in bearer.stacks
            fork.discard()
        before, after = max(without, key=sum), max(with_it, key=sum)
        gain = Bout(after.by_bearer - before.by_bearer, after.to_bearer - before.to_bearer)
        if isinstance(condition, Stacked) and abs(sum(gain)) < 0.01:
            sign = (BattlerTag.GOOD in condition.state.tags) - (BattlerTag.BAD in condition.state.tags)
            gain, spent = Bout(0, TAGGED * sign * (1 if real.is_actor else -1)), True
        return Measure(gain, self._threat_at_stake(real), spent)

    def _healed_fork(self) -> BattleState:
        """A fork in which all who stand have full HP, so that few blows are cut short by a knock-out."""
        fork = steady_state(self._battle)
        for battler in fork.party.alive + fork.troop.alive:
            battler.hp = battler.stats.mhp
        return fork

    def _fork_without(self, key: str, without: Condition) -> tuple[BattleState, Battler]:
        fork = self._healed_fork()
        bearer = fork.battlers[key]
        _take_off(bearer, without)
        return fork, bearer

    def _bout(self, fork: BattleState, bearer: Battler, choice: int) -> Bout:
        """The bearer has a turn, time passes, and the other side goes for it."""
        foe_point = (1 if choice else SKILLED) / self.foe_hp_per_action
        party_point = -PARTY_HP / self.party_hp_per_action
        own, other = (party_point, foe_point) if bearer.is_actor else (foe_point, party_point)
        by_bearer = other * _take_turn(fork, bearer, choice)
        if not (bearer.alive and bearer.has_hp):
            return Bout(by_bearer, 0)
        full = bearer.stats.mhp
        bearer.hp = hp = max(full * 3 // 4, 1)
        fire_at("tick", bearer, bearer)
        to_bearer = own * (hp - bearer.hp - full * bearer.stats.hrg) / (1 if bearer.is_actor else SKILLED)
        share = 1 / max(sum(hero.has_hp for hero in bearer.side.alive), 1) if bearer.is_actor else FOCUSED
        for rival in bearer.side.other.alive:
            skill = _usual_move(rival, choice)
            if skill and bearer.alive and bearer in candidates(rival, skill):
                bearer.hp, hp = full, rival.hp
                fork.flow.play_move(rival, skill, bearer, press)
                to_bearer += share * (own * (full - bearer.hp) + other * (hp - rival.hp))
        return Bout(by_bearer, to_bearer)


def _put_on(bearer: Battler, condition: Condition) -> None:
    if isinstance(condition, Stacked):
        bearer.add_state(condition.state.id, stacks=condition.stacks)
    elif isinstance(condition, Buff):
        bearer.shift_buff(condition.param, condition.step, 1)
    else:
        bearer.position = condition
        bearer.settle()


def _take_off(bearer: Battler, condition: Condition) -> None:
    if isinstance(condition, Stacked):
        bearer.remove_state(condition.state.id)
    elif isinstance(condition, Buff):
        bearer.reset_buff(condition.param)
    else:
        _put_on(bearer, "ground")


def _take_turn(fork: BattleState, battler: Battler, choice: int) -> float:
    """The HP that it takes from the other side."""
    skill, stats = _usual_move(battler, choice), battler.stats
    if skill is None or stats.restriction > 1:  # it can't move, or may hit its own side
        return 0
    return _attack(fork, battler, skill, 0) * max(1 + stats.moves + sum(stats.extra_actions), 0)


def _attack(fork: BattleState, user: Battler, skill: Skill, place: int) -> float:
    rivals, targets = user.side.other.alive, candidates(user, skill)
    if not targets:
        return 0
    lost = sum([rival.hp_lost for rival in rivals])
    fork.flow.play_move(user, skill, targets[place], press)
    return sum([rival.hp_lost for rival in rivals]) - lost


def _usual_move(battler: Battler, choice: int) -> Skill | None:
    """A member's plain attack, then its other attacks, by `choice`. An enemy's favourite attack."""
    if isinstance(battler, Hero):
        skills = [battler.stats.attack]
        if choice:
            skills += [s for s in battler.skills() if _is_attack(s) and not (s.team or refusal(battler, s))]
        skill = skills[choice % len(skills)]
        return None if refusal(battler, skill) else skill
    assert isinstance(battler, Foe)
    options = [option for option in open_options(battler) if _is_attack(option.action.skill)]
    return max(options, key=lambda option: option.rating).action.skill if options else None


def _is_attack(skill: Skill) -> bool:
    return skill.damage is not None and skill.target in FOE_SCOPES
