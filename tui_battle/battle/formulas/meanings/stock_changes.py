"""The meanings of RPG Maker's less usual changes. Many apply the effect of an event command."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING

from tui_battle.battle.formulas.meanings.battlers import OF_BATTLERS, gain, param_index, whole
from tui_battle.battle.formulas.meanings.forms import Meanings
from tui_battle.battle.formulas.meanings.stock_queries import experience_rate, may_change
from tui_battle.battle.formulas.meanings.world import piece_by_number
from tui_battle.battle.model.action import Action
from tui_battle.battle.model.battler import replaced
from tui_battle.battle.targeting import random_aim
from tui_battle.database.faults import printable
from tui_battle.database.model import effects
from tui_battle.database.model.records import Equipment, Item

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.hero import Hero
    from tui_battle.battle.model.side import Side
    from tui_battle.battle.model.state import BattleState

LAST_TARGET, RANDOM_TARGET = -2, -1
LONGEST_NAME = 200
_TIMINGS = {1: "action_end", 2: "turn_end"}


def _apply(battle: BattleState, who: Battler, effect: effects.BaseEffect) -> None:
    battle.flow.apply(effect, who, who, battle)


def _on_battler(make: Callable[..., effects.BaseEffect]) -> Callable[..., None]:
    return lambda battle, who, *arguments: _apply(battle, who, make(*arguments))


def _on_battle(make: Callable[..., effects.BaseEffect]) -> Callable[..., None]:
    return lambda battle, *arguments: _apply(battle, battle.foes[0], make(*arguments))


def _extend_buff(battle: BattleState, who: Battler, number: float, turns: float) -> None:
    index = param_index(number)
    who.buff_turns = replaced(who.buff_turns, index, max(who.buff_turns[index], whole(turns)))


def _shake_off_states(battle: BattleState, who: Battler) -> None:
    for state in who.states:
        if state.damage_removes and battle.dice.below(100, "formula") < state.damage_removes:
            who.remove_state(state.id)


def _on_damage(battle: BattleState, who: Battler, amount: float) -> None:
    _shake_off_states(battle, who)
    who.gain_tp(floor(50 * amount / who.stats.mhp * who.stats.tcr))


def _clear_growth(battle: BattleState, who: Battler) -> None:
    for index, amount in enumerate(who.growth):
        who.grow(index, -amount)


def _regenerating(*pools: str) -> Callable[[BattleState, Battler], None]:
    def regenerate(battle: BattleState, who: Battler) -> None:
        stats = who.stats
        amounts = {
            "hp": max(floor(stats.mhp * stats.hrg), -who.most_slip_damage),
            "mp": floor(stats.mmp * stats.mrg),
            "tp": floor(100 * stats.trg),
        }
        for pool in pools if who.alive else ():
            gain(who, pool, amounts[pool])

    return regenerate


def _plan(battle: BattleState, who: Battler, key: str, place: float) -> None:
    skill, aim = battle.database.skills[key], whole(place)
    if aim == RANDOM_TARGET:
        aim = random_aim(who, skill)
    who.actions = [Action(skill, who.last_target if aim == LAST_TARGET else aim)]


def _equip(battle: BattleState, hero: Hero, slot: float, piece: object) -> None:
    key = piece.id if isinstance(piece, Equipment) else ""
    _apply(battle, hero, effects.Equip(slot=whole(slot), piece=key))


def _equip_by_number(battle: BattleState, hero: Hero, slot: float, key: str) -> None:
    is_weapon = hero.slots()[whole(slot) - 1] == hero.slots()[0]
    _equip(battle, hero, slot - 1, piece_by_number(battle, "weapon" if is_weapon else "armor", key))


def _force_equip(battle: BattleState, hero: Hero, slot: float, piece: object) -> None:
    hero.wear(range(len(hero.equips)).index(whole(slot)), piece if isinstance(piece, Equipment) else None)
    hero.settle()


def _discard(battle: BattleState, hero: Hero, piece: Equipment) -> None:
    if piece in hero.equips:
        _force_equip(battle, hero, hero.equips.index(piece), None)


def _strip(battle: BattleState, hero: Hero) -> None:
    for slot in range(len(hero.equips)):
        if may_change(hero, slot):
            _equip(battle, hero, slot, None)


def _set_experience(battle: BattleState, hero: Hero, amount: float) -> None:
    _apply(battle, hero, effects.GainExperience(amount=whole(amount) - hero.exp))


def _gaining_goods(sign: int) -> Callable[..., None]:
    def change(battle: BattleState, side: Side, goods: object, amount: float, worn: bool) -> None:
        if isinstance(goods, Item | Equipment):
            effect = effects.GainItem(item=goods.id, amount=sign * whole(amount), strip=worn)
            _apply(battle, battle.foes[0], effect)

    return change


def _consume(battle: BattleState, owner: object, item: object) -> None:
    if isinstance(item, Item) and item.consumable:
        battle.stock(item.id, -1)


def _swap(battle: BattleState, side: Side, one: float, other: float) -> None:
    members, first, second = battle.members, whole(one), whole(other)
    members[first], members[second] = members[second], members[first]
    battle.line_up_party()


BATTLERS: Meanings = {
    "addNewState": OF_BATTLERS["addState"],
    "eraseState": OF_BATTLERS["removeState"],
    "resetStateCounts": lambda battle, who, key: key in who.stacks and who.add_state(key),
    "clearStates": lambda battle, who: who.remove_states(s for s in who.states if s.id != battle.knockout),
    "removeBattleStates": lambda battle, who: who.remove_states(s for s in who.states if s.ends_with_battle),
    "removeStatesAuto": lambda battle, who, timing: who.expire(_TIMINGS.get(timing, "")),
    "removeStatesByDamage": _shake_off_states,
    "onDamage": _on_damage,
    "consumeItem": _consume,
    "removeCurrentAction": lambda battle, who: setattr(who, "actions", who.actions[1:]),
    "updateStateTurns": lambda battle, who: who.count_down(who.states),
    "increaseBuff": lambda battle, who, n: who.shift_buff(param_index(n), 1, 0),
    "decreaseBuff": lambda battle, who, n: who.shift_buff(param_index(n), -1, 0),
    "overwriteBuffTurns": _extend_buff,
    "eraseBuff": OF_BATTLERS["removeBuff"],
    "clearBuffs": OF_BATTLERS["removeAllBuffs"],
    "removeBuffsAuto": lambda battle, who: who.expire_buffs(),
    "updateBuffTurns": lambda battle, who: who.count_down_buffs(),
    "clearParamPlus": _clear_growth,
    "initTp": lambda battle, who: who.gain_tp(battle.dice.below(25, "formula") - who.tp),
    "chargeTpByDamage": lambda battle, who, share: who.gain_tp(floor(50 * share * who.stats.tcr)),
    "regenerateHp": _regenerating("hp"),
    "regenerateMp": _regenerating("mp"),
    "regenerateTp": _regenerating("tp"),
    "regenerateAll": _regenerating("hp", "mp", "tp"),
    **dict.fromkeys(("paySkillCost", "useItem"), lambda battle, who, skill: battle.flow.pay(who, skill)),
    "refresh": lambda battle, who: who.settle(),
    "clearTpbChargeTime": lambda battle, who: battle.flow.empty_gauge(who),
    "clearActions": lambda battle, who: setattr(who, "actions", []),
    "forceAction": _plan,
    "die": lambda battle, who: who.gain_hp(-who.hp),
    "revive": lambda battle, who: who.gain_hp(0 if who.hp else 1),
    **dict.fromkeys(("escape", "hide"), _on_battler(effects.Flee)),
    "appear": _on_battler(effects.Appear),
    "transform": _on_battler(lambda key: effects.Transform(enemy=key)),
    "gainExp": lambda battle, hero, amount: _set_experience(
        battle, hero, hero.exp + amount * experience_rate(hero)
    ),
    "changeExp": _set_experience,
    "changeLevel": lambda battle, hero, level: _set_experience(
        battle, hero, hero.exp_for(min(max(whole(level), 1), hero.top_level))
    ),
    "levelUp": _on_battler(lambda: effects.GainLevels(amount=1)),
    "levelDown": _on_battler(lambda: effects.GainLevels(amount=-1)),
    "learnSkill": _on_battler(lambda key: effects.Learn(skill=key)),
    "forgetSkill": _on_battler(lambda key: effects.Learn(skill=key, forget=True)),
    "changeClass": _on_battler(lambda key, keep: effects.ChangeClass(class_id=key, keep_experience=keep)),
    "changeEquip": _equip,
    "changeEquipById": _equip_by_number,
    "forceChangeEquip": _force_equip,
    "discardEquip": _discard,
    "clearEquipments": _strip,
    "setName": _on_battler(lambda name: effects.Rename(name=printable(name[:LONGEST_NAME]))),
}

SIDES: Meanings = {
    "gainGold": lambda battle, side, amount: battle.gain_gold(whole(amount)),
    "loseGold": lambda battle, side, amount: battle.gain_gold(-whole(amount)),
    "gainItem": _gaining_goods(1),
    "loseItem": _gaining_goods(-1),
    "consumeItem": _consume,
    "addActor": _on_battle(lambda side, key: effects.ChangeMember(actor=key)),
    "removeActor": _on_battle(lambda side, key: effects.ChangeMember(actor=key, leave=True)),
    "reviveBattleMembers": lambda battle, side: [hero.gain_hp(1) for hero in side.fallen()],
    "swapOrder": _swap,
}

ALONE: Meanings = {
    "$gameTemp.reserveCommonEvent": _on_battle(lambda key: effects.Reserve(script=key)),
    "BattleManager.abort": _on_battle(lambda: effects.End(outcome="abort")),
    "BattleManager.forceAction": lambda battle, who: who.actions and battle.flow.force(who, who.actions[0]),
}
