"""The debrief: how a run went, once it is over."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.battle.manager import Battle
from tui_battle.campaign.debrief import debrief_of
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.wording import NODE_NAMES
from tui_battle.campaign.storage.replays import Replay
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.explain import Fact
from tui_battle.ui.gate import UNASKED
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, centre, fit, gap, join, spread, wrap
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.gauge import gauge
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.page_tabs import PageTabs

_COLUMNS = 3
_PLACE_COLOURS = {"elite": "warn", "boss": "bad", "event": "magic", "shop": "gold", "camp": "good"}


class SummaryScreen(SceneScreen[None]):
    GUARD = UNASKED
    BINDINGS = [
        bind("left", "turn(-1)", "Page"),
        bind("right", "turn(1)"),
        bind("up", "scroll_text(-1)"),
        bind("down", "scroll_text(1)"),
        *bind_paging(),
        bind("repeat", "watch", "Watch the last fight"),
        Binding("c", "copy", "Copy"),
        bind("confirm", "dismiss", "Title"),
        bind("cancel", "dismiss"),
    ]

    def __init__(self, run: Run, pack: str, last_fight: Replay | None) -> None:
        super().__init__(run.database.art)
        self._run, self._debrief, self._last_fight = run, debrief_of(run, pack), last_fight
        self._pages: dict[str, Callable[[int], list[Line]]] = {
            "Result": self._result,
            "Route": self._route,
            "Build": self._build,
            "Damage": self._damage,
            "Share": self._share,
        }
        self.tabs = PageTabs(list(self._pages))
        self.page = LinesPanel(self._lines, f"{run.state.name}: {run.tale.title}", classes="-lit")

    def compose_panel(self) -> ComposeResult:
        yield self.tabs
        yield self.page

    def scene(self) -> PosedScene:
        run, place = self._run, scenes.backdrop(self._run)
        if run.won:
            return PosedScene(place, (scenes.party(run, "victory"),), "THE END")
        return PosedScene(place, (scenes.party(run, "down"),), "RUN OVER", scenes.DEFEAT_COLOUR, dim=0.65)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "watch" or self._last_fight is not None

    def on_page_tabs_turned(self) -> None:
        self.page.rewind()

    def action_turn(self, pages: int) -> None:
        self.tabs.index += pages

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self._debrief.to_paste))
        self.tabs.index = -1
        self.say("Copied, if the terminal allows it. Otherwise select the lines with Shift held.", "info")

    @work
    async def action_watch(self) -> None:
        from tui_battle.ui.workshop.replay import ReplayScreen

        assert self._last_fight is not None
        battle = Battle(self._run.database, self._last_fight.setup, watched=True)
        await self.app.ask(ReplayScreen(battle, self._last_fight.answers, scenes.backdrop(self._run)))

    def _lines(self, width: int) -> list[Line]:
        return self._pages[self.tabs.labels[self.tabs.index]](width) or [[("Nothing to tell.", "dim")]]

    def _result(self, width: int) -> list[Line]:
        result = "The tale is told." if self._run.won else self._run.downfall()
        lines = wrap(result, width, "accent")
        if self._debrief.last_blow:
            lines += wrap(f"The last blow: {self._debrief.last_blow}.", width)
        each = min(width // _COLUMNS - 3, 28)
        cells = [spread([(label, "dim")], [(value, "title")], each) for label, value in self._run.summary()]
        cells += [[gap(each)]] * (-len(cells) % _COLUMNS)
        rows = len(cells) // _COLUMNS
        figures = [join(cells[row::rows], gap(4)) for row in range(rows)]
        return [centre(line, width) for line in (*lines, [], *figures)]

    def _route(self, width: int) -> list[Line]:
        lines = []
        for leg in self._debrief.route:
            places = [
                [(name or NODE_NAMES[kind], _PLACE_COLOURS.get(kind, "text"))] for kind, name in leg.places
            ]
            lines += wrap([(f"{leg.act}: ", "accent"), *join(places, (" › ", "faint"))], width)
        return lines

    def _build(self, width: int) -> list[Line]:
        return fact_lines([Fact(*row) for row in self._debrief.build], width)

    def _damage(self, width: int) -> list[Line]:
        shares, lines = self._debrief.damage, []
        names = max((cell_len(share.who) for share in shares), default=0) + 1
        for who, amount, move in shares:
            bar = gauge(amount, shares[0].amount, width // 4, "gold")
            best = [(f"  most with {move}", "dim")] if move else []
            lines.append([*fit([(who, "info")], names), *bar, (f" {amount:>6,}", "title"), *best])
        if self._debrief.best_hit:
            lines += [[], *fact_lines([Fact("Best hit", self._debrief.best_hit)], width)]
        return lines

    def _share(self, width: int) -> list[Line]:
        advice = "A friend can run the last line, or paste these as the seed of a new run."
        lines = [row for line in self._debrief.to_paste for row in wrap(line, width, "title")]
        return [*lines, [], *wrap(advice, width, "dim")]
