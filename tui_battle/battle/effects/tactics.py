"""Effects on who is where, and who acts when."""

from tui_battle.battle.effects.registry import handles
from tui_battle.battle.model.action import Action, Projectile
from tui_battle.battle.model.battler import MOST_ACTIONS, Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.targeting import random_aim
from tui_battle.database.model import effects

_MOST_PROJECTILES = 24


@handles(effects.Flee)
def flee(effect: effects.Flee, a: Battler, b: Battler, battle: BattleState) -> None:
    b.leave()
    if not battle.party.members and not battle.dialect.any_flight_is_escape and battle.move.user:
        battle.move.stopped = True


@handles(effects.Move)
def move(effect: effects.Move, a: Battler, b: Battler, battle: BattleState) -> None:
    if b.alive and b.position != effect.to:
        b.position = effect.to
        battle.emit(events.Moved(b.key, effect.to))
        b.settle()


@handles(effects.GrantActions)
def grant_actions(effect: effects.GrantActions, a: Battler, b: Battler, battle: BattleState) -> None:
    if not b.alive or not effect.amount:
        return
    if effect.next_turn or not battle.flow.counts_actions:
        b.banked += effect.amount
    else:
        b.budget = min(max(b.budget + effect.amount, 0), MOST_ACTIONS)
    battle.note("extra_action" if effect.amount > 0 else "lost_action", b.name)


@handles(effects.React)
def react(effect: effects.React, a: Battler, b: Battler, battle: BattleState) -> None:
    skill, reactions = battle.database.skills[effect.skill], battle.reactions
    attacker = battle.move.user
    target = attacker if b.side is a.side and attacker and attacker.side is not a.side else b
    queued = any(user is a and action.skill is skill for user, action in reactions)
    if battle.move.kind != "reaction" and not queued:
        reactions.append((a, Action(skill, target.place)))


@handles(effects.Launch)
def launch(effect: effects.Launch, a: Battler, b: Battler, battle: BattleState) -> None:
    skill = battle.database.skills[effect.skill]
    if len(battle.projectiles) < _MOST_PROJECTILES:
        battle.projectiles.append(Projectile(a, skill, b.side, b.place, effect.turns + 1))
        battle.note("launched", a.name, skill.name, b.name)


@handles(effects.Steal)
def steal(effect: effects.Steal, a: Battler, b: Battler, battle: BattleState) -> None:
    items = battle.database.items
    takeable = [key for key in battle.bag if key in items and items[key].consumable]
    if isinstance(b, Foe) and b.alive and not b.loot and takeable and not battle.move.blocked:
        b.loot = takeable[battle.dice.below(len(takeable), "loot")]
        battle.stock(b.loot, -1)
        battle.note("stole", b.name, items[b.loot].name)


@handles(effects.DropLoot)
def drop_loot(effect: effects.DropLoot, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Foe):
        b.drop_loot()


@handles(effects.Study)
def study(effect: effects.Study, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Foe):
        if b.kind not in battle.studied:
            battle.studied += (b.kind,)
        battle.note("studied", b.enemy.name, b.enemy.description)


@handles(effects.Appear)
def appear(effect: effects.Appear, a: Battler, b: Battler, battle: BattleState) -> None:
    if not b.is_actor:
        b.appear()


@handles(effects.Transform)
def transform(effect: effects.Transform, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Foe) and (enemy := battle.database.enemies.get(effect.enemy)):
        b.transform(enemy)
        if b.actions:
            battle.flow.plan(b)


@handles(effects.Force)
def force(effect: effects.Force, a: Battler, b: Battler, battle: BattleState) -> None:
    skill = battle.database.skills.get(effect.skill)
    if skill and not b.knocked_out:
        if isinstance(effect.aim, int):
            aim = effect.aim
        else:
            aim = b.last_target if effect.aim == "last" else random_aim(b, skill)
        battle.flow.force(b, Action(skill, aim))


@handles(effects.Summon)
def summon(effect: effects.Summon, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.flow.bring_in(battle.database.enemies[effect.enemy], pays=False)


@handles(effects.StopMove)
def stop_move(effect: effects.StopMove, a: Battler, b: Battler, battle: BattleState) -> None:
    if battle.move.user:
        battle.move.stopped = True


@handles(effects.CancelTurn)
def cancel_turn(effect: effects.CancelTurn, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.flow.cancel_turn()


@handles(effects.End)
def end(effect: effects.End, a: Battler, b: Battler, battle: BattleState) -> None:
    if effect.outcome == "withdraw":
        for foe in battle.troop.alive:
            foe.leave()
    elif not battle.ending:
        battle.ending = "game_over" if effect.outcome == "defeat" else effect.outcome
        if effect.outcome != "training":
            battle.decide(effect.outcome)
