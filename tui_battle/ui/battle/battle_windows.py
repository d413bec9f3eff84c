"""Which input window a request opens, and the answer that each handler gives."""

from collections.abc import Callable, Iterable

from tui_battle.battle.forecast import forecast_move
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
from tui_battle.text.forecasts import outcome_for
from tui_battle.text.menus import choice_title, menu_entries
from tui_battle.text.narration import Narrator, Sentence
from tui_battle.ui.battle.command_memory import REPEATABLE, CommandMemory
from tui_battle.ui.battle.command_windows import (
    ActorCommandWindow,
    ChoiceWindow,
    CommandWindow,
    ItemWindow,
    NumberWindow,
    PartyCommandWindow,
    SkillWindow,
    TargetWindow,
)
from tui_battle.ui.battle.previews import describe_target
from tui_battle.ui.battle.shown_state import ShownState
from tui_battle.ui.text import Line, crop, join
from tui_battle.ui.widgets.menu import Entry, Menu

_GROUP_SCOPES = ("all_foes", "random_foes", "all_allies", "all_fallen", "whole_side", "everyone")


class BattleWindows:
    """At most one of them is asking: `current`. `changed` is called when that is another, with no answer."""

    def __init__(
        self,
        battle: Battle,
        narrator: Narrator,
        shown: ShownState,
        answer: Callable[[Answer], None],
        changed: Callable[[], None],
    ) -> None:
        command, target, cancel = self._pick_command, self._pick_target, self._cancel
        self.party_command = PartyCommandWindow("Party", fight=command, escape=command, ok=command)
        self.actor_command = ActorCommandWindow(
            attack=command, skill=command, guard=command, item=command, ok=command,
            hand_over=self._hand_over, cancel=cancel,
        )  # fmt: skip
        self.skills = SkillWindow(empty="No skills", ok=command, cancel=cancel)
        self.items = ItemWindow(empty="The bag is empty", ok=command, cancel=cancel)
        self.tactics = CommandWindow(ok=command, cancel=cancel)
        self.allies = TargetWindow(ok=target, cancel=cancel)
        self.enemies = TargetWindow(ok=target, cancel=cancel)
        self.choice = ChoiceWindow(ok=lambda: answer(Choose(self.choice.index)), cancel=cancel)
        self.number = NumberWindow(ok=lambda: answer(Choose(self.number.value)))
        self.current: CommandWindow | NumberWindow | None = None
        self._changed = changed
        self.request: Request | None = None
        self.memory = CommandMemory()
        self._battle, self._narrator, self._shown, self._answer = battle, narrator, shown, answer
        self.offered: tuple[MenuEntry, ...] = ()
        self._path: list[MenuEntry] = []
        """The submenus that are open, outermost first."""
        self._choice_kind = ""
        self._went_back = False
        """From a target, to the submenu that led there."""

    @property
    def menus(self) -> tuple[CommandWindow, ...]:
        """Those that share the place beside the status window."""
        commands = self.party_command, self.actor_command, self.skills, self.items, self.tactics
        return (*commands, self.allies, self.enemies)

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
        entries = self.offered if self.current is self.actor_command else ()
        return next((each for each in entries if each.verb in ("switch", "swap") and not each.refusal), None)

    # Opening and closing

    def open(self, request: Request) -> None:
        self.request = request
        match request:
            case CommandRequest():
                self.offered = menu_entries(self._battle)
                self._path = self._path if self._went_back else []
                self._show_commands()
            case TargetRequest():
                self._show_targets(request)
            case ChoiceRequest(kind, options):
                again, self._choice_kind = kind == self._choice_kind == "refit", kind
                self.choice.set_title(self._narrator.plain(choice_title(self._battle.database, request)))
                self.choice.set_entries(
                    self._entries(menu_entries(self._battle, options)), None if again else 0
                )
                self._ask_with(self.choice)
            case NumberRequest(digits, current):
                self.number.ask(digits, current)
                self.current = self.number

    def close(self, answer: Answer) -> None:
        self.memory.note(self.request, answer)
        self._went_back = isinstance(self.request, TargetRequest) and isinstance(answer, Cancel)
        self.current = self.request = None

    def _show_commands(self, left: MenuEntry | None = None) -> None:
        """`left` is the submenu just come back from."""
        if self._path:
            opened = self._path[-1]
            menu = {"skill": self.skills, "item": self.items}.get(opened.verb, self.tactics)
            entries = opened.children or ()
            menu.set_title(self._narrator.plain(opened.label))
        elif self.chooser:
            menu, entries = self.actor_command, self.offered
            menu.set_title(self._battle.state.battlers[self.chooser].name)
        else:
            menu, entries = self.party_command, self.offered
        last = (left.verb, left.key or left.label) if left else self.memory.cursors.get(self._place())
        index = next(
            (at for at, entry in enumerate(entries) if (entry.verb, entry.key or entry.label) == last), 0
        )
        menu.set_entries(self._entries(entries), index)
        self._ask_with(menu)

    def _ask_with(self, window: CommandWindow) -> None:
        self.current = window
        window.can_go_back = self.can_go_back
        self.actor_command.can_hand_over = self.handover is not None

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
                detail_colour="info" if entry.detail else "dim",
            )
            for entry in entries
        ]

    def _show_targets(self, request: TargetRequest) -> None:
        candidates = [self._battle.state.battlers[key] for key in request.candidates]
        friendly = candidates[0].is_actor
        menu = self.allies if friendly else self.enemies
        menu.set_title(self._narrator.plain(request.skill.name) if request.skill else "Target")
        entries = []
        for target in candidates:
            detail, colour = "", "dim"
            if friendly and target.has_hp:
                detail, colour = f"{target.hp}/{target.stats.mhp}", "dim"
            entries.append(Entry("target", target.name, detail, value=target.key, detail_colour=colour))
        keys = request.candidates
        last = self.memory.targets.get((request.actor, friendly), "")
        menu.set_entries(entries, keys.index(last) if last in keys else 0)
        self._ask_with(menu)

    def _forecast(self, skill: Skill | None, target: str) -> list[Sentence]:
        if not (self.chooser and skill and self._shown.shows_intents):
            return []
        forecast = forecast_move(self._battle, self.chooser, skill, target)
        return outcome_for(self._narrator, forecast, forecast.moves[0], target)

    # Handlers

    def _pick_command(self) -> None:
        entry = self.subject
        if not isinstance(entry, MenuEntry):
            return
        if entry.verb in REPEATABLE and entry.children is None:
            for depth, step in enumerate([*self._path, entry]):
                self.memory.cursors[self._place()[: depth + 1]] = step.verb, step.key or step.label
        if entry.children is None:
            self._answer(Command(entry.verb, entry.key))
        else:
            self._path.append(entry)
            self._show_commands()
            self._changed()

    def _hand_over(self) -> None:
        if entry := self.handover:
            self._answer(Command(entry.verb, entry.key))

    def _pick_target(self) -> None:
        if isinstance(self.subject, str):
            self._answer(Target(self.subject))

    def _cancel(self) -> None:
        if self._path and isinstance(self.request, CommandRequest):
            left = self._path.pop()
            self._show_commands(left)
            self._changed()
        elif self.can_go_back:
            self._answer(Cancel())

    # What goes with the cursor

    @property
    def subject(self) -> MenuEntry | str | None:
        """What the cursor is on."""
        return self.current.entry.value if isinstance(self.current, Menu) else None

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
            return describe_target(self._battle, self._shown, subject, expected, at_length)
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
        briefs = [brief for each in self.aimed_at() for brief in self._forecast(subject.skill, each)[:1]]
        if any(text for text, _ in briefs):
            lines.append([("Each: ", "dim"), *join([[brief] for brief in briefs])])
        return [line for line in lines if line]
