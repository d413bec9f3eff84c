"""The meanings of the words for the party and the troop."""

from collections.abc import Callable
from typing import Any

from tui_battle.battle.formulas.meanings.forms import Meanings, Pure
from tui_battle.battle.formulas.values import ThrownError
from tui_battle.battle.model.side import Side
from tui_battle.battle.model.state import MAX_GOLD, MAX_STOCK, BattleState
from tui_battle.database.model.base import Entry
from tui_battle.database.model.records import Equipment, Item
from tui_battle.database.model.tags import BattlerTag


def _only(of_party: bool, queries: dict[str, Callable[..., Any]]) -> Meanings:
    """Words that one side alone answers. Each query takes the battle in the side's place."""

    def checked(query: Callable[..., Any]) -> Callable[..., Any]:
        def ask(battle: BattleState, side: Side, *arguments: object) -> object:
            if side is not (battle.party if of_party else battle.troop):
                raise ThrownError
            return query(battle, *arguments)

        return ask

    return {name: checked(query) for name, query in queries.items()}


def _in_bag(battle: BattleState, entry: object) -> int:
    return battle.bag.get(entry.id, 0) if isinstance(entry, Item | Equipment) else 0


def _is_worn(battle: BattleState, entry: object) -> bool:
    return entry is not None and any(entry in (*hero.equips, *hero.badges) for hero in battle.heroes)


def _ability(tag: str) -> Callable[[BattleState], bool]:
    return lambda battle: battle.party.has(tag)


def _items(battle: BattleState) -> list[Entry]:
    items = battle.database.items
    return sorted((items[key] for key in battle.bag if key in items), key=lambda item: item.number)


def pieces_in_bag(battle: BattleState, weapons: bool) -> list[Entry]:
    pieces = filter(None, map(battle.database.equipment.get, battle.bag))
    return sorted((piece for piece in pieces if (piece.kind == "weapon") == weapons), key=lambda p: p.number)


OF_SIDES: Meanings = {
    "members": "members",
    "aliveMembers": "alive",
    "deadMembers": Pure(Side.fallen),
    "movableMembers": Pure(lambda side: [member for member in side.members if member.can_move]),
    "isAllDead": Pure(lambda side: not side.alive),
    "agility": Pure(Side.mean_agility),
    "tgrSum": Pure(lambda side: sum(member.stats.tgr for member in side.alive)),
    "inBattle": Pure(lambda side: side is not None),
    **_only(
        of_party=True,
        queries={
            "size": lambda battle: len(battle.heroes),
            "isEmpty": lambda battle: not battle.heroes,
            "exists": lambda battle: bool(battle.members),
            "battleMembers": lambda battle: battle.heroes,
            "maxBattleMembers": lambda battle: battle.flow.room,
            "allMembers": lambda battle: battle.members,
            "leader": lambda battle: next(iter(battle.heroes), None),
            "highestLevel": lambda battle: max((hero.level for hero in battle.heroes), default=0),
            "gold": lambda battle: battle.gold,
            "maxGold": lambda battle: MAX_GOLD,
            "numItems": _in_bag,
            "maxItems": lambda battle, entry: MAX_STOCK,
            "hasMaxItems": lambda battle, entry: _in_bag(battle, entry) >= MAX_STOCK,
            "hasItem": lambda battle, entry, worn: (
                _in_bag(battle, entry) > 0 or (worn and _is_worn(battle, entry))
            ),
            "isAnyMemberEquipped": _is_worn,
            "allItems": lambda battle: (
                _items(battle) + pieces_in_bag(battle, True) + pieces_in_bag(battle, False)
            ),
            "hasCancelSurprise": _ability(BattlerTag.NO_SURPRISE),
            "hasRaisePreemptive": _ability(BattlerTag.MORE_PREEMPTIVE),
            "hasGoldDouble": _ability(BattlerTag.DOUBLE_GOLD),
            "hasDropItemDouble": _ability(BattlerTag.DOUBLE_DROPS),
            "items": _items,
            "weapons": lambda battle: pieces_in_bag(battle, weapons=True),
            "armors": lambda battle: pieces_in_bag(battle, weapons=False),
        },
    ),
    **_only(
        of_party=False,
        queries={
            "turnCount": lambda battle: battle.turn,
            "expTotal": lambda battle: sum(foe.enemy.exp for foe in battle.troop.fallen()),
        },
    ),
}
