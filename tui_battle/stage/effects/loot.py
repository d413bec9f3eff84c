"""Coins and motes of experience, which spill from the fallen and fly to the party."""

import math
import random
from collections.abc import Sequence
from typing import Literal

from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import Canvas, Image
from tui_battle.stage.raster.scaling import scaled
from tui_battle.stage.raster.timing import Span, ease_out, hump, lerp
from tui_battle.stage.sprites.animated_figure import AnimatedFigure

LootKind = Literal["gold", "exp"]
SECONDS = 1.3
MOST_PIECES = 12

_PALETTE = {"k": "#6b3a12", "Y": "#fff3a0", "y": "#ffd040", "w": "#ffffff", "c": "#8ff0ff", "b": "#2c6ad8"}
_FRAMES = {
    "gold": (".kk. kYyk kYyk .kk.", "kk Yk yk kk"),
    "exp": ("..b.. .bcb. bcwcb .bcb. ..b..", ".b. bwb .b."),
}
_STAGGER = 0.25  # of the whole time, between the first piece and the last
_LANDED, _BOUNCED = 0.42, 0.62


@scene_cache(8)
def _image(kind: LootKind, frame: int, unit: float) -> Image:
    return scaled(Image.from_grid(_FRAMES[kind][frame], _PALETTE), math.floor(unit))


class Loot:
    """There is a piece for each point at first, and then ever fewer."""

    def __init__(
        self,
        kind: LootKind,
        amount: int,
        sources: Sequence[AnimatedFigure],
        takers: Sequence[AnimatedFigure],
        span: Span,
        dice: random.Random,
    ) -> None:
        self.span, self._kind = span, kind
        count = min(amount, round(2 * math.log2(amount + 1)), MOST_PIECES)
        self._pieces = [
            (sources[n % len(sources)], takers[n % len(takers)], dice.uniform(-10, 10), dice.uniform(7, 14))
            for n in range(count)
        ]

    def draw(self, canvas: Canvas, now: float, unit: float) -> None:
        for number, (source, taker, spread, height) in enumerate(self._pieces):
            t = (self.span.progress(now) - _STAGGER * number / len(self._pieces)) / (1 - _STAGGER)
            if not 0 < t < 1:
                continue
            (start_x, start_y), ground = source.home_box().centre, source.spot.y - 2 * unit
            x, y = start_x + spread * unit * ease_out(min(t / _BOUNCED, 1)), ground
            if t < _LANDED:
                y = lerp(start_y, ground, t / _LANDED) - hump(t / _LANDED) * height * unit
            elif t < _BOUNCED:
                y -= hump((t - _LANDED) / (_BOUNCED - _LANDED)) * 3 * unit
            else:
                way, (end_x, end_y) = ((t - _BOUNCED) / (1 - _BOUNCED)) ** 2, taker.home_box().centre
                x, y = lerp(x, end_x, way), lerp(y, end_y, way) - hump(way) * 5 * unit
            canvas.paste_centred(_image(self._kind, int(t * 8 + number) % 2, unit), x, y)
