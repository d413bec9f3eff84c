"""Which prizes a fight, a level, a shop or a camp offers, and what they cost."""

from collections.abc import Collection, Sequence

from tui_battle.campaign.run.facts import facts_of, hold
from tui_battle.campaign.run.party import belongings, heroes_of
from tui_battle.campaign.run.relics import rules_in_force
from tui_battle.campaign.run.state import RunState, Shop, Spoils
from tui_battle.campaign.run.wording import tale_of, thing
from tui_battle.database.model.records import Database, Equipment
from tui_battle.database.model.tale import EVERYONE, Act, Reward, prize_of

SPOILS, SHOP_STOCK, CAMP_TRAINING = 3, 4, 2
"""How many prizes each offers."""


def prize(database: Database, key: str) -> Reward:
    reward = prize_of(database, key)
    assert reward, "pools are checked with the content, and saves against it"
    return reward


def spoils(database: Database, state: RunState, act: Act, stop: Spoils) -> tuple[str, ...]:
    """The prizes from the stop's source. Those that it shows already come last."""
    pools = {
        "": [stop.prizes],
        "fight": [act.rewards],
        "elite": [act.rare_rewards, act.rewards],
        "boss": [act.boss_rewards, act.rare_rewards, act.rewards],
        "level": [tale_of(database).level_rewards],
    }[stop.source]
    count = max(SPOILS + rules_in_force(database, state.party).offers, 1)
    shown = stop.prizes if stop.rerolls else ()
    draw = f"/{len(state.taken)}" if stop.source == "level" else ""
    return deal(database, state, count, *pools, draw=draw + "/again" * stop.rerolls, shown=shown)


def stock(database: Database, state: RunState, act: Act, shop: Shop) -> tuple[str, ...]:
    pool = [key for key in act.stock if key not in act.supplies]
    wares = deal(database, state, SHOP_STOCK, pool, draw="/again" * shop.rerolls, shown=shop.stock)
    return (*dict.fromkeys(act.supplies), *wares)


def deal(
    database: Database,
    state: RunState,
    count: int,
    *pools: Sequence[str],
    draw: str = "",
    shown: Collection[str] = (),
) -> tuple[str, ...]:
    """Up to this many different prizes that the party can use, from each pool in turn."""
    dice = state.dice(f"prizes/{state.tally.get('victories', 0)}{draw}")
    deck = [key for pool in pools for key in dice.sample(pool, len(pool))]
    dealt: list[str] = []
    for key in sorted(deck, key=lambda key: key in shown):
        if len(dealt) < count and key not in dealt and _is_of_use(database, state, key):
            dealt.append(key)
    return tuple(dealt)


def price(database: Database, state: RunState, marked: int) -> int:
    """What something with this marked price costs this party."""
    return round(marked * rules_in_force(database, state.party).prices)


def reroll_price(database: Database, state: RunState, stop: Shop | Spoils) -> int:
    return price(database, state, tale_of(database).reroll_price * (stop.rerolls + 1))


def upgrade_price(database: Database, state: RunState, piece: Equipment) -> int:
    return price(database, state, database.equipment[piece.upgrade].price - piece.price)


def resale_price(database: Database, key: str) -> int:
    """A relic can't be sold, or its drawback could be shed."""
    sold = thing(database, key)
    return 0 if isinstance(sold, Equipment) and not sold.is_worn else sold.price // 2


def _is_of_use(database: Database, state: RunState, key: str) -> bool:
    reward, party = prize(database, key), state.party
    if key in state.locked or (not reward.repeat and (key in state.taken or key in belongings(party))):
        return False
    present = {member.actor for member in party.members}
    if reward.joins in present or not {*reward.skills, *reward.growth} <= {*present, reward.joins, EVERYONE}:
        return False
    upgrade = database.system.upgrades.get(reward.upgrade)
    if upgrade and party.upgrades.get(reward.upgrade, 0) >= upgrade.limit:
        return False
    if piece := database.equipment.get(key):
        return _suits(database, state, piece)
    return not any(
        skill in (known.id, known.replaces)
        for actor, skill in reward.skills.items()
        if actor in present
        for known in heroes_of(database, party)[actor].skills()
    )


def _suits(database: Database, state: RunState, piece: Equipment) -> bool:
    if piece.only and not hold(piece.only, facts_of(state)):
        return False
    if piece.upgrade and piece.upgrade in belongings(state.party):
        return False
    # Without kits there is one party, and the pools were stocked for it and for those who will join.
    if state.kit and piece.type:
        return any(hero.can_wear(piece) for hero in heroes_of(database, state.party).values())
    return True
