"""The picker's party screen: who fights, at what level, and wearing what."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.roster import lone_hero
from tui_battle.battle.rules import flow_for
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Equipment
from tui_battle.database.phrases import cost_in_words
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.stills.still import Placed, draw_portrait
from tui_battle.text.explain import Fact, explain
from tui_battle.text.narration import without_codes
from tui_battle.ui.menus.facts import fact_lines
from tui_battle.ui.picker.dials import Dials, dial
from tui_battle.ui.picker.draft import Draft
from tui_battle.ui.picker.finder import Finder
from tui_battle.ui.picker.preview import figures_table
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.text import Line, fit, gap, spread
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow
from tui_battle.ui.windows.picture import Picture

MOST_PORTRAYED, HERO_COLUMNS = 4, 14
ROWS_FOR_FACTS = 18
WIDEST_KIT, ROOM_FOR_DESCRIPTIONS = 96, 66
NOTHING = ""
"""The key of the choice that empties a slot."""


class PartyScreen(GameScreen):
    """Members at the left; at the right, the one under the cursor, or a list to choose from."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self.database = draft, draft.database
        self._shown: Hero | None = None
        self.portrait = self.add(Picture(self._draw_portrait))
        self.members = self.add(Menu("Party"))
        self.kit = self.add(Dials(digits=False, empty=""))
        self.facts = self.add(TextWindow())
        self.everyone = self.add(TextWindow("Everyone"))
        self.chooser = self.add(Finder())
        self.add(self.chooser.search_box).set_handler("click", self.chooser.start_typing)
        self.members.set_handler("member", lambda: self.activate(self.kit))
        self.members.set_handler("move", lambda: self.kit.select(0))
        self.members.set_handler("add", self._offer_actors)
        self.members.set_handler("reset", self._reset)
        self.members.set_handler("cancel", self.close)
        self.kit.set_handler("slot", self._offer_equipment)
        self.kit.set_handler("forward", self._move_up)
        self.kit.set_handler("remove", self._remove)
        self.kit.set_handler("cancel", lambda: self.activate(self.members))
        self.chooser.set_handler("join", self._join)
        self.chooser.set_handler("wear", self._wear)
        self.chooser.set_handler("cancel", lambda: self.activate(self.members if self._adding else self.kit))
        self.activate(self.members)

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
                ink="text" if place < room else "dim",
            )
            for place, hero in enumerate(heroes)
        ]
        everyone_is_in = len(heroes) == len(self.database.actors)
        return [
            *entries,
            Entry("add", "Add a member", ink="gold", refusal="There is nobody else." * everyone_is_in),
            Entry("reset", "Reset", ink="gold"),
        ]

    def _offer_actors(self) -> None:
        actors, present = self.database.actors, {member.actor for member in self.draft.party.members}

        def entry(key: str) -> Entry:
            job = self.database.classes.get(actors[key].class_id)
            detail = job.name if job and job.name != actors[key].name else ""
            return Entry("join", _named(actors[key].name, key), detail, detail_ink="dim")

        keys = sorted((key for key in actors if key not in present), key=lambda key: not actors[key].name)
        self.chooser.heading = "Who joins?"
        self.chooser.offer(keys, entry, lambda key: f"{key} {entry(key).label} {entry(key).detail}")
        self.activate(self.chooser)

    def _join(self) -> None:
        self.draft.add(self.chooser.key or "")
        self.activate(self.members)

    def _reset(self) -> None:
        self.draft.reset()
        self.members.select(0)
        self.say("The party is back to the usual one.", "info")

    def _move_up(self) -> None:
        self.draft.move_up(self.members.index)
        self.members.index -= 1

    def _remove(self) -> None:
        self.draft.remove(self.members.index)
        self.members.select(self.members.index - 1)
        self.activate(self.members)

    # Equipment

    def _kit_entries(self, hero: Hero, party_size: int) -> list[Entry]:
        database, place = self.database, self.members.index
        entries = [dial("Level", str(hero.level), partial(self.draft.shift_level, place))]
        for slot, (kind, piece) in enumerate(zip(hero.slots(), hero.equips, strict=True)):
            worn, ink = (_named(piece.name, piece.id), "info") if piece else ("Nothing", "faint")
            label = database.system.slots[kind] or f"Slot {slot + 1}"
            entries.append(Entry("slot", label, worn, value=slot, detail_ink=ink))
        if database.system.points:
            worn = f"{len(hero.badges)} worn" if hero.badges else "None"
            entries.append(Entry("slot", database.terms.word("badges"), worn))
        return [
            *entries,
            Entry("forward", "Move up", ink="gold", refusal="" if place else "Already first."),
            Entry("remove", "Leave the party", ink="gold", refusal="Someone must fight." * (party_size == 1)),
        ]

    def _offer_equipment(self) -> None:
        hero, slot, pieces = (
            self.draft.heroes()[self.members.index],
            self.kit.entry.value,
            self.database.equipment,
        )
        kind = "" if slot is None else hero.slots()[slot]
        keys = [key for key, p in pieces.items() if p.name and p.slot == kind and hero.can_wear(p)]
        self.chooser.heading = self.kit.entry.label
        self.chooser.offer([NOTHING, *keys], self._piece_entry, lambda key: pieces[key].name if key else "")
        self.chooser.go_to(worn.id if slot is not None and (worn := hero.equips[slot]) else None)
        self.activate(self.chooser)

    def _piece_entry(self, key: str) -> Entry:
        piece = self.database.equipment.get(key)
        if piece is None:
            return Entry("wear", "Nothing", ink="dim")
        if piece.kind != "badge":
            return Entry("wear", piece.name, value=piece)
        if key in self.draft.party.members[self.members.index].badges:
            return Entry("wear", piece.name, f"✓ Worn  {piece.points}", value=piece, detail_ink="good")
        refusal = "Not enough points." * (piece.points > self.draft.spare_points())
        return Entry("wear", piece.name, str(piece.points), refusal=refusal, value=piece)

    def _wear(self) -> None:
        slot = self.kit.entry.value
        self.draft.wear(self.members.index, slot, self.chooser.entry.value)
        if slot is not None:
            self.activate(self.kit)

    # Input and layout

    def press(self, press: Press) -> None:
        if not (self.chooser.active and self.chooser.take(press)):
            super().press(press)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self.activate_under((self.members, self.kit), gesture, x, y)
        super().point(gesture, x, y)

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.chooser.active:
            return self.chooser.hints("Choose", "Back")
        act = ("←→", "Change") if self.kit.active and self.kit.on_dial else ("confirm", "Choose")
        return [("↑↓", "Move"), act, ("cancel", "Back" if self.kit.active else "Done")]

    def arrange_windows(self, width: int, height: int) -> None:
        heroes = self.draft.heroes()
        self.members.set_entries(self._member_entries(heroes))
        left, right = Region(0, 0, width, height).split_vertical(max(width * 2 // 5 - 2, width - WIDEST_KIT))
        picture, members = left.split_horizontal(-min(max(self.members.rows + 2, 8), height - 10))
        self.members.place(*members)
        self.portrait.place(*picture)
        hero = self._shown = self._under_cursor(heroes)
        self.portrait.subject = hero and hero.key, tuple(each.key for each in heroes)
        if self.members.entry.symbol == "member":
            self.kit.heading = hero.name if hero else ""
            self.kit.corner = [(hero.job.name, "dim")] if hero and hero.job.name != hero.name else []
            self.kit.set_entries(self._kit_entries(heroes[self.members.index], len(heroes)))
        menu = self.chooser if self.chooser.active else self.kit if hero else None
        if menu:
            rows = height // 2 + 1 if menu is self.chooser else min(self.kit.rows + 2, height - 10)
            top, right = right.split_horizontal(rows)
            menu.place(*top)
        if heroes and (hero is None or right.height >= ROWS_FOR_FACTS + len(heroes) + 3):
            right, table = right.split_horizontal(-(len(heroes) + 3) if hero else 0)
            self.everyone.place(*table)
            self.everyone.paragraphs = figures_table(self.database, [heroes], table.width - 4)
        self.facts.place(*right)
        if hero:
            self._describe(hero, right.width - 4)

    def _under_cursor(self, heroes: list[Hero]) -> Hero | None:
        if self.members.index < len(heroes):
            return heroes[self.members.index]
        if self.chooser.active and self.chooser.key:
            return lone_hero(self.database, self.draft.recruit(self.chooser.key))
        return None

    def _describe(self, hero: Hero, width: int) -> None:
        database, self.chooser.corner = self.database, []
        if self.chooser.active and not self._adding:
            piece: Equipment | None = self.chooser.entry.value
            member = self.draft.wearing(self.members.index, self.kit.entry.value, piece)
            after = lone_hero(database, member, self.draft.party.upgrades) if self.chooser.matches else hero
            facts = [fact for fact in explain(database, piece) if not fact.label] if piece else []
            if piece and piece.description:
                facts.insert(0, Fact("", without_codes(piece.description)))
            self.facts.heading = hero.name
            self.facts.paragraphs = [*self._figures(hero, after, width), *fact_lines(facts, width)]
            if self.kit.entry.value is None:
                self.chooser.corner = [
                    (f"{database.terms.word('points')} free: {self.draft.spare_points()}", "gold")
                ]
        else:
            figures = self._figures(hero, hero, width)
            self.facts.heading = "Figures"
            self.facts.paragraphs = [
                *figures,
                "",
                *self._skills(hero, self.facts.inner.height - len(figures) - 1),
            ]

    def _skills(self, hero: Hero, rows: int) -> list[Line]:
        """Each with its cost and description, if there is room."""
        skills = [skill for skill in hero.skills() if skill.name]
        if not skills or len(skills) > rows or self.facts.inner.width < ROOM_FOR_DESCRIPTIONS:
            return [[("Skills  ", "dim"), (", ".join(skill.name for skill in skills) or "None", "text")]]
        width, wide = self.facts.inner.width, max(cell_len(skill.name) for skill in skills) + 2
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

    def _draw_portrait(self, columns: int, rows: int, look: Theme) -> Frame:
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
            display=look.display,
        )


def _named(name: str, key: str) -> str:
    return name or f"No. {key}"
