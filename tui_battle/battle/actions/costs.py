"""Whether a battler can use a skill or item now, and paying for it."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from tui_battle.battle.actions.per_hit_traits import live_sum
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.stats import CANNOT_MOVE, Price
from tui_battle.battle.protocol.refusals import NO_ESCAPE, Reason, Refusal
from tui_battle.database.model.effects import Flee
from tui_battle.database.model.records import Item, Skill
from tui_battle.database.model.tags import BattlerTag, MoveTag

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler

_SHORT_OF_MP, _SHORT_OF_TP = Refusal(Reason.NOT_ENOUGH, "mp"), Refusal(Reason.NOT_ENOUGH, "tp")


def price_of(user: Battler, skill: Skill) -> Price:
    return user.stats.prices.get(skill) or _work_out_price(user, skill)


def refusal(user: Battler, skill: Skill) -> Refusal | None:
    """Why the user can't use this now, if there is a reason."""
    price = user.stats.prices.get(skill) or _work_out_price(user, skill)
    if price.barred:
        return price.barred
    if user.hidden:
        return Refusal(Reason.ABSENT)
    if user.mp < price.mp:
        return _SHORT_OF_MP
    if user.tp < price.tp:
        return _SHORT_OF_TP
    return None if price.plain else _further_refusal(user, skill, price)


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
    battle = user.battle
    for partner in partners(user, skill):
        partner.gain_tp(-price.tp)
    if type(skill) is Item and skill.consumable and user.is_actor:
        battle.stock(skill.id, -1)
    for pool, amount in _shared_costs(user, skill, price).items():
        if pool == "hp":
            user.gain_hp(-min(amount, user.hp - 1))
        else:
            battle.gain_pool(pool, -amount)


def partners(user: Battler, skill: Skill) -> list[Battler]:
    """Those who pay for a joint skill beside its user."""
    if not skill.joint:
        return []
    return [ally for ally in user.side.members if ally.kind in skill.team and ally is not user]


def costs(user: Battler, skill: Skill) -> dict[str, int]:
    """What this user would pay, by pool."""
    price = user.stats.prices.get(skill) or _work_out_price(user, skill)
    own = {pool: amount for pool, amount in (("mp", price.mp), ("tp", price.tp)) if amount}
    return own if price.plain else own | _shared_costs(user, skill, price)


def _shared_costs(user: Battler, skill: Skill, price: Price) -> dict[str, int]:
    """Costs in HP and from the party's pools. Enemies have no pools, and use such skills free."""
    for hero in user.battle.party.members if price.shared else ():
        if "discount" in hero.stats.live:
            return _discounted_costs(user, skill, _discount(user, skill))
    return price.shared


def _discounted_costs(user: Battler, skill: Skill, discount: int) -> dict[str, int]:
    battle, stats = user.battle, user.stats
    paid = {"hp": skill.cost["hp"]} if skill.cost.get("hp") else {}
    for pool_id, amount in skill.cost.items():
        if amount > 0 and user.is_actor and (pool := battle.database.system.pools.get(pool_id)):
            if pool.unit == 1:
                amount = max(amount - discount, 1)
            if pool.unit == 1 and BattlerTag.PAYS_IN_HP in stats.tags:
                paid["hp"] = paid.get("hp", 0) + amount
            else:
                paid[pool_id] = amount
    return paid


def _discount(user: Battler, skill: Skill) -> int:
    battle = user.battle
    outer, battle.move = battle.move, Move(user, skill, frozenset(skill.tags))
    discount = sum(live_sum("discount", hero, user) for hero in battle.party.members)
    battle.move = outer
    return floor(discount)


def _further_refusal(user: Battler, skill: Skill, price: Price) -> Refusal | None:
    battle = user.battle
    if user.is_actor:
        if type(skill) is Item and not battle.bag.get(skill.id):
            return Refusal(Reason.NONE_LEFT)
        if not battle.can_escape and _flees(skill):
            return NO_ESCAPE
    for pool, amount in _shared_costs(user, skill, price).items():
        if amount > (user.hp - 1 if pool == "hp" else battle.pools[pool]):
            return Refusal(Reason.NOT_ENOUGH, pool)
    for actor_id in skill.team:
        mate = battle.actors.get(actor_id)
        if mate is not user and (
            mate is None or mate not in battle.party.alive or not battle.flow.is_free(mate)
        ):
            return Refusal(Reason.TEAM_NOT_FREE, actor_id)
    for partner in partners(user, skill):
        if partner.stats.restriction:
            return Refusal(Reason.TEAM_NOT_FREE, partner.kind)
        if partner.tp < price.tp:
            return Refusal(Reason.PARTNER_SHORT_OF_TP, partner.key)
    if skill.requires and not holds(skill.requires)(user, user, battle):
        return Refusal(Reason.REQUIREMENT_UNMET)
    return None


def _work_out_price(user: Battler, skill: Skill) -> Price:
    pools = user.battle.database.system.pools
    own = {pool: amount for pool, amount in skill.cost.items() if pool in ("mp", "tp") and pool not in pools}
    special = isinstance(skill, Item) or skill.team or skill.requires or _flees(skill)
    price = user.stats.prices[skill] = Price(
        barred=_lasting_refusal(user, skill),
        mp=floor(own.get("mp", 0) * user.stats.mcr),
        tp=own.get("tp", 0),
        shared=_discounted_costs(user, skill, 0),
        plain=not special and len(own) == len(skill.cost),
    )
    return price


def _lasting_refusal(user: Battler, skill: Skill) -> Refusal | None:
    stats = user.stats
    if not skill.in_battle:
        return Refusal(Reason.NOT_FOR_BATTLE)
    if stats.restriction >= CANNOT_MOVE:
        return Refusal(Reason.CANNOT_MOVE)
    if isinstance(skill, Item):
        return Refusal(Reason.ITEMS_SEALED) if MoveTag.ITEM in stats.seal_tag else None
    is_skill = skill.type or (
        user.is_actor and skill.id not in (user.battle.database.system.guard_skill, "spy")
    )
    tags = {*skill.tags, MoveTag.ATTACK if skill is stats.attack else MoveTag.SKILL if is_skill else ""}
    if skill.id in stats.seal_skill or skill.type in stats.seal_skill_type or tags & stats.seal_tag:
        return Refusal(Reason.SEALED)
    wielded = {weapon.type for weapon in user.build.weapons()}
    if skill.weapon_types and user.is_actor and wielded.isdisjoint(skill.weapon_types):
        return Refusal(Reason.WRONG_WEAPON)
    return None


def _flees(skill: Skill) -> bool:
    return any(isinstance(effect, Flee) for effect in skill.effects)
