"""RPG Maker's numbered traits and effects, in our vocabulary. Those that battles never read are left out."""

import math
from collections.abc import Iterable
from typing import Any

from tui_battle.database.model import effects
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.traits import MULTIPLIED_FIGURES, SUMMED_FIGURES, Trait
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.project import Kind, Place

PARAM_NUMBERS = dict(enumerate(PARAMS))

FIGURES: dict[int, dict[int, Any]] = {
    22: dict(enumerate(SUMMED_FIGURES[:10])),
    23: dict(enumerate(MULTIPLIED_FIGURES)),
}
PLAIN_FIGURES: dict[int, Any] = {33: "attack_speed", 34: "attack_hits", 61: "extra_action"}
PARAM_RATES: dict[int, Any] = {12: "debuff_rate", 21: "param_rate"}
KEYED: dict[int, Any] = {
    11: "element_rate", 13: "state_rate", 14: "state_resist", 31: "attack_element", 32: "attack_state",
    35: "attack_skill", 41: "skill_type", 42: "seal_skill_type", 43: "add_skill", 44: "seal_skill",
    51: "weapon_type", 52: "armor_type", 53: "lock_slot", 54: "seal_slot",
}  # fmt: skip
KEYED_WITH_VALUE = {11, 13, 32}
KEYED_BY_ROW: dict[int, Kind] = {13: "state", 14: "state", 32: "state", 35: "skill", 43: "skill", 44: "skill"}
ATTACK_SKILL = 35
DUAL_WIELD = (55, 1)
BOSS_COLLAPSE = (63, 1)
FLAGS = {
    DUAL_WIELD: "dual_wield", BOSS_COLLAPSE: "boss_collapse",
    (62, 0): "auto_battle", (62, 1): "guard", (62, 2): "substitute", (62, 3): "preserve_tp",
    (64, 2): "no_surprise", (64, 3): "more_preemptive", (64, 4): "double_gold", (64, 5): "double_drops",
}  # fmt: skip


def traits(row: rows.Holder, place: Place) -> tuple[Trait, ...]:
    place = place.at("traits")
    return tuple(filter(None, [_trait(trait, place) for trait in row.traits]))


def has_flag(holders: Iterable[rows.Holder | None], flag: tuple[int, int]) -> bool:
    return any((trait.code, trait.data_id) == flag for row in holders if row for trait in row.traits)


def _trait(trait: rows.Trait, place: Place) -> Trait | None:
    code, number = trait.code, trait.data_id
    if code in FIGURES:
        return Trait(kind=FIGURES[code][number], value=trait.value) if number in FIGURES[code] else None
    if code in PLAIN_FIGURES:
        return Trait(kind=PLAIN_FIGURES[code], value=trait.value)
    if code in PARAM_RATES and number in PARAM_NUMBERS:
        return Trait(kind=PARAM_RATES[code], of=PARAM_NUMBERS[number], value=trait.value)
    if code in KEYED and (code != ATTACK_SKILL or place.project.mz):
        of = place.find(KEYED_BY_ROW[code], number) if code in KEYED_BY_ROW else str(number)
        value = trait.value if code in KEYED_WITH_VALUE else 1
        return Trait(kind=KEYED[code], of=of, value=value) if of else None
    return Trait(kind="tag", of=FLAGS[code, number]) if (code, number) in FLAGS else None


def skill_effects(row: rows.Usable, place: Place) -> tuple[effects.Effect, ...]:
    place = place.at("effects")
    return tuple(filter(None, [_effect(effect, place) for effect in row.effects]))


def _effect(effect: rows.Effect, place: Place) -> effects.Effect | None:
    number, value = effect.data_id, effect.value1
    param = PARAM_NUMBERS.get(number)
    match effect.code:
        case 11 | 12:
            return effects.Recover(
                pool="hp" if effect.code == 11 else "mp", share=value, amount=effect.value2
            )
        case 13:
            return effects.Gain(pool="tp", amount=math.floor(value))
        case 21 if number == 0:
            return effects.AttackStates(chance=value)
        case 21 if state := place.find("state", number):
            return effects.AddState(state=state, chance=value)
        case 22 if state := place.find("state", number):
            return effects.RemoveState(state=state, chance=value)
        case 31 if param:
            return effects.Buff(param=param, turns=int(value))
        case 32 if param:
            return effects.Debuff(param=param, turns=int(value))
        case 33 if param:
            return effects.RemoveBuff(param=param)
        case 34 if param:
            return effects.RemoveDebuff(param=param)
        case 41 if number == 0:
            return effects.Flee()
        case 42 if param:
            return effects.Grow(param=param, amount=math.floor(value))
        case 43 if skill := place.find("skill", number):
            return effects.Learn(skill=skill)
        case 44 if script := place.find("common event", number):
            return effects.Reserve(script=script)
    return None
