"""Everything that is on the stage, and the order in which it is painted."""

from collections.abc import Iterator, Sequence

from tui_battle.database.model.art import Art
from tui_battle.stage.effects.animations import Effect
from tui_battle.stage.effects.camera import Camera
from tui_battle.stage.effects.loot import Loot
from tui_battle.stage.effects.particles import Particles
from tui_battle.stage.effects.popups import Banner, Popup, View, draw_popups
from tui_battle.stage.effects.rings import Ring
from tui_battle.stage.effects.transitions import cover
from tui_battle.stage.layout import HORIZONS, Layout, arrange
from tui_battle.stage.motions.director import Director, Hooks
from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import GOLD, INK, mix
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.stage.raster.timing import Span, idle_step
from tui_battle.stage.sprites import labels
from tui_battle.stage.sprites.animated_figure import MOVING_ACTS, AnimatedFigure
from tui_battle.stage.sprites.figure import Figure, Key
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.stills.backdrop import backdrop_of, scenery


@scene_cache(4)
def _dimmed(image: Image, strength: float) -> Image:
    return image.recoloured(lambda colour: mix(colour, INK, strength))


class Scene:
    def __init__(self, art: Art, layout: Layout, backdrop: str, hooks: Hooks) -> None:
        self.fighters: dict[Key, AnimatedFigure] = {}
        self.effects: list[Effect] = []
        self.popups: list[Popup] = []
        self.loot: list[Loot] = []
        self.ring: Ring | None = None
        self.targets: frozenset[Key] = frozenset()
        self.active: Key | None = None
        self.overlay: tuple[OverlayLine, ...] = ()
        self.banner: Banner | None = None
        self.hold = Span()
        self.transition = backdrop_of(art, backdrop).transition
        self.camera = Camera()
        self.particles = Particles(backdrop_of(art, backdrop))
        self._art, self._layout, self._backdrop = art, layout, backdrop
        self._library = SpriteLibrary(art)
        self.director = Director(art, self._library, self.camera, hooks)
        self.reduced_motion = False
        """Nothing trembles, and the camera stays where it is."""
        self._display = Display()
        self._width, self._height = 80, 30
        self._scenery: Image | None = None

    @property
    def _headroom(self) -> int:
        """How far the camera may tilt up, in pixels: an even number."""
        return (self._height // 4 + 1) & ~1

    def resize(self, columns: int, rows: int) -> None:
        if (columns, 2 * rows) != (self._width, self._height):
            self._width, self._height = columns, 2 * rows
            self._drop_cached_layout()
            self._arrange()

    def set_display(self, display: Display) -> None:
        self._display = display
        self._drop_cached_layout()

    def set_reduced_motion(self, reduced: bool) -> None:
        self.reduced_motion, self.director.moves_camera = reduced, not reduced
        self._arrange()

    def stir(self, now: float) -> None:
        if self._display.blends and self._display.fine:
            self.particles.stir(now)

    def set_figures(self, figures: Sequence[Figure], glide: Span, drain: Span) -> None:
        if figures == [fighter.figure for fighter in self.fighters.values()]:
            return
        now, known = glide.start, self.fighters
        before = {key: (fighter.rest(now), fighter.home()) for key, fighter in known.items()}
        self.fighters = {}
        for figure in figures:
            sprites = self._library.sprites_for(figure.sprite, figure.name, figure.side)
            fighter = self.fighters[figure.key] = known.get(figure.key) or AnimatedFigure(figure, sprites)
            if figure.hp < fighter.figure.hp:
                fighter.trail = fighter.trailing_hp(now), drain
            fighter.figure, fighter.sprites = figure, sprites
            if not fighter.has_entered:
                before.pop(figure.key, None)
                fighter.has_entered = figure.visibility != "hidden"
        self._arrange()
        self.director.keep_only(self.fighters.values(), now)
        for key, fighter in self.fighters.items():
            if key in before and before[key][1] != fighter.home():
                fighter.glide(before[key][0], glide)

    def hit_stop(self, hold: Span) -> None:
        for span in (
            *self.movement_spans(),
            *self.effect_spans(),
            *(each.posed[1] for each in self.fighters.values()),
        ):
            span.hold(hold.start, hold.start + hold.seconds)
        self.hold = hold

    def movement_spans(self) -> Iterator[Span]:
        for fighter in self.fighters.values():
            yield fighter.gliding
            yield from (span for act, span in fighter.acts.items() if act in MOVING_ACTS)
        yield from self.director.spans()

    def effect_spans(self) -> Iterator[Span]:
        yield from (self.hold, self.camera.wiping)
        yield from (effect.span for effect in self.effects)
        yield from (loot.span for loot in self.loot)
        for fighter in self.fighters.values():
            yield from (span for act, span in fighter.acts.items() if act not in MOVING_ACTS)

    def spans(self) -> Iterator[Span]:
        """Everything that plays, whether or not the log waits for it."""
        yield from (
            *self.movement_spans(),
            *self.effect_spans(),
            *self.camera.spans(),
            self.particles.settling,
        )
        yield from (popup.span for popup in self.popups)
        for fighter in self.fighters.values():
            yield from (fighter.posed[1], fighter.trail[1])
        yield from (each.span for each in (self.banner, self.ring) if each)

    def figure_at(self, column: int, row: int, now: float) -> Key | None:
        for fighter in reversed(self._back_to_front(now)):
            spot = fighter.spot
            label = Box(spot.label_left, spot.label_row, spot.label_width * fighter.figure.labelled, 1)
            if fighter.is_present and any(
                b.contains(column, row) for b in (fighter.box(now).in_cells(), label)
            ):
                return fighter.figure.key
        return None

    def paint(self, now: float, breathing: bool) -> tuple[Canvas, Captions]:
        self.director.advance(now)
        self.effects = [effect for effect in self.effects if not effect.span.is_over(now)]
        self.popups = [popup for popup in self.popups if not popup.span.is_over(now)]
        self.loot = [loot for loot in self.loot if not loot.span.is_over(now)]
        width, height, above = self._width, self._height, self._headroom
        if self._scenery is None:
            horizon = HORIZONS[self._layout]
            self._scenery = scenery(self._art, self._backdrop, width, height, horizon, self._display, above)
        drop, dimness = self.camera.drop(now), self.camera.dimness * self._display.blends
        behind = _dimmed(self._scenery, dimness) if dimness else self._scenery
        canvas = Canvas([row.copy() for row in behind.rows[max(above - drop, 0) :][:height]])
        captions = Captions(width, height // 2)
        unit, pulse = stage_unit(width, height), idle_step(now) % 2 if breathing else 0
        out_of_step = list(self.fighters.values())[1::2]
        for fighter in self._back_to_front(now):
            # Half of them breathe on each step, since every breath is sent to the terminal.
            inhaling = breathing and (idle_step(now) + (fighter in out_of_step)) % 4 > 1
            targeted = self._display.fine and fighter.figure.key in self.targets
            fighter.draw(canvas, now, inhaling, targeted, drop)
        for performance in self.director.performances:
            performance.draw_props(canvas, now, drop)
        self.particles.draw(canvas, now, unit)
        for effect in self.effects:
            effect.draw(canvas, now, unit, drop)
        for loot in self.loot:
            loot.draw(canvas, now, unit)
        if self.ring and not self.ring.span.is_over(now):
            self.ring.draw(canvas, now, unit, drop)
        self.camera.jolt(canvas, now, unit)
        is_close = self.camera.magnify(canvas, now)
        if closure := self.camera.closure(now):
            cover(canvas, self.transition, closure)
        else:
            if not (drop or is_close):
                self._label(canvas, captions, now, pulse)
            if self._display.blends:
                self.camera.darken(canvas, now)
            if self.popups:
                draw_popups(canvas, captions, self.popups, now, self._display, self._view(now))
        if self.banner:
            boxes = [
                fighter.home_box() for fighter in self.fighters.values() if fighter.figure.side == "party"
            ]
            edge = max((box.right for box in boxes if box.y < height // 4), default=0)
            self.banner.draw(canvas, captions, now, self._display, edge)
        captions.write_lines(self.overlay)
        return canvas, captions

    def _view(self, now: float) -> View:
        present = [each for each in self.fighters.values() if each.is_present]
        homes = [(each, each.home_box()) for each in present]
        return View(self.camera.drop(now), homes, [(each, each.box(now)) for each in present if each.is_away])

    def _label(self, canvas: Canvas, captions: Captions, now: float, pulse: int) -> None:
        present = [fighter for fighter in self.fighters.values() if fighter.is_present]
        for fighter in self.fighters.values():
            if fighter.is_away and self.camera.dimness:
                continue  # in the spotlight
            if fighter.is_present or not fighter.acts.get("collapse", Span()).is_over(now):
                labels.draw_name(captions, fighter, fighter.figure.key in self.targets)
                labels.draw_gauge(canvas, captions, fighter, now, self._display)
        at_home = [fighter for fighter in present if not fighter.is_away]
        for fighter in at_home:
            labels.draw_badges(captions, fighter)
        tops = {
            each: labels.draw_plans(captions, each, at_home, each.figure.key in self.targets)
            for each in at_home
        }
        for fighter in tops:
            key = fighter.figure.key
            if key in self.targets or (key == self.active and not self.targets):
                colour = GOLD if key in self.targets else labels.ACTIVE
                labels.draw_pointer(canvas, captions, fighter, tops, colour, pulse, self._display.fine)

    def _back_to_front(self, now: float) -> list[AnimatedFigure]:
        """Whoever is out of place comes in front; in one line, so do those nearer the middle."""
        fighters = reversed(self.fighters.values())
        return sorted(fighters, key=lambda each: (each.is_away or not each.gliding.is_over(now), each.spot.y))

    def _arrange(self) -> None:
        entered = [fighter for fighter in self.fighters.values() if fighter.has_entered]
        sides = [[each for each in entered if each.figure.side == side] for side in ("party", "enemy")]
        party, enemies = ([(each.sprites.width, each.sprites.height) for each in side] for side in sides)
        spots = arrange(self._layout, party, enemies, self._width, self._height)
        for fighter, spot in zip(sides[0] + sides[1], spots, strict=True):
            fighter.spot, fighter.stage_width = spot, self._width
            fighter.headroom = 0 if self.reduced_motion else self._height // 4
            fighter.may_tremble = not self.reduced_motion

    def _drop_cached_layout(self) -> None:
        self._scenery = None
        for popup in self.popups:
            popup.box = None
