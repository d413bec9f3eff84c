"""What a move is worth to the party, in actions: its damage, its effects, and whatever it would set off."""

from collections.abc import Iterable, Sequence

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.perform import start_move
from tui_battle.battle.actions.previews import likely_damage
from tui_battle.battle.effects.registry import group
from tui_battle.battle.formulas import holds
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.battler import MAX_BUFF, Battler, replaced
from tui_battle.battle.model.stats import MAX_TP
from tui_battle.battle.players.foresight import FALL, Foresight, hurts
from tui_battle.battle.players.supposing import Condition, condition_worth, relief
from tui_battle.battle.protocol.timing import passed
from tui_battle.database.model import effects as fx
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Skill, State
from tui_battle.database.model.traits import Trigger

POOL = 3.0
"""A whole bar of MP, or of a party's pool, when it is half full."""
TP = 1.0
HUNCH = 0.25
"""A turn of a state whose use the previews don't show."""
SUMMONED = 1.5
PATIENCE = 8
"""After this many turns damage counts for more and more, so that caution can't stall a battle."""
DEEPEST = 2
ANSWERS = ("hit_taken", "attacked")
ON_USE = ("acted", "hit_dealt")
EVERY_TURN = ("tick", "turn_start", "turn_end", "go_ended")


class Appraiser:
    def __init__(self, sight: Foresight) -> None:
        self.sight, self.battle = sight, sight.battle
        self.haste = 1 + max(self.battle.state.round - PATIENCE, 0) / 5
        self.depth = 0
        self.backing = 0.0
        """The damage that the rest of the party has still to deal this turn."""
        self.to_act = {hero for hero in sight.heroes if sight.battle.state.flow.is_free(hero)}
        self.in_time = 1.0
        """The chance that the hit being appraised comes before the enemy's move."""
        self.promises: list[tuple[Battler, object, float]] = []
        """What the move last appraised would do: a battler, then `hp` and an amount, or a state."""

    def move(self, user: Battler, skill: Skill, targets: Sequence[Battler]) -> float:
        self.promises = []
        self.backing = self.sight.punch * len(self.to_act - {user})
        move = self.battle.state.move = start_move(user, compile_skill(skill))
        if skill.command:
            move.timing = passed(skill.command)
        share = skill.random_targets / max(len(targets), 1) if skill.target == "random_foes" else 1
        worth = sum(self._hit(user, skill, target, share) for target in targets)
        return worth + self.effects(skill.after, user, user) + skill.tp_gain * TP / 200

    def promise(self, user: Battler, skill: Skill) -> None:
        """Count on the move last appraised, while the rest of the party plans."""
        self.to_act.discard(user)
        self.sight.reliefs.clear()
        for battler, what, amount in self.promises:
            if what == "hp":
                self.sight.planned_hp[battler] += amount
            else:
                self.sight.claimed[battler, what] += 1
            stunned = isinstance(what, State) and what.restriction == "cannot_move"
            if not battler.is_actor and (stunned or (what == "hp" and self.sight.hp(battler) <= 0)):
                self.sight.discount(battler, 0.9 * self.sight.forestalls(user, skill, battler))

    def _hit(self, user: Battler, skill: Skill, target: Battler, share: float) -> float:
        sight, hostile = self.sight, user.side is not target.side and "harmless" not in skill.tags
        triggers = target.stats.triggers if hostile else {}
        self.in_time = self._in_time(user, skill, target)
        worth = 0.0
        for trigger in self._due(triggers.get("before_hit", ()), target, user):
            worth += trigger.chance * self.effects(trigger.effects, target, user)
            if any(isinstance(effect, fx.StopMove) for effect in trigger.effects):
                share *= 1 - trigger.chance
        landing = sight.landing(user, skill, target)
        amount = self.battle.state.move.damage = likely_damage(user, skill, target) if skill.damage else 0
        fells = False
        if skill.damage and amount:
            knack = sight.knack(user, skill)
            fells = skill.damage.pool == "hp" and amount * min(share, 1) >= sight.hp(target)
            # A blow that fells does so only if its command passes, or if it has plenty to spare.
            landing *= knack if fells and amount < 2 * sight.hp(target) else 1
            change = -amount * share * (1 if fells else knack)
            worth += landing * self._pool(target, skill.damage.pool, change, landing)
            if skill.damage.kind == "drain":
                worth += landing * self._pool(user, skill.damage.pool, -change)
        if skill.hit_type == "physical" and hostile and target.stats.cnt > 0:
            worth += target.stats.cnt * self._answer(target, target.attack_skill, user)
        if fells:
            answers = self._due(triggers.get("fallen", ()), target, target)
            follow = sum(each.chance * self.effects(each.effects, target, target) for each in answers)
        else:
            follow = self.effects(skill.effects, user, target) * sight.knack(user, skill)
            for moment in ANSWERS if triggers else ():
                for trigger in self._due(triggers.get(moment, ()), target, user):
                    follow += trigger.chance * self.effects(trigger.effects, target, user)
            if amount > 0:
                woken = [state for state in target.states if state.damage_removes]
                follow += sum(self._lose(target, state) * state.damage_removes / 100 for state in woken)
        return worth + follow * landing * min(share, 1)

    def _in_time(self, user: Battler, skill: Skill, target: Battler) -> float:
        rivals = self.sight.foes if target.is_actor else [target]
        return sum(self.sight.forestalls(user, skill, foe) for foe in rivals) / max(len(rivals), 1)

    def _due(self, triggers: Iterable[Trigger], owner: Battler, other: Battler) -> list[Trigger]:
        return [
            each for each in triggers if not each.when or holds(each.when)(owner, other, self.battle.state)
        ]

    # Effects

    def effects(self, effects: Iterable[fx.Effect], a: Battler, b: Battler) -> float:
        if not effects or self.depth > DEEPEST:
            return 0
        self.depth += 1
        worth = 0.0
        for effect in effects:
            for each in _receivers(effect, a, b):
                if not effect.when or holds(effect.when)(a, each, self.battle.state):
                    worth += self._effect(effect, a, each)
        self.depth -= 1
        return worth

    def _effect(self, effect: fx.Effect, a: Battler, b: Battler) -> float:
        battle, side = self.battle, 1 if b.is_actor else -1
        match effect:
            case fx.AddState():
                return self._inflict(effect, a, b)
            case fx.Recover(pool=pool):
                full = b.stats.mhp if pool == "hp" else b.stats.mmp
                return self._pool(
                    b, pool, (full * effect.share + evaluate(effect.amount, a, b, battle.state)) * b.stats.rec
                )
            case fx.Gain():
                return self._pool(b, effect.pool, evaluate(effect.amount, a, b, battle.state))
            case fx.Hurt():
                return self._pool(
                    b, "hp", -min(evaluate(effect.amount, a, b, battle.state), b.hp - (not effect.lethal))
                )
            case fx.Revive() if b.dead:
                return self._pool(b, "hp", evaluate(effect.amount, a, b, battle.state))
            case fx.RecoverAll():
                return self._pool(b, "hp", b.stats.mhp) + self._pool(b, "mp", b.stats.mmp)
            case fx.RemoveState(state=state) if state in b.stacks:
                return effect.chance * self._lose(b, battle.database.states[state])
            case fx.Cleanse(tags=tags) if b.alive:
                return sum(self._lose(b, state) for state in b.states if not set(tags).isdisjoint(state.tags))
            case fx.Buff() | fx.Debuff() | fx.RemoveBuff() | fx.RemoveDebuff() if b.alive:
                return self._buff(effect, b)
            case fx.Move(to=position) if position != b.position:
                return condition_worth(
                    self.sight, b, Condition.of(b)._replace(position=position), 2, self.in_time
                )
            case fx.GrantActions():
                return side * effect.amount * 0.8
            case fx.React(skill=key) | fx.Launch(skill=key) if key in battle.database.skills:
                return self._answer(a, battle.database.skills[key], b)
            case fx.Flee():
                return -FALL * 2 if b.is_actor else 0
            case fx.Summon():
                return -SUMMONED
            case fx.DropLoot():
                return 0.2
            case fx.Study() if b.kind not in battle.state.studied:
                return 0.05
        return 0

    def _answer(self, user: Battler, skill: Skill, target: Battler) -> float:
        """A counter-attack or a projectile."""
        if not hurts(skill) or not user.can_move:
            return 0
        return self._pool(target, "hp", -self.sight.blow(user, skill, target))

    # Pools

    def _pool(self, battler: Battler, pool: str, change: float, certainty: float = 1) -> float:
        if pool == "hp":
            if not self.depth or change > 0:
                self.promises.append((battler, "hp", change * certainty))
            return self.hero_hp(battler, change) if battler.is_actor else self._foe_hp(battler, change)
        left, size = self.stock(battler, pool)
        change = min(max(change, -left), size - left)
        return change * self.price(battler, pool) * (1 if battler.is_actor else -0.1)

    def stock(self, battler: Battler, pool: str) -> tuple[int, int]:
        if pool in self.battle.state.pools:
            return self.battle.state.pools[pool], self.battle.state.pool_size(pool)
        return (battler.tp, MAX_TP) if pool == "tp" else (battler.mp, battler.stats.mmp)

    def price(self, battler: Battler, pool: str) -> float:
        """Of one point. The less is left, the dearer it is."""
        left, size = self.stock(battler, pool)
        if pool == "tp" and pool not in self.battle.state.pools:
            return TP / size
        return POOL * (1.5 - left / size) / size if size else 0

    def hero_hp(self, hero: Battler, change: float) -> float:
        sight = self.sight
        hp = sight.hp(hero)
        if not hero.has_hp:  # each point keeps it out for a turn
            return max(min(change, 0), -sight.horizon) * 0.8 * max(sight.dealt(hero) / sight.punch, 0.3)
        after = min(hp + change, hero.stats.mhp)
        if hp <= 0:
            return FALL * min(sight.horizon / 3, 1) + after / sight.toll / 2 if change > 0 else 0
        return (
            sight.danger(hero, hp, sight.blows) - sight.danger(hero, after, sight.blows) - FALL * (after <= 0)
        )

    def _foe_hp(self, foe: Battler, change: float) -> float:
        sight = self.sight
        hp = sight.hp(foe)
        if hp <= 0:  # others will have felled it; the blow may still find someone else
            return -change / sight.punch * 0.1
        damage = min(max(-change, min(foe.hp + sight.planned_hp[foe] - foe.stats.mhp, 0)), hp)
        worth = damage / sight.punch * sight.priority.get(foe, 1) * self.haste
        if damage >= hp:
            last = all(other is foe or sight.hp(other) <= 0 for other in sight.foes)
            worth += 0.5 + last + 0.8 * self.in_time * sight.riddance(foe)
        elif damage > 0 and hp <= damage + self.backing:  # the others can finish it this turn
            worth += 0.7 * self.in_time * sight.riddance(foe) * damage / hp
        return worth * (0.6 if "dependent" in foe.stats.tags else 1)

    # States and buffs

    def _inflict(self, effect: fx.AddState, a: Battler, b: Battler) -> float:
        battle, stats = self.battle, b.stats
        state = battle.database.states.get(effect.state)
        if state is None or not b.alive or not stats.state_resist.isdisjoint((state.id, *state.tags)):
            return 0
        chance = evaluate(effect.chance, a, b, battle.state)
        if not effect.sure and a.side is not b.side:
            chance *= stats.state_rate.get(state.id, 1) - b.resistance.get(state.id, 0)
        chance = min(max(chance, 0), 1)
        if state.id == battle.state.knockout:
            return chance * self._pool(b, "hp", -self.sight.seen_hp(b), chance)
        held = b.stacks.get(state.id, 0)
        if not chance or held + self.sight.claimed[b, state] >= state.stacks:
            return 0
        self.promises.append((b, state, 0))
        changes = {other.id: 0 for other in b.states if state.group and other.group == state.group}
        changes |= (
            {state.cancels: 0}
            if state.cancels in b.stacks
            else {state.id: min(held + effect.stacks, state.stacks)}
        )
        turns = max(state.turns, (state.turns + state.max_turns) / 2)
        if effect.turns is not None:
            turns = evaluate(effect.turns, a, b, battle.state)
        kindly = a.side is b.side
        return chance * self._state(b, state, changes, turns + stats.state_turns.get(state.id, 0), kindly)

    def _lose(self, bearer: Battler, state: State) -> float:
        if state.id == self.battle.state.knockout:
            return self._pool(bearer, "hp", 1)
        if self.sight.claimed[bearer, state]:
            return 0
        self.promises.append((bearer, state, 0))
        return self._state(
            bearer, state, {state.id: 0}, bearer.state_turns[state.id], kindly=not bearer.is_actor
        )

    def _state(
        self, bearer: Battler, state: State, changes: dict[str, int], turns: float, kindly: bool
    ) -> float:
        """`kindly` is the guess at whether it is good for its bearer, where nothing else tells."""
        sight = self.sight
        ends_on = {
            trigger.on
            for trigger in state.triggers
            if any(
                isinstance(effect, fx.RemoveState) and effect.state == state.id for effect in trigger.effects
            )
        }
        if state.expires == "never":
            turns = 1 if ends_on.difference(ON_USE) else sight.horizon
        if state.damage_removes and not bearer.is_actor and len(sight.foes) == 1:
            turns = min(turns, 1)
        condition = Condition.of(bearer).with_stacks(changes)
        worth = condition_worth(
            sight, bearer, condition, turns, self.in_time, 1 if ends_on.intersection(ON_USE) else None
        )
        if "provoking" in state.tags and not worth:
            worth = relief(sight, bearer, condition)

        turns, side = min(turns, sight.stay(bearer)), 1 if bearer.is_actor else -1
        promised = len(self.promises)
        ticks = (effect for each in state.triggers if each.on in EVERY_TURN for effect in each.effects)
        each_turn = self.effects([e for e in ticks if not isinstance(e, fx.RemoveState)], bearer, bearer)
        for trait in state.traits:
            if trait.kind == "hrg" and not isinstance(trait.value, str):
                each_turn += self._pool(bearer, "hp", max(bearer.stats.mhp * trait.value, 1 - bearer.hp))
        del self.promises[promised:]
        if state.restriction != "none" and not bearer.is_actor:
            each_turn += HUNCH * self.in_time  # it can't heal, charge or call for help either
        elif not worth and not each_turn and (state.triggers or state.traits or state.tags):
            good = "good" in state.tags or (kindly and "bad" not in state.tags)
            each_turn = side * HUNCH * (1 if good else -1) * (turns > 1 or len(state.triggers) > len(ends_on))
        return worth + each_turn * turns * 0.8 * (-1 if changes.get(state.id) == 0 else 1)

    def _buff(self, effect: fx.Buff | fx.Debuff | fx.RemoveBuff | fx.RemoveDebuff, bearer: Battler) -> float:
        index = PARAMS.index(effect.param)
        stage, chance, turns = bearer.buffs[index], 1.0, bearer.buff_turns[index]
        match effect:
            case fx.Buff(turns=turns):
                after = min(stage + 1, MAX_BUFF)
            case fx.Debuff(turns=turns):
                after, chance = (
                    max(stage - 1, -MAX_BUFF),
                    min(bearer.stats.debuff_rate.get(effect.param, 1), 1),
                )
            case _:
                after = min(stage, 0) if isinstance(effect, fx.RemoveBuff) else max(stage, 0)
        if after == stage:
            return 0
        condition = Condition.of(bearer)._replace(buffs=replaced(bearer.buffs, index, after))
        return chance * condition_worth(self.sight, bearer, condition, turns, self.in_time)


def _receivers(effect: fx.Effect, a: Battler, b: Battler) -> Sequence[Battler]:
    """Those whom the effect would reach, found without dice, and without those named by id."""
    on = effect.on if isinstance(effect, fx.BattlerEffect) else "target"
    if on == "random_foe":
        return a.side.other.alive[:1]
    if on in ("party", "troop"):
        return (a.battle.party if on == "party" else a.battle.troop).alive
    return group(on, a, b, a.battle) if on in fx.GROUPS else ()
