"""Whether a battler can use a skill or item now, and paying for it."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from msgspec import Struct

from tui_battle.battle.actions.per_hit_traits import live_sum
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.stats import CANNOT_MOVE
from tui_battle.database.model.effects import Flee
from tui_battle.database.model.records import Item, Skill
from tui_battle.database.phrases import pool_name

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler


class Price(Struct, frozen=True, gc=False):
    """What a skill asks of one set of stats, so far as that can't change."""

    barred: str
    mp: int
    tp: int
    short_of_mp: str
    short_of_tp: str
    shared: dict[str, int]
    """HP and the party's pools, before any discount."""
    plain: bool
    """MP and TP are all that is left to check."""


def refusal(user: Battler, skill: Skill) -> str:
    """Why the user can't use this now; empty if it can."""
    price = user.stats.prices.get(skill) or _work_out_price(user, skill)
    if price.barred:
        return price.barred
    if user.hidden:
        return "Not here."
    if user.mp < price.mp:
        return price.short_of_mp
    if user.tp < price.tp:
        return price.short_of_tp
    return "" if price.plain else _further_refusal(user, skill, price)


def pay(user: Battler, skill: Skill) -> None:
    """As in RPG Maker nothing settles, so a forced action can leave MP below 0 for a moment."""
    price = user.stats.prices.get(skill) or _work_out_price(user, skill)
    if price.mp or price.tp:
        user.mp -= price.mp
        user.tp -= price.tp
        if user.mp < 0 or user.tp < 0:
            user.settled = False
    if price.plain:
        return
    field = user.field
    if isinstance(skill, Item) and skill.consumable and user.is_actor:
        field.stock(skill.id, -1)
    for pool, amount in _shared_costs(user, skill, price).items():
        if pool == "hp":
            user.gain_hp(-min(amount, user.hp - 1))
        else:
            field.gain_pool(pool, -amount)


def costs(user: Battler, skill: Skill) -> dict[str, int]:
    """What this user would pay, by pool."""
    price = user.stats.prices.get(skill) or _work_out_price(user, skill)
    own = {pool: amount for pool, amount in (("mp", price.mp), ("tp", price.tp)) if amount}
    return own if price.plain else own | _shared_costs(user, skill, price)


def _shared_costs(user: Battler, skill: Skill, price: Price) -> dict[str, int]:
    """Costs in HP and from the party's pools. Enemies have no pools, and use such skills free."""
    for hero in user.field.party.members if price.shared else ():
        if "discount" in hero.stats.live:
            return _discounted_costs(user, skill, _discount(user, skill))
    return price.shared


def _discounted_costs(user: Battler, skill: Skill, discount: int) -> dict[str, int]:
    field, stats = user.field, user.stats
    paid = {"hp": skill.cost["hp"]} if skill.cost.get("hp") else {}
    for pool_id, amount in skill.cost.items():
        if amount > 0 and user.is_actor and (pool := field.database.system.pools.get(pool_id)):
            if pool.unit == 1:
                amount = max(amount - discount, 1)
            if pool.unit == 1 and "pays_in_hp" in stats.tags:
                paid["hp"] = paid.get("hp", 0) + amount
            else:
                paid[pool_id] = amount
    return paid


def _discount(user: Battler, skill: Skill) -> int:
    field = user.field
    outer, field.move = field.move, Move(user, skill, frozenset(skill.tags))
    discount = sum(live_sum("discount", hero, user) for hero in field.party.members)
    field.move = outer
    return floor(discount)


def _further_refusal(user: Battler, skill: Skill, price: Price) -> str:
    field = user.field
    if user.is_actor:
        if isinstance(skill, Item) and not field.bag.get(skill.id):
            return "None left."
        if not field.flow.can_escape and _flees(skill):
            return "There is no escaping this fight."
    for pool, amount in _shared_costs(user, skill, price).items():
        if amount > (user.hp - 1 if pool == "hp" else field.pools[pool]):
            return f"Not enough {pool_name(user.field.database, pool)}."
    for actor_id in skill.team:
        mate = field.actors.get(actor_id)
        if mate is not user and (
            mate is None or mate not in field.party.alive or not field.flow.is_free(mate)
        ):
            return f"{field.database.actors[actor_id].name} must be free to join in."
    if skill.requires and not holds(skill.requires)(user, user, field):
        return "The moment is not right."
    return ""


def _work_out_price(user: Battler, skill: Skill) -> Price:
    pools = user.field.database.system.pools
    own = {pool: amount for pool, amount in skill.cost.items() if pool in ("mp", "tp") and pool not in pools}
    special = isinstance(skill, Item) or skill.team or skill.requires or _flees(skill)
    price = user.stats.prices[skill] = Price(
        barred=_lasting_refusal(user, skill),
        mp=floor(own.get("mp", 0) * user.stats.mcr),
        tp=own.get("tp", 0),
        short_of_mp=f"Not enough {pool_name(user.field.database, 'mp')}.",
        short_of_tp=f"Not enough {pool_name(user.field.database, 'tp')}.",
        shared=_discounted_costs(user, skill, 0),
        plain=not special and len(own) == len(skill.cost),
    )
    return price


def _lasting_refusal(user: Battler, skill: Skill) -> str:
    stats = user.stats
    if not skill.in_battle:
        return "Not for use in battle."
    if stats.restriction >= CANNOT_MOVE:
        return "Unable to move."
    if isinstance(skill, Item):
        return "Items are sealed." if "item" in stats.seal_tag else ""
    is_skill = skill.type or (
        user.is_actor and skill.id not in (user.field.database.system.guard_skill, "spy")
    )
    tags = {*skill.tags, "attack" if skill is stats.attack else "skill" if is_skill else ""}
    if skill.id in stats.seal_skill or skill.type in stats.seal_skill_type or tags & stats.seal_tag:
        return "Sealed."
    wielded = {weapon.type for weapon in user.build.weapons()}
    if skill.weapon_types and user.is_actor and wielded.isdisjoint(skill.weapon_types):
        return "Needs another kind of weapon."
    return ""


def _flees(skill: Skill) -> bool:
    return any(isinstance(effect, Flee) for effect in skill.effects)
