"""The little that the title screen draws, read without the rest of any pack so that it opens at once."""

from functools import cache

import msgspec
import tomli

from tui_battle.database.model.art import Art
from tui_battle.database.packs.built_in import content_root

_HEROES_A_TALE = 4


@cache
def title_art() -> tuple[Art, list[list[str]]]:
    """The art, and the sprite keys of each built-in tale's heroes."""
    root = content_root()
    files = [root / "common/art/backdrops.toml", *sorted(root.glob("*/art/heroes.toml"))]
    common, *tales = (msgspec.convert(tomli.loads(file.read_text("utf-8-sig")), Art) for file in files)
    sprites = {key: sprite for tale in tales for key, sprite in tale.sprites.items()}
    casts = [list(tale.sprites)[:_HEROES_A_TALE] for tale in tales]
    return Art(sprites=sprites, backdrops=common.backdrops), casts


def tale_heading(pack: str) -> tuple[str, str, str]:
    """A built-in tale's title, blurb and rule set."""
    tale, system = (
        tomli.loads((content_root() / pack / f"{table}.toml").read_text("utf-8-sig"))[table]
        for table in ("tale", "system")
    )
    return tale["title"], tale["blurb"], system["rules"]
