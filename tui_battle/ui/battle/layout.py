"""How the battle screen shares out its room, and which windows are open when."""

import math
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from tui_battle.battle.protocol.requests import TimeUp
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.text.narration import ENDINGS, side_of
from tui_battle.ui.battle.conductor import Conductor
from tui_battle.ui.battle.status import StatusWindow
from tui_battle.ui.prompts.window import PromptWindow
from tui_battle.ui.text import Line, gap, join
from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.menu import Menu
from tui_battle.ui.windows.page import TextWindow

SLIDE_SECONDS = 0.15
WIDEST_MESSAGE = 100
MOST_HELP_ROWS = 5
LEAST_STAGE_ROWS = 15
LEAST_WIDTH_FOR_ASIDE = 160


class Plan(NamedTuple):
    """The stage is on top. Under it are the menu at the left, and the log over the status window."""

    stage: Region
    menu: Region
    log: Region
    status: Region
    roomy: bool
    """The help has a frame of its own, instead of covering the log."""
    aside: Region
    """On a wide screen, a column at the right for the log while the help has its place."""

    @property
    def below_stage(self) -> Region:
        return Region(0, self.menu.y, self.stage.width, self.menu.height)


def plan_for(width: int, height: int) -> Plan:
    """Extra room goes first to larger sprites, then to the gauges and the log."""
    roomy = height >= 35
    status_rows, log_rows = 6, 6 if roomy else 2 + (height - 23) // 5
    if roomy:
        room = height - status_rows - log_rows
        spare = room - math.ceil(LEAST_STAGE_ROWS * stage_unit(width, 2 * room))
        status_rows += 4 * (spare >= 4)
        log_rows += min(spare - 4 * (spare >= 4), 4)
    top = height - status_rows - log_rows
    left, right = max(min(width // 3, 52), 27), 0
    if roomy and width >= LEAST_WIDTH_FOR_ASIDE:
        left, right = width // 5, width * 7 // 25
    middle = width - left - right
    return Plan(
        stage=Region(0, 0, width, top),
        menu=Region(0, top, left, height - top),
        log=Region(left, top, middle, log_rows),
        status=Region(left, top + log_rows, middle, status_rows),
        roomy=roomy,
        aside=Region(width - right, top, right, height - top),
    )


class Layout:
    def __init__(self, conductor: Conductor) -> None:
        self.status = StatusWindow(conductor.battle.database, conductor.cast)
        self.help = TextWindow()
        self.prompt = PromptWindow()
        self.results = TextWindow(centred=True)
        self.gold = TextWindow(centred=True)
        self._conductor = conductor
        self._slid = 1.0
        """How far the status window is on its way to the centre."""
        self._now = 0.0

    @property
    def windows(self) -> tuple[Window, ...]:
        """From back to front."""
        conductor = self._conductor
        beneath = conductor.battlefield, self.status, conductor.log, self.help, self.prompt, self.results
        return (*beneath, conductor.message, self.gold, *conductor.desk.windows)

    def slide(self, now: float) -> bool:
        """Says whether it moved. It makes way for a menu at once, so that nothing is ever hidden."""
        conductor, before = self._conductor, self._slid
        elapsed, self._now = min(now - self._now, 1 / 30), now
        if conductor.cast.choosing:
            self._slid = 0
        elif conductor.prompting or conductor.settings.reduced_motion or conductor.stage.speed == math.inf:
            self._slid = 1
        else:
            self._slid = min(self._slid + max(elapsed, 0.001) / SLIDE_SECONDS, 1)
        return self._slid != before

    def arrange(self, width: int, height: int, ended: bool) -> None:
        conductor, plan = self._conductor, plan_for(width, height)
        conductor.battlefield.place(*plan.stage)
        if conductor.log.scrolled_back is not None:
            top = plan.stage.height // 3
            conductor.log.framed = conductor.log.active = True
            conductor.log.place(0, top, width, height - top)
            return
        if ended:
            self._place_results(plan.below_stage)
        elif conductor.message.unread or (conductor.message.pieces and conductor.desk.window):
            self._place_message(plan.below_stage)
        else:
            self._place_panels(plan)
        self._place_question(plan.stage)

    def _place_results(self, area: Region) -> None:
        results, spoils = self.results, self._conductor.choreography.spoils
        battle = self._conductor.battle
        ran_out = any(isinstance(answer, TimeUp) for answer in battle.answers[-1:])
        results.heading, results.active = ENDINGS["timeout" if ran_out else battle.outcome or "abort"], True
        lines: list[str | Line] = [join([[told] for told in line], gap(2)) for line in spoils if line]
        results.paragraphs = lines = lines or ["Time has run out." if ran_out else "The battle is over."]
        width = min(area.width, WIDEST_MESSAGE)
        spare = area.height - 2 - len(results.wrapped(width - 4))
        results.paragraphs = [*[""] * (spare // 2), *lines]
        top = max(area.y + min(spare, 0), 0)
        results.place((area.width - width) // 2, top, width, area.bottom - top)

    def _place_message(self, area: Region) -> None:
        conductor = self._conductor
        width, rows = min(area.width, WIDEST_MESSAGE), min(area.height, 8)
        conductor.message.active, conductor.message.corner = conductor.message.unread, self._timer()
        conductor.message.place((area.width - width) // 2, area.y + (area.height - rows) // 3, width, rows)
        if conductor.shows_gold:
            purse = f"{conductor.cast.view.gold} {conductor.battle.database.terms.word('gold')}"
            self.gold.paragraphs = [[(purse, "gold")]]
            self.gold.place(area.width - cell_len(purse) - 9, 1, cell_len(purse) + 8, 3)

    def _place_panels(self, plan: Plan) -> None:
        conductor = self._conductor
        menu = conductor.desk.window if conductor.cast.choosing else None
        shift = round((plan.aside.width - plan.menu.width) / 2 * (1 - (1 - self._slid) ** 2)), 0
        self.status.place(*plan.status.translate(shift))
        self._label_status()
        log, column = plan.log.translate(shift), plan.menu
        if conductor.prompting:
            self.prompt.show(conductor.prompting.prompt, log, self._now)
            return
        conductor.log.framed = self.help.framed = plan.roomy
        self.help.paragraphs = conductor.desk.help(plan.roomy)
        if not plan.roomy:
            log = self._cover_log(log if menu else Region(0, log.y, plan.stage.width, log.height))
        elif menu and plan.aside.width:
            self.help.place(*log)
            log = plan.aside
        elif menu or self.help.paragraphs:
            beside, log = log.split_vertical(log.width * 11 // 20)
            self.help.place(*beside)
        conductor.log.place(*log)
        if isinstance(menu, Menu):
            # Sooner than hide its last entry, it takes a row from the stage.
            menu.place(*column.grow((int(menu.rows + 1 == column.height), 0, 0, 0)))

    def _cover_log(self, log: Region) -> Region:
        """Help takes the log's place, and some of the stage if it needs more. Returns what the log keeps."""
        if not self.help.paragraphs:
            return log
        self.help.paragraphs = lines = [[gap(1), *line] for line in self.help.wrapped(log.width - 2)]
        rows = max(min(len(lines), MOST_HELP_ROWS), log.height)
        self.help.place(log.x, log.bottom - rows, log.width, rows)
        return Region()

    def _label_status(self) -> None:
        """The turn, the battle timer, and who is still to act."""
        cast, status = self._conductor.cast, self.status
        status.heading = f"Turn {cast.view.turn}" if cast.view.turn else ""
        status.corner = self._timer()
        names = [
            [(each.name, "info" if side_of(each.key) == "actor" else "warn")] for each in cast.still_to_act
        ]
        status.footer = [("Next ", "dim"), *join(names, (" › ", "faint"))] if names else []

    def _timer(self) -> Line:
        if (seconds_left := self._conductor.seconds_left) is None:
            return []
        minutes, seconds = divmod(math.ceil(seconds_left), 60)
        return [("Time ", "dim"), (f"{minutes}:{seconds:02}", "accent" if seconds_left > 10 else "bad")]

    def _place_question(self, stage: Region) -> None:
        """A choice or a number goes at the foot of the stage."""
        desk = self._conductor.desk
        if desk.window is desk.number:
            width, rows = max(3 * len(desk.number.figures) + 4, 14), 5
        elif desk.window is desk.choice:
            widths = [cell_len(entry.label + entry.detail) + 10 for entry in desk.choice.entries]
            width = min(max(24, cell_len(desk.choice.heading) + 6, *widths), stage.width)
            rows = min(max(desk.choice.rows, 1) + 2, stage.height - 1)
        else:
            return
        desk.window.place((stage.width - width) // 2, stage.bottom - rows, width, rows)
