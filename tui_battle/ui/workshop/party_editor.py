"""The picker's party screen: who fights, at what level, and wearing what."""

from functools import partial

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.roster import lone_hero
from tui_battle.battle.rules import flow_for
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Equipment
from tui_battle.database.phrases import cost_in_words
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stills.still import Placed, draw_portrait
from tui_battle.text.explain import Fact, explain
from tui_battle.text.narration import without_codes
from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.text import Line, fit, gap, spread, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.picture import Picture
from tui_battle.ui.widgets.search_list import SearchList
from tui_battle.ui.widgets.setting_rows import SettingRows, setting
from tui_battle.ui.workshop.draft import Draft
from tui_battle.ui.workshop.preview import figures_table

MOST_PORTRAYED, HERO_COLUMNS = 4, 14
ROOM_FOR_DESCRIPTIONS = 66
NOTHING = ""
"""The key of the choice that empties a slot."""


class PartyEditorScreen(GameScreen[None]):
    """Members at the left; at the right, the one under the cursor, or a list to choose from."""

    CSS_PATH = "workshop.tcss"
    BINDINGS = [bind("cancel", "back", "Back")]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self.database = draft, draft.database
        self._shown: Hero | None = None
        self._choosing, self._choosing_for = False, 0
        self.portrait = Picture(self._draw_portrait)
        self.kit = SettingRows(
            digits=False, empty="", slot=self._offer_equipment, forward=self._move_up, remove=self._remove
        )
        self.members = Menu(
            "Party", id="members", member=self.kit.focus, add=self._offer_actors, reset=self._reset
        )
        self.chooser = SearchList(join=self._join, wear=self._wear)
        self.facts = LinesPanel(self._fact_lines, id="facts")
        self.everyone = LinesPanel(self._everyone_lines, "Everyone", id="everyone")

    def compose(self) -> ComposeResult:
        yield Vertical(self.portrait, self.members)
        yield Vertical(self.kit, self.chooser, self.facts, self.everyone, id="details")
        yield HintBar()

    def on_mount(self) -> None:
        self._show()

    def on_menu_highlighted(self, event: Menu.Highlighted) -> None:
        if event.menu is self.members:
            self.kit.select(0)
        if self._choosing and self.members.index != self._choosing_for:  # the wheel takes no focus
            self._go_to(self.members)
        elif event.menu is not self.kit:
            self._show()

    def on_descendant_focus(self) -> None:
        if self._choosing and self.focused is self.members:
            self._go_to(self.members)

    def action_back(self) -> None:
        if self.focused is self.members:
            self.dismiss()
        else:
            self._go_to(self.kit if self._choosing and not self._adding else self.members)

    def hint_for(self, binding: Binding) -> str:
        if self.focused is self.kit:
            return self.kit.hint_for(binding.id, binding.description)
        return "Done" if self.focused is self.members and binding.id == "cancel" else binding.description

    def _go_to(self, menu: Menu) -> None:
        self._choosing, self._choosing_for = menu is self.chooser.menu, self.members.index
        self.set_focus(menu)
        self._show()

    @property
    def _adding(self) -> bool:
        return self.members.entry.symbol == "add"

    # Members

    def _member_entries(self, heroes: list[Hero]) -> list[Entry]:
        room = flow_for(self.database.system.rules).room
        entries = [
            Entry(
                "member",
                _named(hero.name, hero.kind),
                f"Lv {hero.level}",
                colour="text" if place < room else "dim",
            )
            for place, hero in enumerate(heroes)
        ]
        everyone_is_in = len(heroes) == len(self.database.actors)
        return [
            *entries,
            Entry("add", "Add a member", colour="gold", refusal="There is nobody else." * everyone_is_in),
            Entry("reset", "Reset", colour="gold"),
        ]

    def _offer_actors(self) -> None:
        actors, present = self.database.actors, {member.actor for member in self.draft.party.members}

        def entry(key: str) -> Entry:
            job = self.database.classes.get(actors[key].class_id)
            detail = job.name if job and job.name != actors[key].name else ""
            return Entry("join", _named(actors[key].name, key), detail, detail_colour="dim")

        keys = sorted((key for key in actors if key not in present), key=lambda key: not actors[key].name)
        self.chooser.border_title = "Who joins?"
        self.chooser.offer(keys, entry, lambda key: f"{key} {entry(key).label} {entry(key).detail}")
        self._go_to(self.chooser.menu)

    def _join(self) -> None:
        self.draft.add(self.chooser.key or "")
        self._go_to(self.members)

    def _reset(self) -> None:
        self.draft.reset()
        self.members.select(0)
        self._show()
        self.say("The party is back to the usual one.", "info")

    def _move_up(self) -> None:
        self.draft.move_up(self.members.index)
        self.members.index -= 1
        self._show()

    def _remove(self) -> None:
        self.draft.remove(self.members.index)
        self.members.select(self.members.index - 1)
        self._go_to(self.members)

    # Equipment

    def _kit_entries(self, hero: Hero, party_size: int) -> list[Entry]:
        database, place = self.database, self.members.index
        entries = [setting("Level", str(hero.level), partial(self.draft.shift_level, place), in_tens=True)]
        for slot, (kind, piece) in enumerate(zip(hero.slots(), hero.equips, strict=True)):
            worn, colour = (_named(piece.name, piece.id), "info") if piece else ("Nothing", "faint")
            label = database.system.slots[kind] or f"Slot {slot + 1}"
            entries.append(Entry("slot", label, worn, value=slot, detail_colour=colour))
        if database.system.points:
            worn = f"{len(hero.badges)} worn" if hero.badges else "None"
            entries.append(Entry("slot", database.terms.word("badges"), worn))
        return [
            *entries,
            Entry("forward", "Move up", colour="gold", refusal="" if place else "Already first."),
            Entry(
                "remove", "Leave the party", colour="gold", refusal="Someone must fight." * (party_size == 1)
            ),
        ]

    def _offer_equipment(self) -> None:
        hero, slot, pieces = (
            self.draft.heroes()[self.members.index],
            self.kit.entry.value,
            self.database.equipment,
        )
        kind = "" if slot is None else hero.slots()[slot]
        keys = [key for key, p in pieces.items() if p.name and p.slot == kind and hero.can_wear(p)]
        self.chooser.offer([NOTHING, *keys], self._piece_entry, lambda key: pieces[key].name if key else "")
        self.chooser.go_to(worn.id if slot is not None and (worn := hero.equips[slot]) else None)
        self._go_to(self.chooser.menu)

    def _piece_entry(self, key: str) -> Entry:
        piece = self.database.equipment.get(key)
        if piece is None:
            return Entry("wear", "Nothing", colour="dim")
        if piece.kind != "badge":
            return Entry("wear", piece.name, value=piece)
        if key in self.draft.party.members[self.members.index].badges:
            return Entry("wear", piece.name, f"✓ Worn  {piece.points}", value=piece, detail_colour="good")
        refusal = "Not enough points." * (piece.points > self.draft.spare_points())
        return Entry("wear", piece.name, str(piece.points), refusal=refusal, value=piece)

    def _wear(self) -> None:
        slot = self.kit.entry.value
        self.draft.wear(self.members.index, slot, self.chooser.menu.entry.value)
        self.chooser.menu.refresh()
        self._go_to(self.chooser.menu if slot is None else self.kit)

    # What is on screen

    @on(SettingRows.Changed)
    def _show(self) -> None:
        heroes = self.draft.heroes()
        self.members.set_entries(self._member_entries(heroes))
        hero = self._shown = self._under_cursor(heroes)
        self.portrait.show((hero and hero.key, tuple(each.key for each in heroes)))
        is_member = self.members.entry.symbol == "member"
        if hero and is_member:
            self.kit.set_title(hero.name if hero.job.name == hero.name else f"{hero.name}, {hero.job.name}")
            self.kit.set_entries(self._kit_entries(hero, len(heroes)))
        if self._is_equipping:
            free = f"  {self.database.terms.word('points')} free: {self.draft.spare_points()}"
            budget = [(free, "gold")] * (self.kit.entry.value is None)
            self.chooser.border_title = content([(self.kit.entry.label, "accent"), *budget])
        self.kit.display, self.chooser.display = is_member and not self._choosing, self._choosing
        self.facts.display = hero is not None
        self.facts.set_title(hero.name if hero and self._is_equipping else "Figures")
        self.facts.rewind()
        self.everyone.update_classes({"-alone": hero is None, "-beside": hero is not None})
        self.everyone.rewind()

    @property
    def _is_equipping(self) -> bool:
        return self._choosing and not self._adding

    def _everyone_lines(self, width: int) -> list[Line]:
        heroes = self.draft.heroes()
        return figures_table(self.database, [heroes], width) if heroes else []

    def _under_cursor(self, heroes: list[Hero]) -> Hero | None:
        if self.members.index < len(heroes):
            return heroes[self.members.index]
        if self._choosing and self.chooser.key:
            return lone_hero(self.database, self.draft.recruit(self.chooser.key))
        return None

    def _fact_lines(self, width: int) -> list[Line]:
        if (hero := self._shown) is None:
            return []
        if not self._is_equipping:
            figures = self._figures(hero, hero, width)
            return [*figures, [], *self._skills(hero, width, self.facts.size.height - len(figures) - 1)]
        database = self.database
        piece: Equipment | None = self.chooser.menu.entry.value
        member = self.draft.wearing(self.members.index, self.kit.entry.value, piece)
        after = lone_hero(database, member, self.draft.party.upgrades) if self.chooser.matches else hero
        facts = [fact for fact in explain(database, piece) if not fact.label] if piece else []
        if piece and piece.description:
            facts.insert(0, Fact("", without_codes(piece.description)))
        return [*self._figures(hero, after, width), *fact_lines(facts, width)]

    def _skills(self, hero: Hero, width: int, rows: int) -> list[Line]:
        """Each with its cost and description, if there is room."""
        skills = [skill for skill in hero.skills() if skill.name]
        if not skills or len(skills) > rows or width < ROOM_FOR_DESCRIPTIONS:
            return wrap(
                [("Skills  ", "dim"), (", ".join(skill.name for skill in skills) or "None", "text")], width
            )
        wide = max(cell_len(skill.name) for skill in skills) + 2
        return [
            spread(
                [*fit([(skill.name, "text")], wide), (without_codes(skill.description), "dim")],
                [(cost_in_words(self.database, skill.cost), "info")],
                width,
            )
            for skill in skills
        ]

    def _figures(self, hero: Hero, after: Hero, width: int) -> list[Line]:
        """Two to a line, each with what it would become."""
        cells = []
        for param, now, then in zip(PARAMS, hero.stats.params, after.stats.params, strict=True):
            change = [(f" → {then}", "good" if then > now else "bad")] * (then != now)
            if max(now, then) > 1 and (hero.has_hp or param != "mhp"):
                label = [(self.database.terms.word(param), "dim")]
                cells.append(spread(label, [(str(now), "title"), *change], min(width // 2 - 2, 30)))
        return [[*cells[at], gap(4), *(cells[at + 1 : at + 2] or [[]])[0]] for at in range(0, len(cells), 2)]

    def _draw_portrait(self, columns: int, rows: int, display: Display) -> Frame:
        def placed(hero: Hero) -> Placed:
            return Placed(hero.sprite, name=hero.name, side="party")

        database, party = self.database, [placed(hero) for hero in self.draft.heroes()[:MOST_PORTRAYED]]
        return draw_portrait(
            database.art,
            columns,
            rows,
            [placed(self._shown)] if self._shown else party[: max(columns // HERO_COLUMNS, 1)],
            database.backdrop_of(self.draft.troop),
            company=party,
            display=display,
        )


def _named(name: str, key: str) -> str:
    return name or f"No. {key}"
