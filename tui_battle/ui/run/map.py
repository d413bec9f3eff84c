"""The act's map, and the choice of road."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Label

from tui_battle.campaign.record_pages import bestiary
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.map import Destination
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.rewards import prize
from tui_battle.campaign.run.state import Node
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stills.map_picture import Chart, ChartLayout, Place, Standing, draw_chart
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.text.explain import Fact
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.stop import MenuStopScreen
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.picture import Picture
from tui_battle.ui.widgets.scenery import painter_of

if TYPE_CHECKING:
    from tui_battle.ui.run.controller import RunController

_COLOURS = {"party": "#7fe3a0", "enemy": "#ffb057", "elite": "#ff7285", "boss": "#ff7285"}
_PROPS = {"shop": ("prop_stall",), "camp": ("prop_tent", "prop_fire"), "event": ("prop_sign",)}


class MapScreen(MenuStopScreen):
    BINDINGS = [
        bind("left", "look_ahead(-1)", "Look ahead"),
        bind("right", "look_ahead(1)"),
        Binding("b", "see_boss", "Boss"),
    ]
    HINTS = {"up": "Road", "confirm": "Go"}

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self._roads = self.run.destinations()
        self._charts = [self._chart_for(road) for road in self._roads]
        self._look_ahead = 0
        self.chart = Picture(self._draw_chart, id="chart")
        self.scenery.front = None

    def menu_title(self) -> str:
        return self.request.text

    def compose(self) -> ComposeResult:
        yield self.bar
        yield self.chart
        boss = wording.troop_name(self.run.database, self.run.boss)
        yield Label(content([("The road ends at ", "dim"), (boss, "bad")]), id="boss")
        yield Horizontal(self.options, self.scenery, id="roads")
        yield HintBar()

    def scene(self) -> PosedScene:
        return PosedScene(groups=(self.illustration(self.menu.option),))

    def on_resize(self) -> None:
        self.call_after_refresh(self.action_look_ahead, 0)

    def on_menu_highlighted(self) -> None:
        self.show_scene()
        self.action_look_ahead(0)

    def hint_for(self, binding: Binding) -> str:
        return (
            "" if binding.id == "left" and not self._chart_layout().most_ahead else super().hint_for(binding)
        )

    def action_look_ahead(self, steps: int) -> None:
        most = self._chart_layout().most_ahead
        self._look_ahead = max(min(self._look_ahead + steps, most), 0)
        more = [("  more map ▶", "gold")] * (self._look_ahead < most)
        self.options.details.set_title([(wording.NODE_NAMES[self._road.node.kind], "dim"), *more])
        self.chart.show(self._charted())
        self.refresh_bindings()

    def action_see_boss(self) -> None:
        database, boss = self.run.database, self.run.boss
        words = database.troops[boss].description or wording.troop_roll(database, boss)
        picture = painter_of(database.art, PosedScene(groups=(scenes.foes(database, boss),)))
        self.app.push_screen(Dialog(wording.troop_name(database, boss), [words], picture=picture))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_look_ahead(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_look_ahead(1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at_road(event)

    def on_click(self, event: events.Click) -> None:
        if self._point_at_road(event):
            self.menu.action_pick()

    @property
    def _road(self) -> Destination:
        return self._roads[self.menu.index]

    def describe(self, option: Option, width: int) -> list[Line]:
        """With what the party can know of the place: the bestiary's entries, or what is always there."""
        run, (_, node, subject) = self.run, self._roads[self.request.options.index(option)]
        database, facts = run.database, []
        if node.kind == "camp":
            training = " Or train instead." if run.act.training else ""
            facts.append(Fact("Rest", f"Recover {run.camp_rest:.0%}.{training}"))
        elif node.kind == "shop" and run.act.supplies:
            supplies = (prize(database, key).name for key in run.act.supplies)
            facts.append(Fact("Sells", ", ".join(supplies) + " and more" * bool(run.act.stock)))
        elif subject and node.kind != "event":
            if trick := database.troops[subject].description:
                facts.append(Fact("", trick))
            kinds = database.troops[subject].in_sight()
            known = (line for line in bestiary(database, self.controller.session.records) if line.known)
            facts += [Fact(line.label, line.text.partition("\n")[0]) for line in known if line.key in kinds]
        return [*wrap(option.help, width), *fact_lines(facts, width)]

    def illustration(self, option: Option) -> scenes.Group:
        _, node, subject = self._road
        if subject and node.kind != "event":
            return scenes.foes(self.run.database, subject)
        if subject and (sprite := self.run.tale.events[subject].sprite):
            return (Placed(sprite, facing_left=True),)
        return tuple(map(Placed, _PROPS.get(node.kind, ())))

    def _charted(self) -> Chart:
        return self._charts[self.menu.index]._replace(look_ahead=self._look_ahead)

    def _chart_for(self, chosen: Destination) -> Chart:
        state = self.run.state
        steps: list[tuple[Place, ...]] = [(Place("", "", "passed", tuple(range(len(state.map[0])))),)]
        open_lanes = {road.lane for road in self._roads}
        for step, nodes in enumerate(state.map):
            steps.append(
                tuple(
                    self._place(node, self._standing(step, lane, open_lanes, chosen))
                    for lane, node in enumerate(nodes)
                )
            )
            if step >= len(state.path):
                open_lanes = {way for lane in open_lanes for way in nodes[lane].exits}
        at = len(state.path), state.path[-1] if state.path else 0
        return Chart(scenes.backdrop(self.run), tuple(steps), scenes.party(self.run)[-1], at)

    def _standing(self, step: int, lane: int, open_lanes: set[int], chosen: Destination) -> Standing:
        path = self.run.state.path
        if step < len(path):
            return "passed" if path[step] == lane else "missed"
        if lane not in open_lanes:
            return "missed"
        return "ahead" if step > len(path) else "chosen" if lane == chosen.lane else "next"

    def _place(self, node: Node, standing: Standing) -> Place:
        sprite = "map_done" if standing == "passed" else f"map_{node.kind}"
        if node.kind == "boss":
            troop = self.run.boss
            enemies = [self.run.database.enemies[m.enemy] for m in self.run.database.troops[troop].lineup()]
            sprite = max(enemies, key=lambda enemy: enemy.boss).sprite
        label = wording.OPENING_NAMES.get(node.opening) or wording.NODE_NAMES[node.kind]
        return Place(
            sprite,
            label,
            standing,
            node.exits,
            _COLOURS.get(node.opening) or _COLOURS.get(node.kind, "#e9e4f5"),
        )

    def _chart_layout(self) -> ChartLayout:
        return ChartLayout(self._charted(), *self.chart.size)

    def _point_at_road(self, event: events.MouseEvent) -> bool:
        """Whether the pointer is on a place that the party can go to."""
        if not self.chart.region.contains_point(event.screen_offset):
            return False
        spot = self._chart_layout().spot_at(*event.screen_offset - self.chart.region.offset)
        step = len(self.run.state.path) + 1
        spots = [(step, road.lane) for road in self._roads]
        if spot in spots:
            self.menu.select(spots.index(spot))
        return spot in spots

    def _draw_chart(self, columns: int, rows: int, display: Display) -> Frame:
        return draw_chart(self.run.database.art, columns, rows, self._charted(), display)
