"""What a won battle pays."""

from math import floor

from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.state import Field
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking, ChoiceRequest, MenuEntry
from tui_battle.database.model.system import Upgrade

TOP_PARTY_LEVEL = 27


def beaten(field: Field) -> list[Foe]:
    """Those who pay: not the summoned, nor any who fled or never appeared."""
    return [foe for foe in field.flow.replaced + field.foes if foe.dead and foe.pays and field.setup.pays]


def pay_spoils(field: Field, foes: list[Foe], exp: int, gold: int) -> None:
    """Hand over gold and drops, and announce them with the experience."""
    drops = []
    for foe in foes:
        for drop in foe.enemy.drops:
            roll = field.dice() * drop.one_in
            if roll < 1 or (roll < 2 and field.party.has("double_drops")):
                drops.append(drop.item)
                field.stock(drop.item, 1)
    if field.party.has("double_gold"):
        gold *= 2
    field.gain_gold(gold)
    field.rewards = events.Rewarded(exp, gold, tuple(drops))
    field.emit(field.rewards)


def share_experience(field: Field, exp: int) -> None:
    """Each member levels by itself."""
    for hero in field.members:
        if hero in field.party.members or field.database.system.reserves_gain_exp:
            hero.set_exp(hero.exp + floor(exp * hero.stats.exr + 0.5))


def advance_party(field: Field, exp: int, needed: int) -> Asking[None]:
    """The party levels as one. A new level heals it, and offers a choice of upgrades."""
    level = party_level(field)
    if level >= TOP_PARTY_LEVEL:
        return
    field.progress += exp
    if field.progress < needed:
        return
    field.progress -= needed
    for hero in field.members:
        hero.set_level(level + 1)
    upgrades = field.database.system.upgrades
    options = tuple(_offer(field, key, upgrade) for key, upgrade in upgrades.items())
    if any(not option.refusal for option in options):
        answer = yield ChoiceRequest("upgrade", f"{field.database.terms.word('level')} {level + 1}!", options)
        key = options[answer.value].key
        field.upgrades[key] = field.upgrades.get(key, 0) + 1
        for hero in field.members:
            hero.bonus_hp += upgrades[key].hp
            hero.rebuild()
        field.note("upgraded", upgrades[key].name)
    for hero in field.members:
        hero.hp, hero.mp = hero.stats.mhp, hero.stats.mmp
        hero.settle()
    for pool_id, pool in field.database.system.pools.items():
        if pool.start is None:
            field.pools[pool_id] = field.pool_size(pool_id)


def party_level(field: Field) -> int:
    return max((hero.level for hero in field.members), default=1)


def _offer(field: Field, key: str, upgrade: Upgrade) -> MenuEntry:
    database = field.database
    gains = {database.terms.word("mhp"): upgrade.hp, database.terms.word("points"): upgrade.points}
    gains |= {database.system.pools[pool].name: amount for pool, amount in upgrade.pools.items()}
    detail = ", ".join(f"{name} +{amount}" for name, amount in gains.items() if amount)
    capped = field.upgrades.get(key, 0) >= upgrade.limit
    return MenuEntry("upgrade", upgrade.name, key, detail, refusal="It can go no higher." if capped else "")
