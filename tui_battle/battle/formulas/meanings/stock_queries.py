"""The meanings of RPG Maker's less usual queries."""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt
from typing import TYPE_CHECKING, Any

from tui_battle.battle.formulas.meanings.battlers import OF_BATTLERS, of_param
from tui_battle.battle.formulas.meanings.forms import Fixed, Meanings, OfUser, Pure
from tui_battle.battle.formulas.meanings.guards import unnested
from tui_battle.battle.formulas.meanings.sides import pieces_in_bag
from tui_battle.battle.formulas.values import from_id, item_at
from tui_battle.battle.protocol.views import GaugeView
from tui_battle.battle.targeting import FALLEN_SCOPES, FOE_SCOPES, WHOLE_SCOPES, random_target
from tui_battle.database.formula.vocabulary.stock import COSMETIC_FUNCTIONS, COSMETIC_METHODS, MAP_FACTS
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Item, Skill
from tui_battle.database.model.tags import BattlerTag

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.hero import Hero
    from tui_battle.battle.model.side import Side
    from tui_battle.battle.model.state import BattleState

_SPECIAL_FLAGS = ("auto_battle", "guard", "substitute", "preserve_tp")
_FRIEND_SCOPES = ("user", "one_ally", "all_allies", "one_fallen", "all_fallen", "any_ally", "whole_side")


def _of_skill(query: Callable[[Skill], object]) -> Callable[[BattleState], object]:
    return lambda battle: query(battle.move.skill)


def _of_damage(kind: str = "", pool: str = "") -> Callable[[BattleState], object]:
    def query(skill: Skill) -> bool:
        damage = skill.damage
        return damage is not None and kind in ("", damage.kind) and pool in ("", damage.pool)

    return _of_skill(query)


def _gauge(who: Battler) -> GaugeView:
    return who.battle.flow.gauge_views().get(who.key) or GaugeView("", 0, 0)


def _repeats(battle: BattleState) -> int:
    return battle.flow.count_hits(battle.move)


def _hit_chance(battle: BattleState, target: object) -> float:
    skill, user = battle.move.skill, battle.move.user
    return skill.success * (user.stats.hit if user and skill.hit_type == "physical" else 1)


def _evasion(battle: BattleState, target: Battler) -> float:
    return {"physical": target.stats.eva, "magical": target.stats.mev}.get(battle.move.skill.hit_type, 0)


def _critical_chance(battle: BattleState, target: Battler) -> float:
    damage, user = battle.move.skill.damage, battle.move.user
    return user.stats.cri * (1 - target.stats.cev) if user and damage and damage.critical else 0


def _element_rate(battle: BattleState, target: Battler) -> float:
    damage, user = battle.move.skill.damage, battle.move.user
    return target.stats.rate_for(damage.element, user.stats) if damage and user else 1


def _outside(name: str) -> Callable[..., float]:
    """The count of battles takes in this one."""
    return lambda battle, *_: battle.variables.get(name, 0) + (name == "earlier_battles")


def _has_weapon_for(who: Any, skill: Skill) -> bool:
    if not (who.is_actor and skill.weapon_types):
        return True
    return any(piece and piece.kind == "weapon" and piece.type in skill.weapon_types for piece in who.equips)


def _usable_skills(battle: BattleState, hero: Hero) -> list[Skill]:
    return [skill for skill in hero.skills() if battle.flow.usable(hero, skill)]


def _is_addable(battle: BattleState, who: Battler, key: str) -> bool:
    return key in battle.database.states and who.accepts(battle.database.states[key])


def _is_restricted_out(battle: BattleState, who: Battler, key: str) -> bool:
    return battle.database.states[key].restriction_removes and who.stats.restriction > 0


def _most(who: Battler, index: int) -> float:
    dialect = who.battle.dialect
    return (dialect.most_for_actors if who.is_actor else dialect.most_for_enemies)[index]


def may_change(hero: Hero, slot: int) -> bool:
    kind = hero.slots()[slot]
    return kind not in hero.stats.lock_slot and kind not in hero.stats.seal_slot


def experience_rate(hero: Hero) -> float:
    earns = hero in hero.side.members or hero.battle.database.system.reserves_gain_exp
    return hero.stats.exr * earns


def _random_fallen(battle: BattleState, side: Side) -> Battler | None:
    fallen = side.fallen()
    return fallen[battle.dice.below(len(fallen), "formula")] if fallen else None


def _smooth(side: Side, place: float, among: list[Battler]) -> object:
    member = item_at(list(side.members), max(place, 0.0))
    return member if member in among else next(iter(among), None)


def _gold_rate(battle: BattleState, side: Side) -> int:
    return 2 if battle.party.has(BattlerTag.DOUBLE_GOLD) else 1


def _enemies(battlers: list[Any]) -> list[Any]:
    return [battler.enemy for battler in battlers]


ALONE: Meanings = {
    "this.item": "battle.move.skill",
    "this.subject": "a",
    "this.friendsUnit": "a.side",
    "this.opponentsUnit": "a.side.other",
    "this.isSkill": _of_skill(lambda skill: not isinstance(skill, Item)),
    "this.isItem": _of_skill(lambda skill: isinstance(skill, Item)),
    "this.isAttack": OfUser(lambda user: user.battle.move.skill is user.stats.attack),
    "this.isGuard": lambda battle: (
        battle.move.skill is battle.database.skills.get(battle.database.system.guard_skill)
    ),
    "this.isCertainHit": _of_skill(lambda skill: skill.hit_type == "certain"),
    "this.isPhysical": _of_skill(lambda skill: skill.hit_type == "physical"),
    "this.isMagical": _of_skill(lambda skill: skill.hit_type == "magical"),
    "this.isForOpponent": _of_skill(lambda skill: skill.target in (*FOE_SCOPES, "everyone")),
    "this.isForFriend": _of_skill(lambda skill: skill.target in (*_FRIEND_SCOPES, "everyone")),
    "this.isForOne": _of_skill(lambda skill: skill.target not in (*WHOLE_SCOPES, "none")),
    "this.isForUser": _of_skill(lambda skill: skill.target == "user"),
    "this.isForRandom": _of_skill(lambda skill: skill.target == "random_foes"),
    "this.isForDeadFriend": _of_skill(lambda skill: skill.target in FALLEN_SCOPES),
    "this.numTargets": _of_skill(lambda skill: skill.random_targets * (skill.target == "random_foes")),
    "this.isHpEffect": _of_damage(pool="hp"),
    "this.isMpEffect": _of_damage(pool="mp"),
    "this.isDamage": _of_damage("damage"),
    "this.isRecover": _of_damage("recover"),
    "this.isDrain": _of_damage("drain"),
    "this.isHpRecover": _of_damage("recover", "hp"),
    "this.isMpRecover": _of_damage("recover", "mp"),
    "this.isForAll": _of_skill(lambda skill: skill.target in WHOLE_SCOPES),
    "this.numRepeats": lambda battle: unnested(_repeats, battle) if battle.move.user else 0,
    "this.itemHit": _hit_chance,
    "this.itemEva": _evasion,
    "this.itemCri": _critical_chance,
    "this.calcElementRate": _element_rate,
    "this.lukEffectRate": lambda battle, target: (battle.move.user or target).stats.luck_against(
        target.stats
    ),
    **{word: _outside(name) for word, name in MAP_FACTS.items()},
    **dict.fromkeys(COSMETIC_FUNCTIONS, Fixed(None)),
}

BATTLERS: Meanings = {
    "_level": Pure(lambda who: who.level if who.is_actor else None),
    "isStateAddable": _is_addable,
    "isStateRestrict": _is_restricted_out,
    "buffLength": Pure(lambda who: len(PARAMS)),
    "paramBasePlus": of_param(lambda who, index: max(who.build.base[index], 0)),
    "paramMin": of_param(lambda who, index: who.battle.dialect.least[index]),
    "paramMax": of_param(_most),
    "maxSlipDamage": "most_slip_damage",
    "speed": "speed",
    "tpbChargeTime": lambda battle, who: _gauge(who).charge,
    "isTpbCharged": lambda battle, who: _gauge(who).mode == "charged",
    "tpbSpeed": Pure(lambda who: sqrt(who.stats.agi) + 1),
    "turnCount": lambda battle, who: battle.flow.turn_of(who),
    "isActing": lambda battle, who: who is battle.move.user,
    "isUndecided": lambda battle, who: not who.actions and who is not battle.move.user,
    "isWaiting": lambda battle, who: bool(who.actions) and who is not battle.move.user,
    "isInputting": Fixed(False),
    "isFormationChangeOk": Fixed(True),
    "profile": "actor.description",
    "collapseType": Pure(lambda who: int("boss_collapse" in who.stats.tags)),
    "slotType": Pure(lambda who: int(BattlerTag.DUAL_WIELD in who.stats.tags)),
    "specialFlag": Pure(lambda who, number: item_at(list(_SPECIAL_FLAGS), number) in who.stats.tags),
    "isOccasionOk": Pure(lambda who, skill: skill.in_battle),
    "isSkillWtypeOk": Pure(_has_weapon_for),
    **dict.fromkeys(("meetsSkillConditions", "meetsItemConditions"), OF_BATTLERS["canUse"]),
    "meetsUsableItemConditions": Pure(lambda who, skill: who.can_move and skill.in_battle),
    **dict.fromkeys(("canEquipWeapon", "canEquipArmor"), OF_BATTLERS["canEquip"]),
    "usableSkills": lambda battle, hero: unnested(_usable_skills, battle, hero),
    "skillTypes": OF_BATTLERS["addedSkillTypes"],
    "equipSlots": Pure(lambda hero: [from_id(slot) for slot in hero.slots()]),
    "isEquipChangeOk": Pure(lambda hero, slot: may_change(hero, int(slot))),
    "bareHandsElementId": lambda battle, hero: from_id(battle.database.system.unarmed_element),
    "finalExpRate": Pure(experience_rate),
    "dropItemRate": lambda battle, foe: 2 if battle.party.has(BattlerTag.DOUBLE_DROPS) else 1,
    **dict.fromkeys(COSMETIC_METHODS, Pure(lambda who: None)),
}

SIDES: Meanings = {
    "randomTarget": Pure(lambda side: random_target(side.alive) if side.alive else None),
    "randomDeadTarget": _random_fallen,
    "smoothTarget": Pure(lambda side, place: _smooth(side, place, side.alive)),
    "smoothDeadTarget": Pure(lambda side, place: _smooth(side, place, side.fallen())),
    "steps": _outside("steps"),
    "allBattleMembers": lambda battle, side: battle.members[: battle.flow.room],
    "equipItems": lambda battle, side: pieces_in_bag(battle, True) + pieces_in_bag(battle, False),
    "goldRate": _gold_rate,
    "goldTotal": lambda battle, side: (
        sum(each.gold for each in _enemies(side.fallen())) * _gold_rate(battle, side)
    ),
    "enemyNames": Pure(lambda side: list(dict.fromkeys(each.name for each in _enemies(side.alive)))),
    "troop": lambda battle, side: battle.database.troops[battle.setup.troop],
}

RESULTS: Meanings = {
    "isHit": Fixed(True),
    "missed": Fixed(False),
    "evaded": Fixed(False),
    "physical": Pure(lambda move: move.skill.hit_type == "physical"),
}
