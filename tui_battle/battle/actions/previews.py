"""What a move would do, worked out without touching the battle."""

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.perform import count_hits, start_move
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.dice import FixedDice
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.timing import passed
from tui_battle.battle.protocol.views import Preview
from tui_battle.database.model.effects import AddState, Hurt, React, StopMove
from tui_battle.database.model.records import Skill
from tui_battle.database.model.tags import MoveTag

_AT_THE_USER = ("target", "foes")


class DryRun:
    """Inside, formulas change nothing, every roll is a middling one, and nothing is reported. They nest."""

    __slots__ = ("_battle", "_kept")

    def __init__(self, battle: BattleState) -> None:
        self._battle = battle
        self._kept = battle.dice, battle.move, battle.reporting, battle.unsupported, battle.previewing

    def __enter__(self) -> None:
        battle = self._battle
        battle.dice, battle.reporting, battle.unsupported, battle.previewing = FixedDice(0.5), False, [], True

    def __exit__(self, *_: object) -> None:
        battle = self._battle
        battle.dice, battle.move, battle.reporting, battle.unsupported, battle.previewing = self._kept


def preview(user: Battler, skill: Skill, target: Battler) -> Preview:
    battle, compiled = user.battle, compile_skill(skill)
    with DryRun(battle):
        amount = _total(user, compiled, target, 0.5)
        stopped, hazard = _hazards(user, target)
        if stopped or not compiled.deals:
            return Preview(hazard=hazard)
        affinity = "" if compiled.heals else battle.flow.affinity(compiled, user, target)
        ends = [amount]
        if compiled.damage.variance or "random" in str(compiled.damage.formula):
            ends += _total(user, compiled, target, 0), _total(user, compiled, target, 0.999999)
        return Preview(amount, min(ends), max(ends), affinity, hazard)


def likely_damage(user: Battler, skill: Skill, target: Battler) -> int:
    """A preview's `amount` alone, for those who weigh many moves."""
    with DryRun(user.battle):
        amount = _total(user, compile_skill(skill), target, 0.5)
        return 0 if "before_hit" in target.stats.triggers and _hazards(user, target)[0] else amount


def _total(user: Battler, compiled: CompiledSkill, target: Battler, roll: float) -> int:
    battle = user.battle
    battle.dice = FixedDice(roll)
    move = battle.move = start_move(user, compiled)
    if compiled.skill.command and user.is_actor:
        move.timing = passed(compiled.skill.command)
    total = 0
    for hit in range(count_hits(move) if compiled.deals else 0):
        move.hit = hit
        move.damage = battle.flow.damage(compiled, user, target, False)
        total += move.damage
    return total


def _hazards(user: Battler, target: Battler) -> tuple[bool, bool]:
    """Would the target stop this hit, and would it make the user regret it?"""
    stopped = hazard = False
    if user.side is not target.side and MoveTag.HARMLESS not in user.battle.move.tags:
        for moment in ("before_hit", "hit_taken", "attacked"):
            for trigger in target.stats.triggers.get(moment, ()):
                if not trigger.when or holds(trigger.when)(target, user, user.battle):
                    stops = moment == "before_hit" and trigger.chance >= 1
                    for effect in trigger.effects:
                        stopped |= stops and isinstance(effect, StopMove)
                        hazard |= isinstance(effect, Hurt | React | AddState) and effect.on in _AT_THE_USER
    return stopped, hazard
