"""Everything that is on the stage, and the order in which it is painted."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tui_battle.database.model.art import Art, Backdrop
from tui_battle.stage.effects.animations import Effect, Projectile
from tui_battle.stage.effects.camera import Camera
from tui_battle.stage.effects.particles import Particles
from tui_battle.stage.effects.popups import Banner, Popup, draw_popups
from tui_battle.stage.layout import HORIZONS, Layout, arrange
from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import GOLD
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.motion import Span, beat
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.stage.sprites import labels
from tui_battle.stage.sprites.animated_figure import MOVING_ACTS, AnimatedFigure, Goal
from tui_battle.stage.sprites.figure import Figure, Key
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.stills.backdrop import paint_backdrop


def scenery(art: Art, key: str, width: int, height: int, horizon: float, display: Display) -> Image:
    """A project's own battle background if it can be read, or else the backdrop, or else `plain`."""
    image = None
    if art.scenery and key != "title":
        from tui_battle.stage.sprites.pictures import scenery_image  # Pillow is slow to import

        image = scenery_image(Path(art.root), art.scenery, width, height)
    return display.scenery(image or paint_backdrop(_backdrop(art, key), width, height, horizon))


def _backdrop(art: Art, key: str) -> Backdrop:
    return art.backdrops.get(key) or art.backdrops.get("plain") or Backdrop()


class Scene:
    def __init__(self, art: Art, layout: Layout, backdrop: str) -> None:
        self.puppets: dict[Key, AnimatedFigure] = {}
        self.effects: list[Effect] = []
        self.projectiles: list[Projectile] = []
        self.popups: list[Popup] = []
        self.targets: frozenset[Key] = frozenset()
        self.active: Key | None = None
        self.overlay: tuple[OverlayLine, ...] = ()
        self.banner: Banner | None = None
        self.hold = Span()
        self.camera = Camera()
        self.air = Particles(_backdrop(art, backdrop))
        self._art, self._layout, self._backdrop = art, layout, backdrop
        self._wardrobe = SpriteLibrary(art)
        self._display = Display()
        self._width, self._height = 80, 30
        self._scenery: Image | None = None

    def resize(self, columns: int, rows: int) -> None:
        if (columns, 2 * rows) != (self._width, self._height):
            self._width, self._height = columns, 2 * rows
            self._start_afresh()
            self._arrange()

    def set_display(self, display: Display) -> None:
        self._display = display
        self._start_afresh()

    def stir(self, now: float) -> None:
        if self._display.blends and self._display.fine:
            self.air.stir(now)

    def set_figures(self, figures: Sequence[Figure], glide: Span, drain: Span) -> None:
        if figures == [puppet.figure for puppet in self.puppets.values()]:
            return
        now, known = glide.start, self.puppets
        before = {key: (puppet.position(now), puppet.destination()) for key, puppet in known.items()}
        self.puppets = {}
        for figure in figures:
            costume = self._wardrobe.costume(figure.sprite, figure.name, figure.side)
            puppet = self.puppets[figure.key] = known.get(figure.key) or AnimatedFigure(figure, costume)
            if figure.hp < puppet.figure.hp:
                puppet.trail = puppet.trailing_hp(now), drain
            puppet.figure, puppet.costume = figure, costume
            if not puppet.has_entered:
                before.pop(figure.key, None)
                puppet.has_entered = figure.visibility != "hidden"
        self._arrange()
        for key, puppet in self.puppets.items():
            # A dash or a leap bends to its new end by itself, and keeps its time.
            attacking = puppet.is_away and not puppet.journey.is_over(now)
            if key in before and before[key][1] != puppet.destination() and not attacking:
                puppet.travel(before[key][0], glide)

    def send(self, key: Key, goal: Goal, span: Span, arc: float = 0) -> None:
        puppet = self.puppets[key]
        start = puppet.position(span.start)
        puppet.goal = goal
        puppet.acts.pop("wind_up", None)
        puppet.travel(start, span, arc)

    def hit_stop(self, hold: Span) -> None:
        for span in (*self.movements(), *self.happenings(), *(p.posed[1] for p in self.puppets.values())):
            span.hold(hold.start, hold.start + hold.seconds)
        self.hold = hold

    def movements(self) -> Iterator[Span]:
        for puppet in self.puppets.values():
            yield puppet.journey
            yield from (span for act, span in puppet.acts.items() if act in MOVING_ACTS)
        yield from (projectile.span for projectile in self.projectiles)

    def happenings(self) -> Iterator[Span]:
        yield from (self.hold, self.camera.wiping)
        yield from (effect.span for effect in self.effects)
        for puppet in self.puppets.values():
            yield from (span for act, span in puppet.acts.items() if act not in MOVING_ACTS)

    def spans(self) -> Iterator[Span]:
        """Everything that plays, whether or not the log waits for it."""
        yield from (*self.movements(), *self.happenings(), *self.camera.spans(), self.air.settling)
        yield from (popup.span for popup in self.popups)
        for puppet in self.puppets.values():
            yield from (puppet.posed[1], puppet.trail[1])
        if self.banner:
            yield self.banner.span

    def figure_at(self, column: int, row: int, now: float) -> Key | None:
        for puppet in reversed(self._back_to_front(now)):
            spot = puppet.spot
            label = Box(spot.label_left, spot.label_row, spot.label_width * puppet.figure.labelled, 1)
            if puppet.is_present and any(
                b.contains(column, row) for b in (puppet.box(now).in_cells(), label)
            ):
                return puppet.figure.key
        return None

    def paint(self, now: float, breathing: bool) -> tuple[Canvas, Captions]:
        self.effects = [effect for effect in self.effects if not effect.span.is_over(now)]
        self.projectiles = [projectile for projectile in self.projectiles if not projectile.span.is_over(now)]
        self.popups = [popup for popup in self.popups if not popup.span.is_over(now)]
        width, height = self._width, self._height
        if self._scenery is None:
            horizon = HORIZONS[self._layout]
            self._scenery = scenery(self._art, self._backdrop, width, height, horizon, self._display)
        canvas, captions = Canvas.copy_of(self._scenery), Captions(width, height // 2)
        unit, pulse = stage_unit(width, height), beat(now) % 2 if breathing else 0
        out_of_step = list(self.puppets.values())[1::2]
        for puppet in self._back_to_front(now):
            inhaling = breathing and bool(pulse) != (puppet in out_of_step)
            puppet.draw(canvas, now, inhaling, self._display.fine and puppet.figure.key in self.targets)
        self.air.draw(canvas, now, unit)
        for effect in self.effects:
            effect.draw(canvas, now, unit)
        for projectile in self.projectiles:
            projectile.draw(canvas, now, unit)
        self.camera.jolt(canvas, now, unit)
        if not self.camera.closure(now):
            self._label(canvas, captions, now, pulse)
            draw_popups(canvas, captions, self.popups, now, self._display)
        self.camera.cover(canvas, now)
        if self.banner:
            boxes = [puppet.home_box() for puppet in self.puppets.values() if puppet.figure.side == "party"]
            edge = max((box.right for box in boxes if box.y < height // 4), default=0)
            self.banner.draw(canvas, captions, now, self._display, edge)
        captions.write_lines(self.overlay)
        return canvas, captions

    def _label(self, canvas: Canvas, captions: Captions, now: float, pulse: int) -> None:
        present = [puppet for puppet in self.puppets.values() if puppet.is_present]
        for puppet in self.puppets.values():
            if puppet.is_present or not puppet.acts.get("collapse", Span()).is_over(now):
                labels.draw_name(captions, puppet, puppet.figure.key in self.targets)
                labels.draw_gauge(canvas, captions, puppet, now, self._display)
        tops = {puppet: labels.draw_tags(captions, puppet) for puppet in present if not puppet.is_away}
        for puppet in tops:
            key = puppet.figure.key
            if key in self.targets or (key == self.active and not self.targets):
                colour = GOLD if key in self.targets else labels.ACTIVE
                labels.draw_pointer(canvas, captions, puppet, tops, colour, pulse, self._display.fine)

    def _back_to_front(self, now: float) -> list[AnimatedFigure]:
        """Whoever is out of place comes in front; in one line, so do those nearer the middle."""
        puppets = reversed(self.puppets.values())
        return sorted(puppets, key=lambda p: (p.is_away or not p.journey.is_over(now), p.spot.y))

    def _arrange(self) -> None:
        entered = [puppet for puppet in self.puppets.values() if puppet.has_entered]
        sides = [[p for p in entered if p.figure.side == side] for side in ("party", "enemy")]
        party, enemies = ([(p.costume.width, p.costume.height) for p in side] for side in sides)
        spots = arrange(self._layout, party, enemies, self._width, self._height)
        for puppet, spot in zip(sides[0] + sides[1], spots, strict=True):
            puppet.spot, puppet.stage_width = spot, self._width

    def _start_afresh(self) -> None:
        self._scenery = None
        for popup in self.popups:
            popup.box = None
