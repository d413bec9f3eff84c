"""What a won battle pays."""

from math import ceil, floor

from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import Reason, Refusal
from tui_battle.battle.protocol.requests import Asking, ChoiceRequest, MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.system import Upgrade
from tui_battle.database.model.tags import BattlerTag

TOP_PARTY_LEVEL = 27


def beaten(battle: BattleState) -> list[Foe]:
    """Those who pay: not the summoned, nor any who fled or never appeared."""
    return [foe for foe in (*battle.replaced, *battle.foes) if foe.dead and foe.pays and battle.setup.pays]


def pay_rewards(battle: BattleState, foes: list[Foe], exp: int, gold: int) -> None:
    """Hand over gold and drops, and announce them with the experience."""
    drops = []
    for foe in foes:
        for drop in foe.enemy.drops:
            roll = battle.dice.below(drop.one_in, "loot")
            if roll < 1 or (roll < 2 and battle.party.has(BattlerTag.DOUBLE_DROPS)):
                drops.append(drop.item)
                battle.stock(drop.item, 1)
    if battle.party.has(BattlerTag.DOUBLE_GOLD):
        gold *= 2
    battle.gain_gold(gold)
    battle.rewards = events.Rewarded(exp, gold, tuple(drops))
    battle.emit(battle.rewards)


def share_experience(battle: BattleState, exp: int) -> None:
    """Each member levels by itself."""
    for hero in battle.members:
        if hero in battle.party.members or battle.database.system.reserves_gain_exp:
            hero.set_exp(hero.exp + floor(exp * hero.stats.exr + 0.5))


def advance_party(battle: BattleState, exp: int, needed: int) -> Asking[None]:
    """The party levels as one. A new level heals it, and offers a choice of upgrades."""
    level = party_level(battle)
    if level >= TOP_PARTY_LEVEL:
        return
    battle.progress += exp
    if battle.progress < needed:
        return
    battle.progress -= needed
    for hero in battle.members:
        hero.set_level(level + 1)
    upgrades = battle.database.system.upgrades
    options = tuple(_offer(battle, key, upgrade) for key, upgrade in upgrades.items())
    if any(not option.refusal for option in options):
        answer = yield ChoiceRequest("upgrade", options, number=level + 1)
        key = options[answer.value].key
        battle.upgrades[key] = battle.upgrades.get(key, 0) + 1
        for hero in battle.members:
            hero.bonus_hp += upgrades[key].hp
            hero.rebuild()
        battle.note("upgraded", upgrades[key].name)
    share = battle.database.system.level_healing
    for hero in battle.members:
        hero.hp = _refilled(hero.hp, hero.stats.mhp, share)
        hero.mp = _refilled(hero.mp, hero.stats.mmp, share)
        hero.settle()
    for pool_id, pool in battle.database.system.pools.items():
        if pool.start is None:
            battle.pools[pool_id] = _refilled(battle.pools[pool_id], battle.pool_size(pool_id), share)


def _refilled(left: int, most: int, share: float) -> int:
    return min(left + ceil(most * share), most)


def party_level(battle: BattleState) -> int:
    return max((hero.level for hero in battle.members), default=1)


def _offer(battle: BattleState, key: str, upgrade: Upgrade) -> MenuOption:
    capped = battle.upgrades.get(key, 0) >= upgrade.limit
    return MenuOption(Verb.UPGRADE, key, upgrade.name, Refusal(Reason.AT_LIMIT) if capped else None)
