"""Our record of each kind of row. Ids that lead nowhere are noted and left out."""

from math import ceil
from typing import Any, Literal, cast

from msgspec.structs import replace

from tui_battle.database.model import records
from tui_battle.database.model.base import PARAMS, TOP_LEVEL
from tui_battle.database.rpgmaker import audio, codes, looks, rows
from tui_battle.database.rpgmaker.project import GOODS, Place, key
from tui_battle.database.rpgmaker.scripts.commands import ITEM_CATEGORIES
from tui_battle.database.rpgmaker.scripts.conditions import action_condition, page_condition
from tui_battle.database.rpgmaker.scripts.events import event_steps
from tui_battle.database.rpgmaker.words import clean, one_line, skill_message, state_message

GUARD_SKILL = 2
MV_SCOPES: dict[int, records.Scope] = {
    1: "one_foe", 2: "all_foes", 3: "random_foes", 4: "random_foes", 5: "random_foes", 6: "random_foes",
    7: "one_ally", 8: "all_allies", 9: "one_fallen", 10: "all_fallen", 11: "user",
}  # fmt: skip
MZ_SCOPES: dict[int, records.Scope] = {**MV_SCOPES, 12: "any_ally", 13: "whole_side", 14: "everyone"}
HIT_TYPES = {1: "physical", 2: "magical"}
DAMAGE_TYPES: dict[int, tuple[Literal["damage", "recover", "drain"], Literal["hp", "mp"]]] = {
    1: ("damage", "hp"), 2: ("damage", "mp"), 3: ("recover", "hp"),
    4: ("recover", "mp"), 5: ("drain", "hp"), 6: ("drain", "mp"),
}  # fmt: skip
RESTRICTIONS: dict[int, Any] = {1: "attack_foe", 2: "attack_anyone", 3: "attack_friend", 4: "cannot_move"}
EXPIRIES: dict[int, Any] = {1: "action_end", 2: "turn_end"}
SPANS: dict[int, Any] = {0: "battle", 1: "turn"}


def _exact(figure: float) -> int:
    """A fraction is kept where the rules round only after using it, as the engines do."""
    return cast("int", figure)


def _entry(row: rows.Row, place: Place, stand_in_name: str = "") -> dict[str, Any]:
    assert place.kind
    name = one_line(row.name)
    return {
        "id": key(place.kind, place.number),
        "number": place.number,
        "name": name if name.strip() else stand_in_name,
    }


def _holder(row: rows.Holder, place: Place, stand_in_name: str = "") -> dict[str, Any]:
    return _entry(row, place, stand_in_name) | {"traits": codes.traits(row, place)}


def _usable(row: rows.Usable, place: Place) -> dict[str, Any]:
    target = (MZ_SCOPES if place.project.mz else MV_SCOPES).get(row.scope, "none")
    return _entry(row, place) | {
        "description": clean(row.description),
        "target": target,
        "random_targets": row.scope - 2 if target == "random_foes" else 1,
        "hit_type": HIT_TYPES.get(row.hit_type, "certain"),
        "success": row.success_rate * 0.01,
        "repeats": int(row.repeats),
        "speed": round(row.speed),
        "tp_gain": round(row.tp_gain),
        "in_battle": _in_battle(row),
        "damage": _damage(row.damage),
        "effects": codes.skill_effects(row, place),
        "animation": looks.skill_animation(row, place.project),
        "sound": audio.animation_sound(row.animation_id, place.project),
        "motion": looks.motion(row),
    }


def _in_battle(row: rows.Usable) -> bool:
    return row.occasion in (0, 1)


def _damage(damage: rows.Damage) -> records.Damage | None:
    if damage.type not in DAMAGE_TYPES:
        return None
    kind, pool = DAMAGE_TYPES[damage.type]
    formula = clean(damage.formula).strip() if isinstance(damage.formula, str) else damage.formula
    return records.Damage(
        formula=formula or 0,
        kind=kind,
        pool=pool,
        element="attack" if damage.element_id < 0 else str(damage.element_id),
        variance=_exact(damage.variance),
        critical=damage.critical,
    )


def skill(row: rows.Skill, place: Place) -> records.Skill:
    fields = _usable(row, place)
    if place.number == GUARD_SKILL and fields["target"] == "user":
        fields |= {"animation": "shield", "motion": "guard"}
    return records.Skill(
        **fields,
        type=str(row.stype_id),
        # A cost of 0 counts: a forced action can leave a pool below it.
        cost={"mp": int(row.mp_cost), "tp": ceil(row.tp_cost)},
        weapon_types=tuple(str(kind) for kind in (row.required_wtype_id1, row.required_wtype_id2) if kind),
        message=skill_message(row, place.project.mz),
    )


def item(row: rows.Item, place: Place) -> records.Item:
    if not _in_battle(row):
        # Unlike a skill it can't be forced, so its formula and common events are none of a battle's business.
        row = replace(row, damage=rows.Damage(), effects=[])
    return records.Item(
        **_usable(row, place),
        consumable=row.consumable,
        category=ITEM_CATEGORIES.get(row.itype_id, "item"),
        price=round(row.price),
    )


def _piece(row: rows.Piece, place: Place) -> dict[str, Any]:
    return _holder(row, place) | {
        "description": clean(row.description),
        "slot": str(row.etype_id),
        "stats": {param: _exact(figure) for param, figure in zip(PARAMS, row.params, strict=False) if figure},
        "price": round(row.price),
    }


def weapon(row: rows.Weapon, place: Place) -> records.Equipment:
    return records.Equipment(
        **_piece(row, place),
        kind="weapon",
        type=str(row.wtype_id),
        animation=looks.animation(row.animation_id, place.project),
        sound=audio.animation_sound(row.animation_id, place.project),
    )


def armor(row: rows.Armor, place: Place) -> records.Equipment:
    return records.Equipment(**_piece(row, place), kind="armor", type=str(row.atype_id))


def state(row: rows.State, place: Place) -> records.State:
    mz = place.project.mz
    return records.State(
        **_holder(row, place),
        restriction=RESTRICTIONS.get(row.restriction, "none"),
        priority=_exact(row.priority),
        expires=EXPIRIES.get(row.auto_removal_timing, "never"),
        turns=ceil(row.min_turns),
        max_turns=ceil(row.max_turns),
        damage_removes=ceil(row.chance_by_damage) if row.remove_by_damage else 0,
        restriction_removes=row.remove_by_restriction,
        ends_with_battle=row.remove_at_battle_end,
        on_actor=state_message(row.message1, mz),
        on_enemy=state_message(row.message2, mz),
        persists=state_message(row.message3, mz),
        on_removal=state_message(row.message4, mz),
    )


def actor_class(row: rows.Class, place: Place) -> records.Class:
    learns: dict[str, int] = {}
    for learning in row.learnings:
        if taught := place.at("learnings").find("skill", learning.skill_id):
            learns[taught] = min(learning.level, learns.get(taught, learning.level))
    return records.Class(
        **_holder(row, place),
        curves={
            param: cast("tuple[int, ...]", (*curve, *curve[-1:] * (TOP_LEVEL + 1 - len(curve))))
            for param, curve in zip(PARAMS, row.params, strict=False)
        },
        learns=learns,
        exp_curve=row.exp_params,
    )


def level(figure: int) -> int:
    return min(max(figure, 1), TOP_LEVEL)


def equips(row: rows.Actor, numbers: list[int | None], place: Place) -> tuple[str, ...]:
    """A piece for each slot. Only the actor's and its class's traits can make the second a weapon's."""
    project = place.project
    weapon_slots = 2 if codes.has_flag((row, project.classes.get(row.class_id)), codes.DUAL_WIELD) else 1
    by_slot = dict(enumerate(numbers))
    return tuple(
        place.find("weapon" if slot < weapon_slots else "armor", by_slot.get(slot) or 0)
        for slot in range(len(project.system.equip_types) - 1)
    )


def actor(row: rows.Actor, place: Place) -> records.Actor:
    return records.Actor(
        **_holder(row, place),
        description=clean(row.profile),
        class_id=place.at("classId").find("class", row.class_id),
        level=level(row.initial_level),
        max_level=level(row.max_level),
        equips=equips(row, row.equips, place.at("equips")),
        sprite=looks.sprite_key("actor", place.number),
    )


def enemy(row: rows.Enemy, place: Place) -> records.Enemy:
    actions, drops = place.at("actions"), place.at("dropItems")
    return records.Enemy(
        **_holder(row, place, f"Enemy {place.number}"),
        stats=dict(zip(PARAMS, map(_exact, row.params), strict=False)),
        actions=tuple(
            records.EnemyAction(
                skill=used, rating=_exact(action.rating), when=action_condition(action, actions)
            )
            for action in row.actions
            if (used := actions.find("skill", action.skill_id))
        ),
        exp=round(row.exp),
        gold=round(row.gold),
        drops=tuple(
            records.Drop(item=goods, one_in=max(_exact(drop.denominator), 1))
            for drop in row.drop_items
            if 1 <= drop.kind <= len(GOODS) and (goods := drops.find(GOODS[drop.kind - 1], drop.data_id))
        ),
        boss=codes.has_flag((row,), codes.BOSS_COLLAPSE),
        sprite=looks.sprite_key("enemy", place.number),
    )


def troop(row: rows.Troop, place: Place) -> records.Troop | None:
    """None for a troop with nobody in it."""
    members = tuple(
        records.TroopMember(enemy=kind, hidden=member.hidden)
        for member in row.members
        if (kind := place.at("members").find("enemy", member.enemy_id))
    )
    if not members:
        return None
    pages = (_page(page, place.at(f"page {at}")) for at, page in enumerate(row.pages, 1) if page.can_run)
    return records.Troop(**_entry(row, place, f"Troop {place.number}"), members=members, pages=tuple(pages))


def _page(page: rows.Page, place: Place) -> records.Page:
    when, turn_end = page_condition(page.conditions, place), page.conditions.turn_ending
    steps = event_steps(page.commands, place)
    return records.Page(steps=steps, when=when, turn_end=turn_end, span=SPANS.get(page.span, "moment"))


def common_event(row: rows.CommonEvent, place: Place) -> records.Script:
    return records.Script(**_entry(row, place), steps=event_steps(row.commands, place))
