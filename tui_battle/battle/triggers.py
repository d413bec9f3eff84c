"""Firing triggers: effects that content ties to a moment."""

from collections.abc import Iterable, Sequence

from tui_battle.battle.effects import apply
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model.effects import Revive
from tui_battle.database.model.traits import Moment, Trigger

_DEEPEST = 6
_MOST_AT_ONCE = 500


def fire_at(moment: Moment, owner: Battler, other: Battler) -> None:
    if triggers := owner.stats.triggers.get(moment):
        fire(triggers, owner, other)


def fire_all(battle: BattleState, moment: Moment, owners: Iterable[Battler] | None = None) -> None:
    for owner in battle.party.members + battle.troop.members if owners is None else owners:
        if triggers := owner.stats.triggers.get(moment):
            fire(triggers, owner, owner)


def fire(triggers: Sequence[Trigger], owner: Battler, other: Battler) -> None:
    """Triggers may set each other off, but only so deep and so often."""
    battle = owner.battle
    if not battle.trigger_depth:
        battle.triggers_fired = 0
    elif battle.trigger_depth >= _DEEPEST or battle.triggers_fired > _MOST_AT_ONCE:
        return
    for at, trigger in enumerate(triggers):
        if trigger.when and not holds(trigger.when)(owner, other, battle):
            continue
        if _is_due(trigger, owner, triggers[:at].count(trigger) if trigger.once_per else 0):
            battle.trigger_depth += 1
            battle.triggers_fired += 1
            outer, battle.firing = battle.firing, trigger
            for effect in trigger.effects:
                apply(effect, owner, other, battle)
            battle.firing = outer
            battle.trigger_depth -= 1


def _is_due(trigger: Trigger, owner: Battler, copy: int) -> bool:
    """Each copy of a medal has its own `once_per`, and a second revival is kept for the next fall."""
    battle = owner.battle
    if trigger.on == "fallen":
        if copy and owner.alive:
            return False
    elif not owner.alive:
        raises = trigger.on == "turn_end" and any(isinstance(e, Revive) for e in trigger.effects)
        if not (owner.dead and raises):
            return False
    if not trigger.once_per:
        return trigger.chance >= 1 or battle.dice.happens(trigger.chance, "trigger")
    stamp = {"action": battle.action_count, "turn": battle.round, "battle": 0}[trigger.once_per]
    if battle.last_fired.get((owner.key, trigger, copy)) == stamp:
        return False
    if trigger.chance < 1 and not battle.dice.happens(trigger.chance, "trigger"):
        return False
    battle.last_fired[owner.key, trigger, copy] = stamp
    return True
