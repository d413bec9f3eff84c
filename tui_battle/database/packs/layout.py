"""What a pack's file may hold, taken from the records, and the short ways to write some of them."""

from typing import Any

from tui_battle.database.model.art import Art, Transition
from tui_battle.database.model.records import Damage, Database, Drop, EnemyAction
from tui_battle.database.model.sound import Audio

ART_TABLES = ("sprites", "backdrops", "animations", "motions")

TABLES: dict[str, Any] = {
    **{name: kind for name, kind in Database.__annotations__.items() if name not in ("art", "audio")},
    **{name: Art.__annotations__[name] for name in ART_TABLES},
}
"""Each top-level table that loading reads, and its type."""
AUDIO_TABLES: dict[str, Any] = {
    name: Audio.__annotations__[name] for name in ("instruments", "sounds", "music")
}
"""Those that are read only to be heard or checked."""
ALL_TABLES = TABLES | AUDIO_TABLES

SHORTHANDS: dict[type, str] = {Damage: "formula", EnemyAction: "skill", Drop: "item", Transition: "kind"}
"""Records that can be written as the bare value of one field."""

_SET_BY_READERS = {
    "Entry": {"id", "number"},
    "Sprite": {"id"},
    "Backdrop": {"id"},
    "Animation": {"id"},
    "Motion": {"id"},
    "System": {"rpg_maker", "test_battlers", "plugins"},
}


def is_writable(record: type, field: str) -> bool:
    return not any(field in _SET_BY_READERS.get(base.__name__, ()) for base in record.__mro__)
