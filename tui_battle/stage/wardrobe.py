"""Finds a costume for any sprite key: a project's picture, a pack's drawing, or a stand-in."""

import re
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from tui_battle.database.art import Art, Sprite, resolve_sprite
from tui_battle.stage.colour import hsv, parse_colour, turn_hue
from tui_battle.stage.costume import Costume
from tui_battle.stage.figure import Side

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


class Wardrobe:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._costumes: dict[tuple[str, Side], Costume] = {}
        self._taken: set[tuple[str, int]] = set()

    def costume(self, key: str, name: str, side: Side) -> Costume:
        """Fighters who share a sprite key share a costume, whatever their names."""
        known = key or name, side
        if known not in self._costumes:
            self._costumes[known] = self._picture(key) or Costume.from_sprite(
                resolve_sprite(self._art.sprites, key) or self._stand_in(key, name, side)
            )
        return self._costumes[known]

    def _picture(self, key: str) -> Costume | None:
        if key not in self._art.pictures:
            return None
        from tui_battle.stage.pictures import picture_costume  # Pillow is slow to import

        return picture_costume(Path(self._art.root), self._art.pictures[key])

    def _stand_in(self, key: str, name: str, side: Side) -> Sprite:
        picture = self._art.pictures.get(key)
        clues = [name.casefold(), (picture.name if picture else key).casefold()]
        luck = crc32((key or name).encode(errors="replace"))
        cast = [(id_, sprite) for id_, sprite in self._art.sprites.items() if sprite.stands_in == side]
        chosen = cast[luck % len(cast)][0] if cast else ""
        for clue in reversed(clues):
            # The last word named wins: a "wolf spider" is a spider.
            found = [(end, len(w), id_) for id_, s in cast for w in s.words if (end := _find(w, clue))]
            chosen = max(found)[2] if found else chosen
        named = [hue for hue, words in _HUE_WORDS.items() if any(_find(w, clues[0]) for w in words.split())]
        hues = named + [_HUES[(luck // 64 + turn) % len(_HUES)] for turn in range(len(_HUES))]
        hue = next((hue for hue in hues if (chosen, hue) not in self._taken), hues[0])
        self._taken.add((chosen, hue))
        return _dyed(resolve_sprite(self._art.sprites, chosen) or _LAST_RESORT, hue)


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
    dyes = {mark: f"#{turn_hue(parse_colour(sprite.palette[mark]), turn):06x}" for mark in marks}
    return replace(sprite, palette=sprite.palette | dyes)
