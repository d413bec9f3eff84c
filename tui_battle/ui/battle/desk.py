"""The input windows: which one a request opens, and the answer that each handler gives."""

from collections.abc import Callable, Iterable
from functools import partial

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    MenuEntry,
    NumberRequest,
    Request,
    Target,
    TargetRequest,
)
from tui_battle.database.model.records import Skill
from tui_battle.text.explain import explain
from tui_battle.text.explain.previews import Forecast, forecast
from tui_battle.text.menus import choice_title, menu_entries
from tui_battle.text.narration import Narrator
from tui_battle.ui.battle.cast import Cast
from tui_battle.ui.battle.memory import REPEATABLE, Memory
from tui_battle.ui.battle.message import NumberWindow
from tui_battle.ui.battle.previews import describe_target
from tui_battle.ui.text import Line, crop, join
from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.menu import Entry, Menu

_GROUP_SCOPES = ("all_foes", "random_foes", "all_allies", "all_fallen", "whole_side", "everyone")


class Desk:
    """At most one of its windows is open: `window`."""

    def __init__(
        self, battle: Battle, narrator: Narrator, cast: Cast, answer: Callable[[Answer], None]
    ) -> None:
        self.party_command = Menu("Party")
        self.actor_command = Menu()
        self.skills = Menu(empty="No skills")
        self.items = Menu(empty="The bag is empty")
        self.tactics = Menu()
        self.allies = Menu()
        self.enemies = Menu()
        self.choice = Menu()
        self.number = NumberWindow()
        self.window: Window | None = None
        self.request: Request | None = None
        self.memory = Memory()
        self._battle, self._narrator, self._cast, self._answer = battle, narrator, cast, answer
        self._menu: tuple[MenuEntry, ...] = ()
        self._path: list[MenuEntry] = []
        """The submenus that are open, outermost first."""
        self._choice_kind = ""
        self._went_back = False
        """From a target, to the submenu that led there."""
        self._set_handlers()

    def _set_handlers(self) -> None:
        for name in ("fight", "escape"):
            self.party_command.set_handler(name, self._pick_command)
        for name in ("attack", "skill", "guard", "item"):
            self.actor_command.set_handler(name, self._pick_command)
        for name in ("left", "right"):
            self.actor_command.set_handler(name, self._hand_over)
        for menu in (self.party_command, self.actor_command, self.skills, self.items, self.tactics):
            menu.set_handler("ok", self._pick_command)
        for menu in (self.allies, self.enemies):
            menu.set_handler("ok", self._pick_target)
            menu.set_handler("left", partial(menu.press, "up"))
            menu.set_handler("right", partial(menu.press, "down"))
        self.choice.set_handler("ok", lambda: self._answer(Choose(self.choice.index)))
        self.number.set_handler("ok", lambda: self._answer(Choose(self.number.value)))
        for window in self.windows:
            window.set_handler("cancel", self._cancel)

    @property
    def windows(self) -> tuple[Window, ...]:
        commands = self.party_command, self.actor_command, self.skills, self.items, self.tactics
        return (*commands, self.allies, self.enemies, self.choice, self.number)

    @property
    def chooser(self) -> str:
        return self.request.actor if isinstance(self.request, CommandRequest | TargetRequest) else ""

    @property
    def can_go_back(self) -> bool:
        if isinstance(self.request, CommandRequest | ChoiceRequest):
            return self.request.can_cancel or (bool(self._path) and isinstance(self.request, CommandRequest))
        return isinstance(self.request, TargetRequest)

    @property
    def handover(self) -> MenuEntry | None:
        """The entry that lets another hero go first, for which left and right are a short cut."""
        entries = self._menu if self.window is self.actor_command else ()
        return next((each for each in entries if each.verb in ("switch", "swap") and not each.refusal), None)

    # Opening and closing

    def open(self, request: Request) -> None:
        self.request = request
        match request:
            case CommandRequest():
                self._menu = menu_entries(self._battle)
                self._path = self._path if self._went_back else []
                self._show_commands()
            case TargetRequest():
                self._show_targets(request)
            case ChoiceRequest(kind, options):
                again, self._choice_kind = kind == self._choice_kind == "refit", kind
                self.choice.heading = self._narrator.plain(choice_title(self._battle.database, request))
                self.choice.set_entries(
                    self._entries(menu_entries(self._battle, options)), None if again else 0
                )
                self.window = self.choice
            case NumberRequest(digits, current):
                self.number.ask(digits, current)
                self.window = self.number

    def close(self, answer: Answer) -> None:
        self.memory.note(self.request, answer)
        self._went_back = isinstance(self.request, TargetRequest) and isinstance(answer, Cancel)
        self.window = self.request = None

    def _show_commands(self, left: MenuEntry | None = None) -> None:
        """`left` is the submenu just come back from."""
        if self._path:
            opened = self._path[-1]
            menu = {"skill": self.skills, "item": self.items}.get(opened.verb, self.tactics)
            menu.heading, entries = self._narrator.plain(opened.label), opened.children or ()
        elif self.chooser:
            menu, entries = self.actor_command, self._menu
            menu.heading = self._battle.state.battlers[self.chooser].name
        else:
            menu, entries = self.party_command, self._menu
        last = (left.verb, left.key or left.label) if left else self.memory.cursors.get(self._place())
        index = next(
            (at for at, entry in enumerate(entries) if (entry.verb, entry.key or entry.label) == last), 0
        )
        menu.set_entries(self._entries(entries), index)
        self.window = menu

    def _place(self) -> tuple[str, ...]:
        return self.chooser, *(entry.label for entry in self._path)

    def _entries(self, entries: Iterable[MenuEntry]) -> list[Entry]:
        plain = self._narrator.plain
        return [
            Entry(
                entry.verb,
                plain(entry.label),
                entry.detail or "›" * (entry.children is not None),
                entry.help,
                entry.refusal,
                entry,
                detail_ink="info" if entry.detail else "dim",
            )
            for entry in entries
        ]

    def _show_targets(self, request: TargetRequest) -> None:
        candidates = [self._battle.state.battlers[key] for key in request.candidates]
        friendly = candidates[0].is_actor
        menu = self.allies if friendly else self.enemies
        menu.heading = self._narrator.plain(request.skill.name) if request.skill else "Target"
        entries = []
        for target in candidates:
            detail, ink = self._forecast(request.skill, target.key).brief
            if friendly and target.has_hp:
                detail, ink = f"{target.hp}/{target.stats.mhp}", "dim"
            entries.append(Entry("target", target.name, detail, value=target.key, detail_ink=ink))
        keys = request.candidates
        last = self.memory.targets.get((request.actor, friendly), "")
        menu.set_entries(entries, keys.index(last) if last in keys else 0)
        self.window = menu

    def _forecast(self, skill: Skill | None, target: str) -> Forecast:
        user = self.chooser
        return (
            forecast(self._battle, user, skill, target)
            if user and skill and self._cast.foresight
            else Forecast()
        )

    # Handlers

    def _pick_command(self) -> None:
        assert isinstance(self.window, Menu)
        entry: MenuEntry = self.window.entry.value
        if entry.verb in REPEATABLE and entry.children is None:
            for depth, step in enumerate([*self._path, entry]):
                self.memory.cursors[self._place()[: depth + 1]] = step.verb, step.key or step.label
        if entry.children is None:
            self._answer(Command(entry.verb, entry.key))
        else:
            self._path.append(entry)
            self._show_commands()

    def _hand_over(self) -> None:
        if entry := self.handover:
            self._answer(Command(entry.verb, entry.key))

    def _pick_target(self) -> None:
        assert isinstance(self.window, Menu)
        self._answer(Target(self.window.entry.value))

    def _cancel(self) -> None:
        if self._path and isinstance(self.request, CommandRequest):
            left = self._path.pop()
            self._show_commands(left)
        elif self.can_go_back:
            self._answer(Cancel())

    def aim_at(self, key: object, pick: bool) -> None:
        """The mouse is on a battler."""
        if isinstance(self.request, TargetRequest) and isinstance(self.window, Menu):
            keys = self.request.candidates
            if key in keys:
                self.window.select(keys.index(str(key)))
                if pick:
                    self.window.pick()

    # What goes with the cursor

    @property
    def subject(self) -> MenuEntry | str | None:
        """What the cursor is on."""
        return self.window.entry.value if isinstance(self.window, Menu) else None

    def aimed_at(self) -> list[str]:
        """The target under the cursor, or everyone that the move under it would reach."""
        subject = self.subject
        if isinstance(subject, str):
            return [subject]
        if subject and subject.skill and self.chooser and subject.skill.target in _GROUP_SCOPES:
            return [] if subject.refusal else self._battle.candidates(self.chooser, subject.skill)
        return []

    def help(self, at_length: bool) -> list[Line]:
        subject = self.subject
        if isinstance(subject, str) and isinstance(self.request, TargetRequest):
            expected = self._forecast(self.request.skill, subject)
            return describe_target(self._battle, self._cast, subject, expected, at_length)
        if not isinstance(subject, MenuEntry):
            return []
        told = [(piece.text.replace("\n", " "), piece.ink) for piece in self._narrator.read(subject.help)]
        lines = [told, [(subject.refusal, "warn")] * bool(subject.refusal)]
        if at_length and subject.skill:
            facts = explain(self._battle.database, subject.skill)
            lines += [[(f"Target: {fact.text}", "dim")] for fact in facts if fact.label == "Target"]
        elif subject.children and not told:
            names = ", ".join(self._narrator.plain(child.label) for child in subject.children[:12])
            lines.append(crop([(names, "dim")], 70))
        briefs = [self._forecast(subject.skill, each).brief for each in self.aimed_at()]
        if any(text for text, _ in briefs):
            lines.append([("Each: ", "dim"), *join([[brief] for brief in briefs])])
        return [line for line in lines if line]
