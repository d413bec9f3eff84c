"""The meanings of the words for battlers.

An actor's word asked of an enemy, or the reverse, meets a missing attribute: an error, as in RPG Maker.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from tui_battle.battle.formulas.arithmetic import rounded
from tui_battle.battle.formulas.meanings.forms import Meanings, Pure
from tui_battle.battle.formulas.meanings.guards import unnested
from tui_battle.battle.formulas.values import ThrownError, from_id
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import CANNOT_MOVE, LARGEST, MAX_TP, allows
from tui_battle.battle.protocol import events
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Equipment, Skill
from tui_battle.database.model.tags import BattlerTag

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.hero import Hero

_XPARAMS = ("hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg")
_SPARAMS = ("tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr")


def _numbered(count: int, query: Callable[[Any, int], object], otherwise: object = math.nan) -> Pure:
    """A query about one of `count` figures, which has another answer for a number that is none of them."""
    return Pure(lambda who, n: query(who, int(n)) if 0 <= n < count and n.is_integer() else otherwise)


def of_param(query: Callable[[Any, int], object], otherwise: object = math.nan) -> Pure:
    return _numbered(len(PARAMS), query, otherwise)


def _figure(names: Sequence[str]) -> Pure:
    return _numbered(len(names), lambda who, n: getattr(who.stats, names[n]))


def _member_of(name: str) -> Pure:
    return Pure(lambda who, key: key in getattr(who.stats, name))


def _ids(keys: Iterable[str]) -> list[float | str]:
    return sorted(map(from_id, keys), key=lambda key: (isinstance(key, str), key))


def _level(who: Battler) -> float:
    return who.level if who.is_actor or not who.battle.database.system.rpg_maker else math.nan


def _param_plus(who: Hero, index: int) -> int:
    worn = _worn(who) if who.is_actor else []
    return who.growth[index] + sum(piece.stats.get(PARAMS[index], 0) for piece in worn)


def _worn(hero: Hero) -> list[Equipment]:
    return [piece for piece in (*hero.equips, *hero.badges) if piece]


def _is_confused(who: Battler) -> bool:
    return not who.hidden and 0 < who.stats.restriction < CANNOT_MOVE


def _mp_cost(who: Battler, skill: Skill) -> int:
    return math.floor(skill.cost.get("mp", 0) * who.stats.mcr)


def _can_use(battle: BattleState, who: Battler, skill: object) -> bool:
    return isinstance(skill, Skill) and battle.flow.usable(who, skill)


def whole(amount: float) -> int:
    """An argument, rounded as JavaScript rounds."""
    if math.isnan(amount):
        raise ThrownError
    return int(rounded(min(max(amount, -LARGEST), LARGEST)))


def gain(who: Battler, pool: str, amount: int) -> None:
    event = events.Recovered if amount > 0 else events.Damaged
    change = {"hp": who.gain_hp, "mp": who.gain_mp, "tp": who.gain_tp}[pool]
    change(amount, event(who.key, abs(amount), pool) if amount else None)


def param_index(number: float) -> int:
    return range(len(PARAMS)).index(whole(number))


_FIGURES: Meanings = {
    **{name: name for name in ("hp", "mp", "tp")},
    **{f"_{name}": name for name in ("hp", "mp", "tp")},
    **{name: f"stats.{name}" for name in (*PARAMS, *_XPARAMS, *_SPARAMS)},
    "def": "stats.def_",
    "level": Pure(_level),
    "hpRate": Pure(lambda who: who.hp / who.stats.mhp),
    "mpRate": Pure(lambda who: who.mp / who.stats.mmp if who.stats.mmp else 0),
    "tpRate": Pure(lambda who: who.tp / MAX_TP),
    "maxTp": Pure(lambda who: MAX_TP),
    "param": of_param(lambda who, index: who.stats.params[index]),
    "paramBase": of_param(lambda who, index: who.build.base[index] - _param_plus(who, index)),
    "paramPlus": of_param(_param_plus),
    "paramRate": of_param(lambda who, index: who.stats.param_rate.get(PARAMS[index], 1)),
    "paramBuffRate": of_param(lambda who, index: who.buffs[index] * 0.25 + 1),
    "xparam": _figure(_XPARAMS),
    "sparam": _figure(_SPARAMS),
    "elementRate": Pure(lambda who, key: who.stats.element_rate.get(key, 1)),
    "stateRate": Pure(lambda who, key: who.stats.state_rate.get(key, 1)),
    "debuffRate": of_param(lambda who, index: who.stats.debuff_rate.get(PARAMS[index], 1), otherwise=1),
}

_CONDITION: Meanings = {
    "isActor": "is_actor",
    "isEnemy": Pure(lambda who: not who.is_actor),
    "isAlive": "alive",
    "isDead": "dead",
    "isDying": Pure(lambda who: who.alive and who.hp < who.stats.mhp / 4),
    "isHidden": "hidden",
    "isAppeared": Pure(lambda who: not who.hidden),
    "isGuard": Pure(lambda who: who.stats.guarding and not who.hidden),
    "isSubstitute": Pure(lambda who: who.stats.substitutes and who.can_move),
    "isAutoBattle": "stats.auto_battle",
    "isPreserveTp": Pure(lambda who: BattlerTag.PRESERVE_TP in who.stats.tags),
    "canMove": "can_move",
    "canInput": Pure(lambda who: not (who.hidden or who.stats.restriction or who.stats.auto_battle)),
    "restriction": "stats.restriction",
    "isRestricted": Pure(lambda who: not who.hidden and who.stats.restriction > 0),
    "isConfused": Pure(_is_confused),
    "confusionLevel": Pure(lambda who: who.stats.restriction if _is_confused(who) else 0),
    "states": Pure(lambda who: list(who.states)),
    "_states": Pure(lambda who: [from_id(state.id) for state in who.states]),
    "isStateAffected": Pure(lambda who, key: key in who.stacks),
    "isStateExpired": Pure(lambda who, key: key in who.stacks and who.state_turns[key] == 0),
    "isStateResist": _member_of("state_resist"),
    "stateResistSet": Pure(lambda who: _ids(who.stats.state_resist)),
    "isDeathStateAffected": "knocked_out",
    "deathStateId": Pure(lambda who: from_id(who.battle.knockout)),
    "buff": of_param(lambda who, index: who.buffs[index]),
    "_buffs": Pure(lambda who: list(who.buffs)),
    "isBuffAffected": of_param(lambda who, index: who.buffs[index] > 0, otherwise=False),
    "isDebuffAffected": of_param(lambda who, index: who.buffs[index] < 0, otherwise=False),
    "isBuffOrDebuffAffected": of_param(lambda who, index: who.buffs[index] != 0, otherwise=False),
    "isMaxBuffAffected": of_param(lambda who, index: who.buffs[index] == 2, otherwise=False),
    "isMaxDebuffAffected": of_param(lambda who, index: who.buffs[index] == -2, otherwise=False),
    "isBuffExpired": of_param(lambda who, index: who.buff_turns[index] == 0, otherwise=False),
}

_PLACE: Meanings = {
    "name": "name",
    "index": Pure(lambda who: who.side.members.index(who) if who in who.side.members else -1),
    "isBattleMember": Pure(lambda who: who in who.side.members),
    "friendsUnit": "side",
    "opponentsUnit": "side.other",
    "result": "battle.move",
}

_SKILLS: Meanings = {
    "attackElements": Pure(lambda who: _ids(who.stats.attack_element)),
    "attackStates": Pure(lambda who: [from_id(key) for key, _ in who.stats.attack_states]),
    "attackStatesRate": Pure(lambda who, key: dict(who.stats.attack_states).get(key, 0)),
    "attackSpeed": "stats.attack_speed",
    "attackTimesAdd": Pure(lambda who: max(who.stats.attack_hits, 0)),
    "attackSkillId": Pure(lambda who: from_id(who.stats.attack.id)),
    "guardSkillId": Pure(lambda who: from_id(who.battle.database.system.guard_skill)),
    "actionPlusSet": Pure(lambda who: list(who.stats.extra_actions)),
    "numActions": Pure(lambda who: len(who.actions)),
    "addedSkills": Pure(lambda who: [from_id(skill.id) for skill in who.stats.added_skills]),
    "addedSkillTypes": Pure(lambda who: _ids(who.stats.skill_type)),
    "isSkillSealed": _member_of("seal_skill"),
    "isSkillTypeSealed": _member_of("seal_skill_type"),
    "skillMpCost": Pure(_mp_cost),
    "skillTpCost": Pure(lambda who, skill: skill.cost.get("tp", 0)),
    "canPaySkillCost": Pure(
        lambda who, skill: who.mp >= _mp_cost(who, skill) and who.tp >= skill.cost.get("tp", 0)
    ),
    "canUse": partial(unnested, _can_use),
    "canAttack": lambda battle, who: unnested(_can_use, battle, who, who.stats.attack),
    "canGuard": lambda battle, who: unnested(
        _can_use, battle, who, battle.database.skills.get(battle.database.system.guard_skill)
    ),
    "canEquip": Pure(lambda who, piece: isinstance(piece, Equipment) and allows(who.stats, piece)),
    "isEquipWtypeOk": _member_of("weapon_type"),
    "isEquipAtypeOk": _member_of("armor_type"),
    "isEquipTypeLocked": _member_of("lock_slot"),
    "isEquipTypeSealed": _member_of("seal_slot"),
    "isDualWield": Pure(lambda who: BattlerTag.DUAL_WIELD in who.stats.tags),
}

_ACTORS: Meanings = {
    "actor": "actor",
    "actorId": Pure(lambda hero: from_id(hero.actor.id)),
    "_actorId": Pure(lambda who: from_id(who.kind) if who.is_actor else None),
    "currentClass": "job",
    "_classId": Pure(lambda who: from_id(who.job.id) if who.is_actor else None),
    "isClass": Pure(lambda hero, job: hero.job is job),
    "currentExp": "exp",
    "expForLevel": Pure(lambda hero, level: hero.exp_for(int(level))),
    "currentLevelExp": Pure(lambda hero: hero.exp_for(hero.level)),
    "nextLevelExp": Pure(lambda hero: hero.exp_for(hero.level + 1)),
    "nextRequiredExp": Pure(lambda hero: hero.exp_for(hero.level + 1) - hero.exp),
    "maxLevel": "top_level",
    "isMaxLevel": Pure(lambda hero: hero.level >= hero.top_level),
    "skills": Pure(lambda hero: list(hero.skills())),
    "hasSkill": Pure(lambda hero, key: any(skill.id == key for skill in hero.skills())),
    "isLearnedSkill": Pure(lambda hero, key: any(skill.id == key for skill in hero.learned)),
    "equips": Pure(lambda hero: list(hero.equips)),
    "weapons": Pure(lambda hero: [piece for piece in _worn(hero) if piece.kind == "weapon"]),
    "armors": Pure(lambda hero: [piece for piece in _worn(hero) if piece.kind != "weapon"]),
    "isEquipped": Pure(lambda hero, piece: piece in _worn(hero)),
    "hasWeapon": Pure(lambda hero, piece: piece in _worn(hero) and piece.kind == "weapon"),
    "hasArmor": Pure(lambda hero, piece: piece in _worn(hero) and piece.kind != "weapon"),
    "hasNoWeapons": Pure(lambda hero: all(piece.kind != "weapon" for piece in _worn(hero))),
    "isWtypeEquipped": Pure(lambda hero, key: any(p.kind == "weapon" and p.type == key for p in _worn(hero))),
}

_ENEMIES: Meanings = {
    "enemy": "enemy",
    "enemyId": Pure(lambda foe: from_id(foe.enemy.id)),
    "_enemyId": Pure(lambda who: None if who.is_actor else from_id(who.kind)),
    "originalName": "enemy.name",
    "exp": "enemy.exp",
    "gold": "enemy.gold",
}

_CHANGES: Meanings = {
    "addState": lambda battle, who, key: who.add_state(key),
    "removeState": lambda battle, who, key: who.remove_state(key),
    "addBuff": lambda battle, who, n, turns: who.shift_buff(param_index(n), 1, whole(turns)),
    "addDebuff": lambda battle, who, n, turns: who.shift_buff(param_index(n), -1, whole(turns)),
    "removeBuff": lambda battle, who, n: who.reset_buff(param_index(n)),
    "removeAllBuffs": lambda battle, who: [who.reset_buff(index) for index in range(len(PARAMS))],
    "addParam": lambda battle, who, n, amount: who.grow(param_index(n), whole(amount)),
    "gainHp": lambda battle, who, amount: gain(who, "hp", whole(amount)),
    "gainMp": lambda battle, who, amount: gain(who, "mp", whole(amount)),
    "gainTp": lambda battle, who, amount: gain(who, "tp", whole(amount)),
    "gainSilentTp": lambda battle, who, amount: who.gain_tp(whole(amount)),
    "setHp": lambda battle, who, amount: gain(who, "hp", whole(amount) - who.hp),
    "setMp": lambda battle, who, amount: gain(who, "mp", whole(amount) - who.mp),
    "setTp": lambda battle, who, amount: gain(who, "tp", whole(amount) - who.tp),
    "clearTp": lambda battle, who: who.gain_tp(-who.tp),
    "recoverAll": lambda battle, who: who.recover_all(),
}

_OURS: Meanings = {
    "kind": "kind",
    "position": "position",
    "tired": "tired",
    "hasTag": Pure(lambda who, tag: tag in who.stats.tags),
    "stacks": Pure(lambda who, key: who.stacks.get(key, 0)),
    "isFront": "is_front",
    "isBack": "is_back",
}

OF_BATTLERS = _FIGURES | _CONDITION | _PLACE | _SKILLS | _ACTORS | _ENEMIES | _CHANGES | _OURS
