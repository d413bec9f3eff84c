"""Which prizes a fight, a shop or a camp offers."""

from collections.abc import Sequence

from tui_battle.campaign.run.party import belongings, heroes_of
from tui_battle.campaign.run.state import RunState
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import EVERYONE, Reward, prize_of

SPOILS, SHOP_STOCK, CAMP_TRAINING = 3, 4, 2
"""How many prizes each offers."""


def prize(database: Database, key: str) -> Reward:
    reward = prize_of(database, key)
    assert reward, "pools are checked with the content, and saves against it"
    return reward


def deal(database: Database, state: RunState, count: int, *pools: Sequence[str]) -> tuple[str, ...]:
    """Up to this many different prizes that the party can use, from each pool in turn."""
    dice = state.dice(f"prizes/{state.tally.get('victories', 0)}")
    dealt: list[str] = []
    for pool in pools:
        for key in dice.sample(pool, len(pool)):
            if len(dealt) < count and key not in dealt and _is_of_use(database, state, key):
                dealt.append(key)
    return tuple(dealt)


def _is_of_use(database: Database, state: RunState, key: str) -> bool:
    reward, party = prize(database, key), state.party
    if not reward.repeat and (key in state.taken or key in belongings(party)):
        return False
    present = {member.actor for member in party.members}
    if reward.joins in present or not {*reward.skills, *reward.growth} <= {*present, reward.joins, EVERYONE}:
        return False
    upgrade = database.system.upgrades.get(reward.upgrade)
    if upgrade and party.upgrades.get(reward.upgrade, 0) >= upgrade.limit:
        return False
    return not any(
        database.skills[skill] in heroes_of(database, party)[actor].skills()
        for actor, skill in reward.skills.items()
        if actor in present
    )
