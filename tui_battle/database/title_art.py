"""The little that the title screen shows, read without the rest of any pack so that it opens at once."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tui_battle.database.model.art import Art
from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.cache import cached

_HEROES_A_TALE = 4


class TitleArt(NamedTuple):
    art: Art
    casts: list[list[str]]
    """The sprite keys of each built-in tale's heroes."""


@cache
def title_art() -> TitleArt:
    return cached("title", TitleArt, _read_title_art)


def tale_heading(pack: str) -> tuple[str, str, str]:
    """A built-in tale's title, blurb and rule set."""

    def read() -> tuple[str, str, str]:
        tale, system = (_tables(content_root() / pack / f"{name}.toml")[name] for name in ("tale", "system"))
        return tale["title"], tale["blurb"], system["rules"]

    return cached(f"{pack}-heading", tuple[str, str, str], read)


def _read_title_art() -> TitleArt:
    root = content_root()
    files = [root / "common/art/backdrops.toml", *sorted(root.glob("*/art/heroes.toml"))]
    common, *tales = (msgspec.convert(_tables(file), Art) for file in files)
    sprites = {key: sprite for tale in tales for key, sprite in tale.sprites.items()}
    casts = [list(tale.sprites)[:_HEROES_A_TALE] for tale in tales]
    return TitleArt(Art(sprites=sprites, backdrops=common.backdrops), casts)


def _tables(file: Path) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(file.read_text("utf-8-sig"))
