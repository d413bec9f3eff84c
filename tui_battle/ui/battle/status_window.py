"""The status window: the party's health, pools and conditions."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from tui_battle.battle.model.stats import MAX_TP
from tui_battle.battle.protocol.views import BattlerView, BattleView, PoolView
from tui_battle.database.model.records import Database
from tui_battle.text.conditions import Condition, conditions
from tui_battle.text.narration import side_of
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.text import Line, crop, fit, gap, join, on, spread, width_of
from tui_battle.ui.widgets.gauge import gauge, health_colour
from tui_battle.ui.widgets.panel import Panel

TRAIL_SECONDS, TRAIL_STEP = 0.7, 0.07
LEAST_NOTES = 9


class Meter(NamedTuple):
    label: str
    value: int
    size: int
    colour: str
    trail: float = 0


class Column(NamedTuple):
    """The room for one kind of meter."""

    digits: int
    with_size: bool
    bar: int


class StatusWindow(Panel):
    def __init__(self, database: Database, shown: ShownState) -> None:
        super().__init__()
        self._database, self._shown = database, shown
        self._hp: dict[str, int] = {}
        self._losses: dict[str, tuple[int, float]] = {}
        self._now = 0.0
        self._rows_each = 1

    def advance(self, now: float) -> float:
        if self._losses and now < self._now + TRAIL_STEP:
            return self._now + TRAIL_STEP
        trailing = bool(self._losses)
        self._now = now
        for hero in self._shown.view.party:
            if hero.hp < self._hp.get(hero.key, hero.hp) and self._shown.stage.speed < math.inf:
                self._losses[hero.key] = self._hp[hero.key], now
            self._hp[hero.key] = hero.hp
        self._losses = {key: loss for key, loss in self._losses.items() if now < loss[1] + TRAIL_SECONDS}
        if trailing:
            self.redraw()
        return now + TRAIL_STEP if self._losses else math.inf

    def show(self, timer: Line) -> None:
        """Catch up with the shown state. The borders give the turn, the timer and who is still to act."""
        shown = self._shown
        turn = [(f"Turn {shown.view.turn}", "dim")] * bool(shown.view.turn)
        self.set_title(join([turn, timer]))
        names = [
            [(each.name, "info" if side_of(each.key) == "actor" else "warn")] for each in shown.still_to_act
        ]
        if shown.view.pools and len(shown.view.party) >= (self.size.height or math.inf):
            self.set_footer(pools_in_a_line(shown.view.pools))
        else:
            self.set_footer([("Next ", "dim"), *join(names, (" › ", "faint"))] if names else [])
        self.redraw()

    def paint(self, width: int, height: int) -> list[Line]:
        party, pools = self._shown.view.party, self._shown.view.pools
        if not party:
            return []
        self._rows_each = 2 if height >= 2 * (len(party) + len(pools)) else 1
        name_width = min(max(cell_len(hero.name) for hero in party), width // 5) + 3
        meters = [self._meters(hero) for hero in party]
        columns = self._columns(meters, width - name_width)
        lines = []
        for hero, own in zip(party, meters, strict=True):
            rows = [fit(row, width) for row in self._hero(hero, own, columns, name_width, width)]
            lit = hero.key in (self._shown.chooser, self._shown.acting)
            lines += [on(row, "chosen") for row in rows] if lit else rows
        if height - len(lines) >= len(pools):
            return lines + [row for pool in pools for row in self._pool_rows(pool, name_width, columns[0])]
        return [*lines, [gap(2), *pools_in_a_line(pools)]]

    def _pool_rows(self, pool: PoolView, name_width: int, hp: Column) -> list[Line]:
        """Its figures and bar stand under those of HP."""
        meter = _pool(pool)
        label, figures = [(pool.name, "dim")], _figures(meter, Column(hp.digits, True, 0))
        bar = pool_gauge(pool, hp.bar)
        if self._rows_each == 2:
            return [[gap(name_width), *spread(label, figures, hp.bar)], [gap(name_width), *bar]]
        indent = name_width + cell_len(self._database.terms.word("hp"))
        return [[*spread([], label, indent), gap(1), *figures, gap(1), *bar]]

    def _meters(self, hero: BattlerView) -> list[Meter]:
        word, party = self._database.terms.word, self._shown.view.party
        hp = max(min(hero.hp, hero.mhp), 0)
        was, since = self._losses.get(hero.key, (hp, -math.inf))
        trail = was + (hp - was) * min((self._now - since) / TRAIL_SECONDS, 1) ** 2
        meters = [Meter(word("hp"), hp, hero.mhp * hero.has_hp, health_colour(hp, hero.mhp), trail)]
        if any(member.mmp for member in party):
            meters.append(Meter(word("mp"), max(min(hero.mp, hero.mmp), 0), hero.mmp, "info"))
        if self._database.system.show_tp:
            meters.append(Meter(word("tp"), max(min(hero.tp, MAX_TP), 0), MAX_TP, "magic"))
        return meters

    def _columns(self, meters: list[list[Meter]], room: int) -> list[Column]:
        """Figures first, then some room for notes, then bars, of which HP's is the longest."""
        digits = [max(len(str(meter.size)) for meter in kind) for kind in zip(*meters, strict=True)]
        labels = [cell_len(meter.label) + 2 for meter in meters[0]]
        room -= max(LEAST_NOTES, room // 2 if len(digits) == 1 else room // 4)
        if self._rows_each == 2:
            each = min(room // len(digits) - 2, 60)
            fits = [label + 2 * count <= each for label, count in zip(labels, digits, strict=True)]
            return [Column(count, sized, each) for count, sized in zip(digits, fits, strict=True)]
        room -= sum(digits) + sum(labels)
        with_size = room >= digits[0] + 1 + 6 * len(digits)
        room -= (digits[0] + 1) * with_size
        minor = min(room // (len(digits) + 1), 13)
        minor = minor if minor >= 4 else 0
        bars = [min(room - minor * (len(digits) - 1), 32), *[minor] * (len(digits) - 1)]
        bars[0] -= bars.count(0)
        return [Column(digits[at], with_size and not at, max(bar - 1, 0)) for at, bar in enumerate(bars)]

    def _hero(
        self, hero: BattlerView, meters: list[Meter], columns: list[Column], name_width: int, width: int
    ) -> list[Line]:
        spent, lit = not hero.alive, hero.key in (self._shown.chooser, self._shown.acting)
        mark = ("▶ " if lit else "  ", "accent")
        top = [
            *fit([mark, (hero.name, "faint" if spent else "title" if lit else "text")], name_width - 1),
            gap(1),
        ]
        under: Line = [gap(name_width)]
        for meter, column in zip(meters, columns, strict=True):
            label, figures = [(meter.label, "dim")], _figures(meter, column)
            bar = gauge(meter.value, meter.size, column.bar, meter.colour, meter.trail)
            if self._rows_each == 2:
                cells = [*spread(label, figures, column.bar), gap(2)], [*bar, gap(2)]
            elif bar:
                cells = [*label, gap(1), *figures, gap(1), *bar, gap(1)], []
            else:
                # With no bar to part them, each figure keeps close to its label and takes the bar's colour.
                cells = [gap(1), *label, (f" {meter.value:<{column.digits}}", meter.colour), gap(1)], []
            top += cells[0] if meter.size else [gap(width_of(cells[0]))]
            under += cells[1] if meter.size else [gap(width_of(cells[1]))]
        if not any(meter.size for meter in meters):
            del top[-len(meters) :]
        notes = self._notes(hero, width - width_of(top))
        return [top + notes, under] if self._rows_each == 2 else [top + notes]

    def _notes(self, hero: BattlerView, room: int) -> Line:
        """In as many words as there is room for."""
        held = list(conditions(hero, self._database.terms)) if hero.alive else []
        for detail in (2, 1, 0):
            line = join([standing(hero, False), *(condition_line(each, detail) for each in held)], gap(1))
            if width_of(line) <= room:
                return line
        return crop(join([condition_line(each, 0) for each in held], gap(0)), room, "+")


def party_health(view: BattleView) -> Line:
    return join(
        [
            [(f"{hero.name} ", "dim"), (f"{hero.hp}/{hero.mhp}", health_colour(hero.hp, hero.mhp))]
            for hero in view.party
            if hero.has_hp
        ]
    )


def standing(battler: BattlerView, is_choosing: bool) -> Line:
    """What is so of a hero, apart from its states."""
    if not battler.alive:
        return [("Gone" if battler.hidden else "Down", "bad")]
    is_hero, budget = side_of(battler.key) == "actor", battler.budget or 0
    notes = [
        [("Low!", "bad")] * (not is_choosing and battler.has_hp and battler.hp * 4 <= battler.mhp),
        [("Front", "gold")] * battler.front,
        [(f"{budget} actions", "good")] * (is_choosing and is_hero and budget > 1),
        [("Tired" + (f" ×{battler.tired}" if battler.tired > 1 else ""), "warn")] * bool(battler.tired),
    ]
    return join(notes, gap(1))


def condition_line(condition: Condition, detail: int) -> Line:
    """Its icon; with more detail its name too, and then its turns."""
    words = ("", f" {condition.brief}", f" {condition.in_full}")[detail]
    return [(condition.icon.glyph + words, condition.icon.colour)]


def pool_figures(pool: PoolView) -> Line:
    return _figures(_pool(pool), Column(1, True, 0))


def pools_in_a_line(pools: Iterable[PoolView]) -> Line:
    return join([[(f"{pool.name} ", "dim"), *pool_figures(pool)] for pool in pools])


def pool_gauge(pool: PoolView, width: int) -> Line:
    """Where it has units, whole ones are stars and the bar is the way to the next."""
    meter = _pool(pool)
    if pool.unit <= 1 or meter.size > width:
        return gauge(pool.value, pool.size, width, meter.colour)
    part = pool.value % pool.unit if pool.value < pool.size else pool.unit
    stars = [("★" * meter.value, "gold"), ("☆" * (meter.size - meter.value), "faint"), gap(1)]
    return [*stars, *gauge(part, pool.unit, width - meter.size - 1, meter.colour)]


def _figures(meter: Meter, column: Column) -> Line:
    value = (f"{meter.value:{column.digits}}", meter.colour if meter.colour in ("bad", "warn") else "title")
    return [value, (f"/{meter.size:<{column.digits}}", "faint")] if column.with_size else [value]


def _pool(pool: PoolView) -> Meter:
    unit = max(pool.unit, 1)
    return Meter(pool.name, pool.value // unit, pool.size // unit, "gold" if unit > 1 else "info")
