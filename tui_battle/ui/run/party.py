"""The party menu: everyone's figures, and items, equipment, badges, skills and order."""

from collections.abc import Sequence

from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.status import MemberStatus
from tui_battle.database.model.base import PARAMS
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.scene import ASIDES, LEAST_PICTURE
from tui_battle.ui.run.stop import OptionsScreen
from tui_battle.ui.text import Line, crop, fit, spread, wrap
from tui_battle.ui.windows.gauge import health_ink

_LABEL_WIDTH, _WIDEST_COLUMN = 11, 16
_DEEDS = {"use": "Use", "wear": "Put on", "remove": "Take off", "order": "Swap", "show": "Read"}


class PartyScreen(OptionsScreen):
    def options(self) -> Sequence[Option]:
        return self.run.party_menu()

    def choose(self, option: Option) -> None:
        if option.verb == "show":
            self.inspect()
            return
        if len(self.menu.trail) > 1 and option.verb != "use":
            self.menu.back()
        self.journey.manage(option)
        self.reload()

    def leave(self) -> None:
        self.close()

    def hints(self) -> Sequence[tuple[str, str]]:
        option = self.menu.option
        deed = "Open" if option.children is not None else _DEEDS[option.verb]
        return [("↑↓", "Move"), ("confirm", deed), ("inspect", "Inspect"), ("cancel", "Back"), *ASIDES]

    def arrange_windows(self, width: int, height: int) -> None:
        menu, member = self.menu, self._member()
        rows = min(height - 1 - LEAST_PICTURE, max(height * 2 // 5, 13), 16)
        panel = self.set_scene(
            tableaux.line_up(self.run, member.actor if member else ""), width, height, rows, top=1
        )
        self.bar.place(0, 0, width, 1)
        menu.heading = " › ".join(option.label for _, option in menu.trail[-2:]) or "Party"
        self.place_options(panel, min(max(menu.wanted_width, 26), panel.width // 2))
        if not menu.trail:
            self.page.heading = self.run.tale.title
            self.page.corner = [(f"{self.run.state.difficulty.title()}, seed {self.run.state.seed}", "faint")]
            self.page.paragraphs = self._table(self.bar.status.members, self.page.inner.width)
        else:
            self.page.corner = []

    def describe(self, option: Option, width: int) -> list[Line]:
        """An entry that is only a name shows that member's figures."""
        member = self._member()
        return super().describe(option, width) or self._table(
            [member] if member else self.bar.status.members, width
        )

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
            word("hp"): [_share(m.hp, m.mhp, health_ink(m.hp, m.mhp)) if m.has_hp else [] for m in members],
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


def _share(value: int, size: int, ink: str) -> Line:
    return [(str(value), ink), (f"/{size}", "faint")]
