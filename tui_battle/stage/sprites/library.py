"""Finds the drawings for any sprite key: a project's picture, a pack's drawing, or a stand-in."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from tui_battle.database.model.art import Art, Sprite, resolve_sprite
from tui_battle.stage.raster.colour import as_hex, hsv, parse_colour, turn_hue
from tui_battle.stage.sprites.figure import Side
from tui_battle.stage.sprites.sprite_set import SpriteSet

T = TypeVar("T")

_LAST_RESORT = Sprite(
    palette={"k": "#1a1226", "w": "#fff6e3", "1": "#74b84f"},
    pixels="..kkkk.. .k1111k. k11w1w1k k11k1k1k k111111k .kkkkkk.",
)
_HUES = (120, 210, 355, 280, 40, 175, 320, 75)
_HUE_WORDS = {
    355: "red fire flame blood lava rouge feu rojo fuego rot feuer 赤 炎 火 レッド ファイア",
    210: "blue ice frost water aqua sea bleu glace azul hielo blau eis 青 氷 水 ブルー アイス",
    120: "green forest moss vert verde grün 緑 森 グリーン",
    280: "purple dark shadow poison sombre oscuro dunkel 紫 闇 毒 ダーク ポイズン",
    40: "gold golden yellow sand thunder jaune oro gelb 金 黄 雷 ゴールド",
}


class SpriteLibrary:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._sets: dict[tuple[str, Side], SpriteSet] = {}
        self._taken: set[tuple[str, int | None]] = set()

    def sprites_for(self, key: str, name: str, side: Side) -> SpriteSet:
        """Fighters who share a sprite key share its drawings, whatever their names."""
        known = key or name, side
        if known not in self._sets:
            found = self._picture(key) or self._own(key)
            self._sets[known] = found or SpriteSet.from_sprite(self._stand_in(key, name, side))
        return self._sets[known]

    def _own(self, key: str) -> SpriteSet | None:
        sprite = resolve_sprite(self._art.sprites, key)
        if sprite and sprite.image:
            from tui_battle.stage.sprites.pack_images import image_sprites  # Pillow is slow to import

            return image_sprites(self._art.root, sprite)
        return SpriteSet.from_sprite(sprite) if sprite else None

    def _picture(self, key: str) -> SpriteSet | None:
        if key not in self._art.pictures:
            return None
        from tui_battle.stage.sprites.pictures import picture_sprites  # Pillow is slow to import

        return picture_sprites(Path(self._art.root), self._art.pictures[key])

    def _stand_in(self, key: str, name: str, side: Side) -> Sprite:
        """No two keys get the same drawing in the same colours, while there are others left."""
        picture = self._art.pictures.get(key)
        name = re.sub(r"\s\w$", "", name.casefold())  # without the letter that tells twins apart
        seed = crc32((key or name).encode(errors="replace"))
        cast = {id_: sprite for id_, sprite in self._art.sprites.items() if sprite.stands_in == side}
        chosen = _named(cast, name) or _named(cast, (picture.name if picture else key).casefold())
        if not chosen:
            used = {id_ for id_, _ in self._taken}
            chosen = min(_rotated(list(cast), seed), key=used.__contains__, default="")
        found = resolve_sprite(self._art.sprites, chosen)
        sprite = found if found and found.pixels else _LAST_RESORT
        hues: list[int | None] = [
            hue for hue, words in _HUE_WORDS.items() if any(_find(word, name) for word in words.split())
        ]
        if side == "party" or (chosen and name in cast[chosen].words):
            hues.append(None)  # a plain Slime is as it was drawn
        hue = min([*hues, *_rotated(_HUES, seed // 64)], key=lambda hue: (chosen, hue) in self._taken)
        self._taken.add((chosen, hue))
        return sprite if hue is None else _dyed(sprite, hue)


def _rotated(items: Sequence[T], steps: int) -> list[T]:
    return [items[(index + steps) % len(items)] for index in range(len(items))]


def _named(cast: dict[str, Sprite], name: str) -> str:
    """The drawing with the last word of the name that any has: a wolf spider is a spider."""
    found = [
        (end, len(w), id_) for id_, sprite in cast.items() for w in sprite.words if (end := _find(w, name))
    ]
    return max(found)[2] if found else ""


def _find(word: str, name: str) -> int:
    """Where the word ends in the name, or 0. A short Latin word must stand alone: no rat in a pirate."""
    start = name.rfind(word)
    if start < 0:
        return 0
    if len(word) < 4 and word.isascii():
        match = re.search(rf"(?<![^\W\d_]){re.escape(word)}s?(?![^\W\d_])", name)
        return match.end() if match else 0
    return start + len(word)


def _dyed(sprite: Sprite, hue: int) -> Sprite:
    """The colours named by digits turn together, until the first of them has this hue."""
    marks = sorted(mark for mark in sprite.palette if mark.isdigit())
    if not marks:
        return sprite
    turn = hue - hsv(parse_colour(sprite.palette[marks[0]]))[0]
    dyes = {mark: as_hex(turn_hue(parse_colour(sprite.palette[mark]), turn)) for mark in marks}
    return replace(sprite, palette=sprite.palette | dyes)
