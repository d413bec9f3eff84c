"""The act's map, and the choice of road."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.geometry import Region

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.map import Destination
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.rewards import prize
from tui_battle.campaign.run.state import Node
from tui_battle.campaign.storage import records
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.stills.map_picture import Chart, Place, Standing, Survey, draw_chart
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.text.explain import Fact
from tui_battle.ui.menus.facts import fact_lines
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.stop import StopScreen
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.picture import Picture

if TYPE_CHECKING:
    from tui_battle.ui.run.journey import Journey

_INKS = {"party": "#7fe3a0", "enemy": "#ffb057", "elite": "#ff7285", "boss": "#ff7285"}
_PROPS = {"shop": ("prop_stall",), "camp": ("prop_tent", "prop_fire"), "event": ("prop_sign",)}


class MapScreen(StopScreen):
    def __init__(self, journey: Journey) -> None:
        super().__init__(journey)
        self._roads = self.run.destinations()
        self._look_ahead = 0
        self.chart = self.add(Picture(self._draw_chart))
        self.chart.set_handler("hover", self._point_at_road)
        self.chart.set_handler("click", self._click_road)
        for window, on, back in ((self.menu, "right", "left"), (self.chart, "wheel_down", "wheel_up")):
            window.set_handler(on, lambda: self._scroll(1))
            window.set_handler(back, lambda: self._scroll(-1))

    @property
    def _road(self) -> Destination:
        return self._roads[self.menu.index]

    def own_hints(self) -> list[tuple[str, str]]:
        looks = [("←→", "Look ahead")] if self._survey().most_ahead else []
        return [("↑↓", "Road"), *looks, ("confirm", "Go"), ("inspect", "Inspect")]

    def describe(self, option: Option, width: int) -> list[Line]:
        """With what the party can know of the place: the bestiary's entries, or what is always there."""
        run, (_, node, subject) = self.run, self._road
        database, facts = run.database, []
        if node.kind == "camp":
            training = " Or train instead." if run.act.training else ""
            facts.append(Fact("Rest", f"Recover {run.difficulty.rest:.0%}.{training}"))
        elif node.kind == "shop" and run.act.supplies:
            supplies = (prize(database, key).name for key in run.act.supplies)
            facts.append(Fact("Sells", ", ".join(supplies) + " and more" * bool(run.act.stock)))
        elif subject and node.kind != "event":
            kinds = database.troops[subject].in_sight()
            known = (line for line in records.bestiary(database, self.journey.records) if line.known)
            facts += [Fact(line.label, line.text.partition("\n")[0]) for line in known if line.key in kinds]
        return [*wrap(option.help, width), *fact_lines(facts, width)]

    def illustration(self, option: Option) -> tableaux.Group:
        _, node, subject = self._road
        if subject and node.kind != "event":
            return tableaux.foes(self.run.database, subject)
        if subject and (sprite := self.run.tale.events[subject].sprite):
            return (Placed(sprite, facing_left=True),)
        return tuple(map(Placed, _PROPS.get(node.kind, ())))

    def arrange_windows(self, width: int, height: int) -> None:
        has_portrait = width >= 110 and height >= 33
        rows = max(height // 4 + 1, 9) if has_portrait else 5
        portrait = width // 3 * has_portrait
        self.bar.place(0, 0, width, 1)
        self.chart.place(0, 1, width, height - 1 - rows)
        self.chart.subject = self._charted()
        self.menu.heading = self.request.text
        panel = Region(0, height - rows, width - portrait, rows)
        self.place_options(panel, min(max(self.menu.wanted_width, 30), panel.width * 11 // 20))
        self.page.heading = wording.NODE_NAMES[self._road.node.kind]
        self.page.corner = [("more map ▶", "gold")] * (self._look_ahead < self._survey().most_ahead)
        waiting = PosedScene(groups=(self.illustration(self.menu.option),))
        self.scenery.show(waiting, Region(panel.right, panel.y, portrait, rows))

    def _charted(self) -> Chart:
        state = self.run.state
        steps: list[tuple[Place, ...]] = [(Place("", "", "passed", tuple(range(len(state.map[0])))),)]
        open_lanes = {road.lane for road in self._roads}
        for step, nodes in enumerate(state.map):
            steps.append(
                tuple(
                    self._place(node, self._standing(step, lane, open_lanes))
                    for lane, node in enumerate(nodes)
                )
            )
            if step >= len(state.path):
                open_lanes = {way for lane in open_lanes for way in nodes[lane].exits}
        at = len(state.path), state.path[-1] if state.path else 0
        return Chart(
            tableaux.backdrop(self.run), tuple(steps), tableaux.party(self.run)[-1], at, self._look_ahead
        )

    def _standing(self, step: int, lane: int, open_lanes: set[int]) -> Standing:
        path = self.run.state.path
        if step < len(path):
            return "passed" if path[step] == lane else "missed"
        if lane not in open_lanes:
            return "missed"
        return "ahead" if step > len(path) else "chosen" if lane == self._road.lane else "next"

    def _place(self, node: Node, standing: Standing) -> Place:
        sprite = "map_done" if standing == "passed" else f"map_{node.kind}"
        if node.kind == "boss":
            troop = self._road.subject if standing == "chosen" else self.run.act.bosses[0]
            enemies = [self.run.database.enemies[m.enemy] for m in self.run.database.troops[troop].lineup()]
            sprite = max(enemies, key=lambda enemy: enemy.boss).sprite
        label = wording.OPENING_NAMES.get(node.opening) or wording.NODE_NAMES[node.kind]
        return Place(
            sprite, label, standing, node.exits, _INKS.get(node.opening) or _INKS.get(node.kind, "#e9e4f5")
        )

    def _survey(self) -> Survey:
        return Survey(self._charted(), *self.chart.box.size)

    def _scroll(self, steps: int) -> None:
        self._look_ahead = max(min(self._look_ahead + steps, self._survey().most_ahead), 0)

    def _point_at_road(self) -> bool:
        """Whether the mouse is on a place that the party can go to."""
        spot, step = self._survey().spot_at(*self.chart.mouse), len(self.run.state.path) + 1
        spots = [(step, road.lane) for road in self._roads]
        if spot in spots:
            self.menu.select(spots.index(spot))
        return spot in spots

    def _click_road(self) -> None:
        if self._point_at_road():
            self.menu.pick()

    def _draw_chart(self, columns: int, rows: int, look: Theme) -> Frame:
        return draw_chart(self.run.database.art, columns, rows, self._charted(), look.display)
