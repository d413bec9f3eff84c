"""The line at the top of a run's screens: where the party is, how it is, and what it has."""

from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.status import MemberStatus
from tui_battle.campaign.run.wording import money
from tui_battle.ui.text import Line, gap, join, spread, width_of
from tui_battle.ui.widgets.gauge import gauge, health_colour
from tui_battle.ui.widgets.panel import Panel


class StatusBar(Panel):
    BACKGROUND = "screen"

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self.status = run.status()

    def reload(self) -> None:
        self.status = self._run.status()
        self.refresh()

    def paint(self, width: int, height: int) -> list[Line]:
        """The fullest wording that fits."""
        run = self._run
        act: Line = [(f" Act {run.state.act + 1}", "accent")]
        place: Line = [*act, (f" {run.act.name}", "dim")]
        for left, detail in ((place, 3), (place, 2), (place, 1), (act, 1), (act, 0)):
            right = [*self._figures(detail), gap(1)]
            if width_of(left) + width_of(right) < width:
                break
        return [spread(left, right, width)]

    def _figures(self, detail: int) -> Line:
        status, word = self.status, self._run.database.terms.word
        parts: list[Line] = [self._member(member, detail) for member in status.members if member.has_hp]
        for pool in status.pools:
            amount = f"{pool.value // pool.unit}/{pool.size // pool.unit}"
            parts.append([(f"{pool.name} ", "dim"), (amount, "info")])
        if detail > 1:
            parts.append([(f"{word('level')} ", "dim"), (str(status.members[0].level), "text")])
        parts.append([(money(self._run.database, status.gold), "gold")])
        return join(parts, gap(3 if detail > 1 else 2))

    def _member(self, member: MemberStatus, detail: int) -> Line:
        colour = health_colour(member.hp, member.mhp)
        line: Line = [(f"{member.name} ", "text")]
        if detail > 1:
            line += [*gauge(member.hp, member.mhp, 8, colour), gap(1)]
        line += [(str(member.hp), colour), (f"/{member.mhp}" if detail else "", "faint")]
        if detail > 2 and member.mmp:
            line += [(f" {self._run.database.terms.word('mp')} ", "faint"), (str(member.mp), "info")]
        return line
