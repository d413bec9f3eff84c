"""Setting out: the difficulty or rung, the kit, the seed and the hero's name."""

from collections.abc import Callable

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal

from tui_battle.campaign.new_run import DAILY, NewRun, RunChoices, today
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start, StartError, code_within
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Difficulty
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.explain import Fact
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, one_line, wrap
from tui_battle.ui.title.name_entry import NameEntryScreen
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.menu import Entry, Menu

LONGEST_SEED = 60
_SEED_HELP = (
    "The seed decides the maps, the rewards and the dice. Paste a friend's code here to play the same run."
)
_DAILY_HELP = "The same run for everyone today, by UTC."


class SeedDialog(Dialog[str]):
    def on_paste(self, event: events.Paste) -> None:
        self.dismiss(seed_in(event.text))


class NewRunScreen(SceneScreen[Run]):
    """Its result is the run that it has begun. Nothing is replaced until then."""

    BINDINGS = [bind("cancel", "back", "Back"), bind("pause", "pause"), *bind_paging()]

    def __init__(self, session: Session, database: Database, choices: RunChoices, unlock_all: bool) -> None:
        super().__init__(database.art)
        self._session, self._database, self._tale = session, database, wording.tale_of(database)
        self._new_run, self._choices = NewRun(database, session.records, unlock_all), choices
        self._back: Callable[[], object] = self.dismiss
        self._pending = choices
        self.menu = Menu(
            difficulty=self._take_difficulty,
            seed=self._ask_seed,
            kits=self._browse_kits,
            kit=self._take_kit,
            ladder=self._list_rungs,
            daily=lambda: self._begin(RunChoices(DAILY)),
            begin=lambda: self._begin(self._choices),
        )
        self.page = LinesPanel(self._about)

    def compose_panel(self) -> ComposeResult:
        yield Horizontal(self.menu, self.page)

    def scene(self) -> PosedScene:
        entry, start = self.menu.entry, self._start_shown()
        kit = entry.value if entry.symbol == "kit" else start.kit if start else self._choices.kit
        party = scenes.first_party(self._database, "ready", kit or "")
        if entry.symbol == "kit" and entry.refusal:
            party = tuple(one._replace(silhouette=True) for one in party)
        return PosedScene(scenes.first_backdrop(self._database), (party,))

    def on_mount(self) -> None:
        self._list_main()

    def on_menu_highlighted(self) -> None:
        self.page.set_title(self.menu.entry.label)
        self.page.rewind()
        self.show_scene()

    def action_back(self) -> None:
        self._back()

    # The lists

    def _show(self, title: str, entries: list[Entry], index: int, back: Callable[[], object]) -> None:
        self._back = back
        self.menu.set_title(title)
        self.menu.set_entries(entries, index)
        self.on_menu_highlighted()

    def _list_main(self) -> None:
        tale, choices = self._tale, self._choices
        fixed = self._new_run.fixed_start(choices.seed)
        typed = "Daily" if fixed and fixed.daily else "A code" if fixed else choices.seed or "Random"
        seed = Entry("seed", "Seed", typed, _SEED_HELP)
        if fixed or choices.difficulty:
            self._show(tale.title, [Entry("begin", "Begin"), seed], 0, self.dismiss)
            return
        entries = [*map(_entry, wording.difficulties(tale)), seed]
        if tale.kits:
            kit = tale.kits.get(choices.kit) or next(iter(tale.kits.values()))
            entries.append(
                Entry("kits", "Kit", kit.name, "Who sets out, and with what. Achievements open more.")
            )
        if rungs := self._new_run.rungs():
            opened = f"{sum(not rung.refusal for rung in rungs)}/{len(rungs)}"
            entries.append(
                Entry("ladder", "Ladder", opened, "Each rung adds a rule to Normal. A win opens the next.")
            )
        entries.append(Entry("daily", "Daily run", today().isoformat(), _DAILY_HELP))
        self._show(tale.title, entries, 1, self.dismiss)

    def _list_rungs(self) -> None:
        rungs = self._new_run.rungs()
        highest = max(sum(not rung.refusal for rung in rungs) - 1, 0)
        self._show("Ladder", list(map(_entry, rungs)), highest, self._list_main)

    def _list_kits(self, choices: RunChoices) -> None:
        """The run begins with the choice, if it has a difficulty by then."""
        self._pending = choices
        keys = list(self._tale.kits)
        index = keys.index(choices.kit) if choices.kit in keys else 0
        self._show("Which kit?", list(map(_entry, self._new_run.kits())), index, self._list_main)

    def _browse_kits(self) -> None:
        self._list_kits(self._choices)

    def _take_difficulty(self) -> None:
        choices = self._choices._replace(difficulty=self.menu.entry.value)
        if not choices.kit and sum(not kit.refusal for kit in self._new_run.kits()) > 1:
            self._list_kits(choices)
        else:
            self._begin(choices)

    def _take_kit(self) -> None:
        choices = self._pending._replace(kit=self.menu.entry.value)
        if choices.difficulty:
            self._begin(choices)
        else:
            self._choices = choices
            self._list_main()

    # What an entry means

    def _start_shown(self) -> Start | None:
        """The run that the highlighted entry stands for, if it leaves nothing to choose."""
        if self.menu.entry.symbol == "begin":
            return self._new_run.start(self._choices)
        return self._new_run.fixed_start(DAILY) if self.menu.entry.symbol == "daily" else None

    def _about(self, width: int) -> list[Line]:
        entry = self.menu.entry
        facts: list[Fact] = []
        if start := self._start_shown():
            level = f"Rung {start.rung}" if start.rung else start.difficulty.capitalize()
            facts = [Fact("Difficulty", level), *(Fact(*fact) for fact in self._new_run.facts(start))]
        elif entry.symbol == "kit":
            facts = [Fact(*fact) for fact in self._new_run.kit_facts(entry.value)]
        elif entry.symbol == "difficulty" and not entry.value.isdecimal():
            facts = _figures(getattr(self._tale, entry.value))
        return [
            *(wrap(entry.refusal, width, "warn") if entry.refusal else []),
            *(wrap(entry.help, width) if entry.help else []),
            *fact_lines(facts, width),
        ]

    # Typing

    @work
    async def _ask_seed(self) -> None:
        daily = f"The daily seed, for {today().isoformat()}"
        ways = {"A random seed": "", daily: DAILY, "Type a seed": "typed"}
        seed = await self.app.ask(SeedDialog("Seed", [_SEED_HELP], ways))
        if seed == "typed":
            seed = await self._ask_text("Seed", "A number, any words, or a friend's code.", LONGEST_SEED)
        if seed is not None:
            self._take_seed(seed)

    def on_paste(self, event: events.Paste) -> None:
        self._take_seed(seed_in(event.text))

    def _take_seed(self, seed: str) -> None:
        try:
            self._new_run.fixed_start(seed)
        except StartError as error:
            self.say(str(error))
            return
        self._choices = self._choices._replace(seed=seed)
        self._list_main()

    @work
    async def _begin(self, choices: RunChoices) -> None:
        start = self._new_run.start(choices)
        suggestion = wording.default_name(self._database, start.kit)
        name = await self._ask_text("Name", "What is your hero called?", self._tale.name_length, suggestion)
        if name is not None:
            self.dismiss(self._session.begin(start, name, replace=True))

    async def _ask_text(self, title: str, question: str, longest: int, suggestion: str = "") -> str | None:
        database, named = self._database, self._tale.named
        hero = scenes.actors(database, [named]) if named else scenes.first_party(database)[-1:]
        scene = PosedScene(scenes.first_backdrop(database), (hero,))
        screen = NameEntryScreen(database.art, scene, title, question, longest, suggestion)
        screen.field.pick_out = code_within
        return await self.app.ask(screen)


def seed_in(pasted: str) -> str:
    return one_line(code_within(pasted))[:LONGEST_SEED]


def _entry(option: Option) -> Entry:
    return Entry(option.verb, option.label, option.detail, option.help, option.refusal, option.key)


def _figures(level: Difficulty) -> list[Fact]:
    damage = f"{level.enemy_damage:.0%}" + ", and 1 more a hit" * level.hard
    return [
        Fact("Enemy HP", f"{level.enemy_hp:.0%}"),
        Fact("Enemy damage", damage),
        Fact("After a fight", f"recover {level.healing:.0%}"),
        Fact("At a camp", f"recover {level.rest:.0%}"),
        Fact("Retries", "any number" if level.retries is None else str(level.retries)),
    ]
