"""The board: each fighter's HP now and after the round, its orders, and what is coming at it."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from textual import events

from tui_battle.battle.forecast import Span
from tui_battle.battle.protocol.views import BattlerView
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import counted
from tui_battle.text.conditions import conditions
from tui_battle.text.forecasts import figure
from tui_battle.text.narration import side_of
from tui_battle.text.plans import ShownOrder, Threat, after_round, damage_taken, intents, threats
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.battle.status_window import condition_line, pool_figures, pool_gauge, standing
from tui_battle.ui.text import Line, first_that_fits, fit, gap, join, on, spread, width_of
from tui_battle.ui.widgets.gauge import forecast_gauge, health_colour
from tui_battle.ui.widgets.panel import Panel

_ROOMY = 76
"""From this width there is room for maximum HP, MP and TP."""
_TURNED = {"reflection": "reflected!", "counter": "countered!"}


class Board(Panel):
    """A row for each hero, and for each enemy too if it is tall enough. Words give way to figures."""

    BACKGROUND = "screen"

    def __init__(self, database: Database, shown: ShownState) -> None:
        super().__init__()
        self._database, self._shown = database, shown
        self._keys: list[str] = []
        self._is_roomy = False
        self.aimed_at: list[str] = []

    def battler_at(self, event: events.MouseEvent) -> str:
        """The key of the one under the pointer."""
        region, row = self.content_region, event.screen_y - self.content_region.y
        return self._keys[row] if region.contains(*event.screen_offset) and row < len(self._keys) else ""

    @property
    def has_room_for_pools(self) -> bool:
        view = self._shown.view
        return len(view.party) + len(view.pools) <= (self.size.height or 4)

    def paint(self, width: int, height: int) -> list[Line]:
        view, self._is_roomy = self._shown.view, width >= _ROOMY
        pools = view.pools if self.has_room_for_pools else ()
        foes = [foe for foe in view.troop if foe.alive]
        spare = height - len(view.party) - len(pools) - len(foes)
        listed = [*view.party, *(foes if spare >= 0 and self._is_roomy else ())]
        if not listed:
            return []
        names = min(max(map(cell_len, [each.name for each in (*listed, *pools)])), width // 5) + 3
        digits = max(len(str(each.mhp)) for each in listed)
        figures, bar = max(3 * digits + 2, 7), min(6 + (width - 50) // 6, 24)
        rows = [self._row(each, names, figures, bar, width) for each in listed]
        middle = [
            [
                gap(2),
                *fit([(pool.name, "dim")], names - 2),
                *fit(pool_figures(pool), figures + 1),
                *pool_gauge(pool, bar + 8 * (pool.unit > 1)),
            ]
            for pool in pools
        ] + [[]] * (spare > 0)
        heroes = len(view.party)
        self._keys = [each.key for each in listed]
        self._keys[heroes:heroes] = [""] * len(middle)
        return [*rows[:heroes], *middle, *rows[heroes:]]

    def _row(self, battler: BattlerView, names: int, figures: int, bar: int, width: int) -> Line:
        is_choosing, is_aimed_at = battler.key == self._shown.chooser, battler.key in self.aimed_at
        is_spent = not battler.alive or battler.budget == 0 or not battler.can_move
        pip = "" if battler.budget is None or side_of(battler.key) == "enemy" else "○" if is_spent else "●"
        mark = ("▶ ", "accent") if is_choosing else (f"{pip:2}", "faint" if is_spent else "good")
        colour = "accent" if is_aimed_at else "faint" if is_spent else "title" if is_choosing else "text"
        line = fit([mark, (battler.name, colour)], names) + self._health(battler, figures, bar)
        if self._is_roomy:
            line += self._pools(battler)
        room = width - width_of(line)
        row = fit(line + first_that_fits(self._endings(battler, room), room), width)
        return on(row, "chosen") if is_choosing else row

    def _health(self, battler: BattlerView, figures: int, bar: int) -> Line:
        if not battler.has_hp:
            return [gap(figures + bar + 2)]
        forecast, hp = self._shown.outlook.forecast, battler.hp
        after = forecast.hp.get(battler.key) if forecast else None
        now, arrow, then = after_round(hp, after).partition("→")
        if not battler.studied:
            taken = damage_taken(battler.key, forecast) if forecast else Span()
            now, arrow, then = "?", " " * bool(taken.high), f"-{figure(taken)}" * bool(taken.high)
        low, high = after or (hp, hp)
        colour = "title on alarm" if then == "KO" else "bad" if not low else "good" if low > hp else "warn"
        text = [
            (now, "title" if battler.alive else "faint"),
            (arrow, "dim"),
            (f" {then} " if then == "KO" else then, colour),
        ]
        if not arrow and battler.studied:
            text.append((f"/{battler.mhp}", "faint"))
        gauge = forecast_gauge(hp, low, high, battler.mhp, bar, health_colour(hp, battler.mhp))
        return [*fit(text, figures + 1), *gauge, gap(1)]

    def _pools(self, battler: BattlerView) -> Line:
        word, party = self._database.terms.word, self._shown.view.party
        line: Line = [gap(1)]
        if most := max(hero.mmp for hero in party):
            line += [(word("mp"), "dim"), (f" {battler.mp:<{len(str(most))}}  ", "info")]
        if self._database.system.show_tp:
            line += [(word("tp"), "dim"), (f" {battler.tp:<3} ", "magic")]
        return line if side_of(battler.key) == "actor" else [gap(width_of(line))]

    def _endings(self, battler: BattlerView, room: int) -> Iterator[Line]:
        """The rest of a row, in ever fewer words."""
        outlook, held = self._shown.outlook, list(conditions(battler, self._database.terms))
        if not battler.alive:
            yield join([standing(battler, True), self._blocked(battler)], gap(2))
            return
        is_hero = side_of(battler.key) == "actor"
        coming = (
            list(threats(battler.key, outlook.forecast, outlook.blocked))
            if outlook.forecast and is_hero
            else []
        )
        for states, detail in ((2, 3), (1, 3), (0, 3), (-1, 3), (-1, 2), (-1, 1), (-1, 0), (-1, -1)):
            plans = self._orders(battler, detail) if is_hero else self._intents(battler, detail)
            notes = [
                standing(battler, True) if detail >= 2 else [],
                *(condition_line(each, states) for each in held if states >= 0),
            ]
            left = join([self._blocked(battler), plans], gap(2))
            right = join(
                [_threats(coming, detail), *notes] if room > 40 else [*notes, _threats(coming, detail)],
                gap(2 if states > 0 else 1),
            )
            if room > 40 and width_of(left) < room * 2 // 5:
                left = fit(left, room * 2 // 5 - 1)
            elif width_of(left) + width_of(right) < room:
                left = spread(left, [], room - width_of(right) - 1)
            yield [*left, gap(bool(left and right)), *right]

    def _blocked(self, battler: BattlerView) -> Line:
        """Where it will stand if every block is made."""
        outlook = self._shown.outlook
        if not (outlook.forecast and outlook.blocked and side_of(battler.key) == "actor"):
            return []
        after = outlook.blocked.hp.get(battler.key)
        if after is None or after == outlook.forecast.hp.get(battler.key):
            return []
        return [(figure(after) if after.high else "KO", "info"), (" if blocked", "dim")]

    def _orders(self, hero: BattlerView, detail: int) -> Line:
        orders = self._shown.outlook.orders.get(hero.key, [])
        if self._shown.outlook.blocked and not any(order.is_given for order in orders) and not self._is_roomy:
            return []  # it is the one in the menu, and is played at once
        if detail < 1 and len(orders) > 1:
            return [*self._order(hero, orders[-1], detail), (f" and {len(orders) - 1}", "dim")]
        return join([self._order(hero, order, detail) for order in orders], (", ", "dim"))

    def _order(self, hero: BattlerView, order: ShownOrder, detail: int) -> Line:
        shown = self._shown
        line = [(order.skill.name, "text" if order.is_given else "accent")]
        warning = self._warning(hero, order)
        if order.target in shown.battlers and detail >= (1 if warning else 0):
            name = shown.battlers[order.target].name
            in_full = detail >= 3 and self._is_roomy
            line += [(" ▸", "faint"), (name if in_full else shown.short_names.get(name, name), "dim")]
        return line + [(f" {warning}", "bad")] * bool(warning)

    def _warning(self, hero: BattlerView, order: ShownOrder) -> str:
        outlook = self._shown.outlook
        if not (outlook.forecast and outlook.is_whole_round) or outlook.forecast.outcome == "victory":
            return ""
        move = next((move for move in outlook.forecast.moves_of(hero.key) if move.skill is order.skill), None)
        if move is None:
            return "stopped!"
        turned = (impact.turned for impact in move.impacts.values() if not impact.damage.high)
        return next((_TURNED[how] for how in turned if how in _TURNED), "")

    def _intents(self, foe: BattlerView, detail: int) -> Line:
        shown = self._shown
        lines = []
        for intent in intents(foe, shown.view, shown.round_forecast) if shown.shows_intents else ():
            if intent.is_stopped:
                lines.append([(intent.move, "faint"), (" stopped", "good")])
                continue
            line = [
                (intent.move + "?" * (not intent.is_certain), "warn"),
                (f" {intent.damage} {intent.hits}".rstrip(), "title"),
            ]
            lines.append(line + [(" ▸", "faint"), (intent.aim, "dim")] * bool(intent.aim and detail > 0))
        return join(lines, (", ", "dim"))


def _threats(coming: Sequence[Threat], detail: int) -> Line:
    """Each by its name, or else counted, with what they come to."""
    if detail >= 2 or not coming:
        return join([[(f"◂{_threat(threat, detail)}", "warn")] for threat in coming], gap(1))
    total = Span(*map(sum, zip(*(threat.damage for threat in coming), strict=True)))
    count, damage = counted(len(coming), "move"), figure(total) * bool(total.high)
    if detail == 1 and damage:
        return [(f"◂takes {damage}", "warn")]
    return [(f"◂{damage or (count if detail >= 0 else '')}", "warn")]


def _threat(threat: Threat, detail: int) -> str:
    if not threat.damage.high:
        return threat.move + "?" * (not threat.is_certain)
    blocked = f" ({threat.blocked} if blocked)" if threat.blocked and detail >= 3 else ""
    return f"{threat.move} {figure(threat.damage)}{blocked}"
