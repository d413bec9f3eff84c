"""What lies under the stage: the menus, the help, the log, an action command, the status and the board."""

import math

from textual.app import ComposeResult
from textual.widget import Widget

from tui_battle.ui.battle.action_commands.window import ActionCommandWindow
from tui_battle.ui.battle.board.order_strip import OrderStrip
from tui_battle.ui.battle.board.rows import Board
from tui_battle.ui.battle.controller import BattleController
from tui_battle.ui.battle.status_window import StatusWindow, pools_in_a_line
from tui_battle.ui.text import Line, join
from tui_battle.ui.widgets.text_panel import TextPanel

SLIDE_SECONDS = 0.15
MOST_HELP_ROWS = 5
BOARD_ROWS, MENU_COLUMNS = 5, 26
"""As the stylesheet has them on the smallest screen, the rows with the line of the order."""


class BattlePanels(Widget):
    """The stylesheet arranges them, by its classes `-choosing` and `-reading`."""

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.help = TextPanel(id="help")
        self.prompt = ActionCommandWindow()
        self.status = StatusWindow(controller.battle.database, controller.shown)
        self.board = Board(controller.battle.database, controller.shown)
        self.order = OrderStrip(controller.shown)
        # A grid crops what is in its cells, and on a short screen these hold more than fits.
        self._menu_cell = Widget(*controller.windows.menus, id="menu-cell")
        self._help_cell = Widget(self.help, self.prompt, id="help-cell")
        self._controller = controller
        self._slid = 1.0
        """How far the status window is on its way to the centre."""
        self._now = 0.0

    def compose(self) -> ComposeResult:
        yield from (self._menu_cell, self._help_cell, self._controller.log)
        yield from (self.status, self.board, self.order)

    def show(self, timer: Line) -> None:
        controller, windows = self._controller, self._controller.windows
        reading, roomy = controller.log.is_open, self.screen.has_class("-tall")
        choosing = windows.current in windows.menus and not reading
        self._set_mode("-choosing" if choosing else "-reading" if reading else "")
        for menu in windows.menus:
            menu.display = choosing and menu is windows.current
        self.help.update(windows.help(at_length=roomy))
        side_by_side = choosing and roomy
        self.prompt.display = bool(controller.prompting and controller.prompting.shows_bar) and not reading
        self.help.display = (choosing or bool(self.help.paragraphs)) and not (reading or self.prompt.display)
        self._menu_cell.display, self._help_cell.display = choosing, self.help.display or self.prompt.display
        controller.log.display = side_by_side or not self._help_cell.display
        self.status.display = not (reading or choosing)
        self.board.display = self.order.display = choosing
        self._fit_help(roomy)
        controller.log.show()
        self.status.show(timer)
        if choosing:
            pools = [] if self.board.has_room_for_pools else pools_in_a_line(controller.shown.view.pools)
            self.board.aimed_at, self.order.aside = windows.aimed_at(), join([pools, timer])
            self.board.redraw()
            self.order.redraw()

    def advance(self, now: float) -> float:
        if self._controller.prompting and self.prompt.display:
            self.prompt.advance(self._controller.prompting.prompt, now)
        return min(self._slide(now), self.status.advance(now))

    def _set_mode(self, mode: str) -> None:
        """Textual would restyle all fifteen widgets, for 3 ms. Only these have rules that name a mode."""
        if self.classes != set(mode.split()):
            self.update_classes({name: name == mode for name in ("-choosing", "-reading")}, update=False)
            self.app.stylesheet.update_nodes([self, self._controller.log, self._help_cell, self.help])

    def _fit_help(self, roomy: bool) -> None:
        """On a short screen the help has the log's rows, and rises over the stage if it needs more."""
        rows, width = self.outer_size.height - BOARD_ROWS, self.outer_size.width - MENU_COLUMNS - 1
        wanted = min(len(self.help.wrapped(self.board.size.width or width)), MOST_HELP_ROWS)
        rises = not roomy and self.has_class("-choosing") and wanted > rows > 0
        if rises or self.help.styles.offset.y.value:  # clearing a rule costs a layout, even if it was not set
            self.help.styles.height = wanted if rises else None
            self.help.styles.offset = (0, rows - wanted if rises else 0)

    def _slide(self, now: float) -> float:
        """It makes way for a menu at once, so that nothing is ever hidden."""
        controller = self._controller
        elapsed, self._now = min(now - self._now, 1 / 30), now
        if self.has_class("-choosing"):
            self._slid = 0
        elif controller.prompting or controller.settings.reduced_motion or controller.stage.speed == math.inf:
            self._slid = 1
        else:
            self._slid = min(self._slid + max(elapsed, 0.001) / SLIDE_SECONDS, 1)
        sliding = 0 < self._slid < 1
        distance = 0 if self.screen.has_class("-widest") else self.status.styles.margin.right
        self.status.styles.offset = (round(distance * (1 - self._slid) ** 2) if sliding else 0, 0)
        return now if sliding else math.inf
