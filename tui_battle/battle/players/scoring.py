"""How good a position is for the party, from what any content has: HP, pools, items and who can do what harm.

Scores are in actions: 1 is what an ordinary member's plain attack achieves.
"""

from math import sqrt
from operator import attrgetter

from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import MAX_TP, NO_BUFFS
from tui_battle.battle.players.sparring import Buff, Sparring, Stacked

VICTORY = 1.5
DEFEAT = 60.0
FALL = 4.0
"""A member being knocked out."""
SCRATCH, WOUND = 0.4, 0.8
"""Lost HP costs the first at once, and the second more and more as the gauge empties."""
AT_RISK = 0.1
"""The share of a fall that it costs to be within one blow of it."""
STANDING = 0.5
THREAT = 0.9
"""A standing enemy costs the first in any case, and the second for each action's worth of its harm."""
FOCUS = 0.25
"""How much of that cost goes with its HP, so that a dangerous enemy is worth wearing down first."""
REINFORCEMENT = 0.25
"""How quickly summoned enemies count for less as more of them come, so that the bot turns on the summoner."""
POOL = 2.5
"""A whole bar of MP, or of a party's pool, when it is half full."""
REFILLING = 0.6
"""What a pool that fills by itself counts for."""
TP = 1.0
ITEM = 2.3
"""The last of an item. Each spare one is cheaper."""
BOSS_THRIFT = 0.35
"""Against a boss there is little to save anything for."""
ACTION = 1.0
"""One that is gained, lost or given to a team move."""
LASTING = 0.55
"""What a later turn counts for, against this one."""
LONGEST_VIEW = 5
"""In turns."""
PATIENCE = 8
"""After this many turns harm to enemies counts for more and more, so that caution can't stall a battle."""

_HP = attrgetter("hp")


class Scorer:
    """Scores the positions that can follow from one. Only differences between its scores mean anything."""

    def __init__(self, state: BattleState, sparring: Sparring) -> None:
        self._sparring = sparring
        self._bag = dict(state.bag)
        self._pool_sizes = {pool: state.pool_size(pool) for pool in state.pools}
        pools = state.database.system.pools
        self._pool_rates = {pool: REFILLING if pools[pool].per_turn else 1 for pool in state.pools}
        self._foes = {foe.key: (foe.hp, foe.hp_lost) for foe in state.troop.alive}
        self._summoned = 1 / (1 + REINFORCEMENT * sum(not foe.pays for foe in state.replaced))
        self._thrift = BOSS_THRIFT if any(foe.enemy.boss for foe in state.foes if foe.alive) else 1
        mortals = sum(hero.has_hp for hero in state.party.alive)
        self._fall = FALL if mortals > 1 else FALL * 3
        self._foe_point = (1 + max(state.round - PATIENCE, 0) / 4) / sparring.foe_hp_per_action
        self._party_harm = sparring.foe_hp_per_action * max(len(state.party.alive), 1) * 1.3
        threats = [sparring.threat(foe) for foe in state.troop.alive]
        self._heaviest = max([*threats, sum(threats) / max(mortals, 1)])
        """What one member may lose in a turn."""
        self._foe_costs = {foe.key: self._cost_of(foe) for foe in state.troop.alive}

    def score(self, state: BattleState) -> float:
        if state.outcome == "victory":
            return self._victory(state)
        score = self.goods(state) - (DEFEAT if state.outcome not in (None, "timeout") else 0)
        turns = self.turns_left(state)
        for hero in state.party.members:
            score += self.health(hero, hero.hp) + self.condition(hero, turns)
        for foe in state.troop.alive:
            score += self._foe(foe) + self.condition(foe, self.turns_of(foe, turns))
        return score

    def _victory(self, state: BattleState) -> float:
        """TP is dropped when a battle ends, which must not look like a reason to go on fighting."""
        heroes = [(hero, hp) for hero, hp in state.standing if hero.is_actor]
        health = sum(self.health(hero, hp, at_risk=False) for hero, hp in heroes)
        return VICTORY + health + self.goods(state) + TP * sum(1 - hero.tp / MAX_TP for hero, _ in heroes)

    def _foe(self, foe: Battler) -> float:
        hp, lost = self._foes.get(foe.key, (0, 0))
        # A newcomer, or one who rises again, must not look like a reason to spare an enemy.
        if foe.hp_lost - lost >= hp:
            return -STANDING / 2
        return self.health(foe, foe.hp)

    def turns_left(self, state: BattleState) -> float:
        """A guess at how long the battle will last."""
        return min(sum(map(_HP, state.troop.alive)) / self._party_harm + 0.5, LONGEST_VIEW)

    def turns_of(self, battler: Battler, turns: float) -> float:
        """For how many of those turns anyone will last."""
        return turns if battler.is_actor else min(battler.hp * 1.5 / self._party_harm + 0.5, turns)

    def gain(self, battler: Battler, hp: int, change: int) -> float:
        """What the party gains by a change in anyone's HP."""
        if hp > battler.stats.mhp:
            hp = battler.stats.mhp
        return self.health(battler, hp + change) - self.health(battler, hp)

    def health(self, battler: Battler, hp: float, at_risk: bool = True) -> float:
        """What it is worth to the party that this battler has this much HP."""
        full = battler.stats.mhp
        if not battler.is_actor:
            if hp <= 0:
                return 0.0
            standing, point = self._foe_costs.get(battler.key) or self._cost_of(battler)
            return -standing - point * (hp if hp < full else full)
        if not battler.has_hp:
            return 0.0
        lost = 1.0 if hp <= 0 else 0.0 if hp >= full else 1.0 - hp / full
        cost = full / self._sparring.party_hp_per_action * lost * (SCRATCH + WOUND * lost)
        if hp <= 0:
            return -cost - (self._fall if at_risk else FALL / 2)
        if at_risk and hp < self._heaviest * 2:
            cost += self._fall * AT_RISK * min(2 - hp / self._heaviest, 1)
        return -cost

    def _cost_of(self, foe: Battler) -> tuple[float, float]:
        """Of an enemy that stands, and of each point of its HP."""
        sparring = self._sparring
        standing = STANDING + THREAT * sparring.threat(foe) / sparring.party_hp_per_action
        weight = 1 if foe.battle.foe(foe.key).pays else self._summoned
        return weight * standing * (1 - FOCUS), weight * (self._foe_point + standing * FOCUS / foe.stats.mhp)

    def condition(self, battler: Battler, turns: float) -> float:
        """What its states, buffs and position will be worth, over the turns that are left."""
        if not battler.alive:
            return 0
        worth = battler.banked * (ACTION if battler.is_actor else -ACTION) / LASTING
        measured = self._sparring.worth
        for state in battler.states:
            lasts = turns if state.expires == "never" else min(battler.state_turns[state.id], turns)
            worth += measured(battler, Stacked(state, battler.stacks[state.id]), lasts)
        if battler.buffs is not NO_BUFFS:
            for param, stage in enumerate(battler.buffs):
                if stage:
                    buff = Buff(param, 1 if stage > 0 else -1)
                    worth += abs(stage) * measured(battler, buff, min(battler.buff_turns[param], turns))
        if battler.position != "ground":
            worth += measured(battler, battler.position, min(turns, 1.5))
        return worth * LASTING

    def goods(self, state: BattleState) -> float:
        """MP, TP, the party's pools and its items."""
        bars = tp = items = 0.0
        for hero in state.party.members:
            if full := hero.stats.mmp:
                bars += _bar(hero.mp / full)
            tp += hero.tp
        for pool, size in self._pool_sizes.items():
            if size:
                bars += _bar(min(state.pools[pool] / size, 1)) * self._pool_rates[pool]
        if state.bag != self._bag:
            for key, had in self._bag.items():
                if (left := state.bag.get(key, 0)) < had:
                    items += _stock(left) - _stock(had)
        return self._thrift * (POOL * bars + ITEM * items) + TP * tp / MAX_TP

    def low_pools(self, state: BattleState) -> tuple[bool, ...]:
        return tuple([state.pools[pool] * 2 < size for pool, size in self._pool_sizes.items()])

    def losses(self, before: BattleState, after: BattleState) -> dict[str, float]:
        """What each member has lost between two positions, by key."""
        turns, losses = self.turns_left(after), {}
        for hero in before.party.alive:
            twin = after.battlers[hero.key]
            loss = -self.gain(hero, hero.hp, twin.hp - hero.hp)
            if twin.stats is not hero.stats:
                loss += max(self.condition(hero, turns) - self.condition(twin, turns), 0)
            losses[hero.key] = max(loss, 0)
        return losses


def _bar(share: float) -> float:
    """The less is left, the dearer each point."""
    return share * (1.5 - share / 2)


def _stock(count: int) -> float:
    return 0.6 * count + 0.4 * sqrt(count)
