"""The party menu: everyone's figures, and items, equipment, badges, skills and order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.status import MemberStatus
from tui_battle.database.model.base import PARAMS
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.gate import SPENDING
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.run import scenes
from tui_battle.ui.run.details import detail_lines
from tui_battle.ui.run.options import OptionMenu, OptionsPane
from tui_battle.ui.run.run_screen import RunScreen
from tui_battle.ui.text import Line, crop, fit, spread, wrap
from tui_battle.ui.widgets.gauge import health_colour

if TYPE_CHECKING:
    from tui_battle.ui.run.controller import RunController

_LABEL_WIDTH, _WIDEST_COLUMN = 11, 16
_VERBS = {"use": "Use", "wear": "Put on", "remove": "Take off", "order": "Swap", "show": "Read"}


class PartyScreen(RunScreen):
    BINDINGS = [bind("cancel", "dismiss(True)", "Back"), *bind_paging()]

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self.options = OptionsPane(self.run.database, "Party", self.run.party_menu(), self._page)
        self.menu = self.options.menu

    def compose_panel(self) -> ComposeResult:
        yield self.options

    def scene(self) -> PosedScene:
        member = self._member()
        return scenes.line_up(self.run, member.actor if member else "")

    def highlighted(self) -> Option:
        return self.menu.option

    def on_screen_resume(self) -> None:
        self._name_the_run()

    def on_menu_highlighted(self) -> None:
        self.show_scene()
        self._name_the_run()

    def on_option_menu_chosen(self, event: OptionMenu.Chosen) -> None:
        if (option := event.option).verb == "show":
            self.action_inspect()
            return
        if len(self.menu.trail) > 1 and option.verb != "use":
            self.menu.back()
        self.controller.answer(option)
        self.bar.reload()
        self.options.set_options(self.run.party_menu())
        self.app.gate.guard(SPENDING)
        self.controller.give_notices()

    def hint_for(self, binding: Binding) -> str:
        if binding.id != "confirm":
            return binding.description
        option = self.menu.option
        return "Open" if option.children is not None else _VERBS.get(option.verb, binding.description)

    def describe(self, option: Option, width: int) -> list[Line]:
        """An entry that is only a name shows that member's figures."""
        member = self._member()
        members = [member] if member else self.bar.status.members
        return detail_lines(self.run, option, width) or self._table(members, width)

    def _page(self, option: Option, width: int) -> list[Line]:
        if option in self.menu.options:
            return self._table(self.bar.status.members, width)
        return self.describe(option, width)

    def _name_the_run(self) -> None:
        if not self.menu.trail:
            state = self.run.state
            about = f"  {state.difficulty.title()}, seed {state.seed}"
            self.options.details.set_title([(self.run.tale.title, "dim"), (about, "faint")])

    def _member(self) -> MemberStatus | None:
        """Whom the menu is about at the moment."""
        members = self.bar.status.members
        for option in (self.menu.option, *(opened for _, opened in reversed(self.menu.trail))):
            actor = option.target or (option.key if option.verb == "open" else "")
            if found := next((member for member in members if member.actor == actor), None):
                return found
        return None

    def _table(self, members: Sequence[MemberStatus], width: int) -> list[Line]:
        """A column a member, and only the parameters that this tale's classes have."""
        database, word = self.run.database, self.run.database.terms.word
        used = {param for job in database.classes.values() for param in (*job.stats, *job.curves)}
        rows: dict[str, list[Line]] = {
            "": [[(member.name, "accent")] for member in members],
            word("level"): [[(str(member.level), "text")] for member in members],
            word("hp"): [
                _share(m.hp, m.mhp, health_colour(m.hp, m.mhp)) if m.has_hp else [] for m in members
            ],
        }
        if "mmp" in used:
            rows[word("mp")] = [_share(member.mp, member.mmp, "info") for member in members]
        for place, param in enumerate(PARAMS):
            if param in used - {"mhp", "mmp"}:
                rows[word(param)] = [[(str(member.stats[place]), "text")] for member in members]
        each = min((width - _LABEL_WIDTH) // len(members), _WIDEST_COLUMN)
        lines = [
            [
                *fit([(label, "dim")], _LABEL_WIDTH),
                *(s for cell in cells for s in spread([], crop(cell, each - 1), each)),
            ]
            for label, cells in rows.items()
        ]
        worn: list[Line] = [
            [(f"{m.name}: ", "info"), (", ".join(m.wears), "dim")] for m in members if m.wears
        ]
        return [*lines, *[[]] * bool(worn), *(row for line in worn for row in wrap(line, width))]


def _share(value: int, size: int, colour: str) -> Line:
    return [(str(value), colour), (f"/{size}", "faint")]
