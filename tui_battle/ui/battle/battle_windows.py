"""Which input window a request opens, and the answer that each handler gives."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tui_battle.battle.forecast import Press, being_aimed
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
    open_entries,
)
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.text.menus import choice_title, menu_entries
from tui_battle.text.narration import Narrator
from tui_battle.ui.battle.board.advice import about_target, outcome_line
from tui_battle.ui.battle.board.orders import Order, Orders
from tui_battle.ui.battle.board.outlook import Forecaster, Outlook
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
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.text import Line, crop, gap, join
from tui_battle.ui.widgets.menu import Entry, Menu

_MOST_SKILLS_LISTED = 12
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
            left=self._prior_hero, right=self._next_hero, cancel=cancel,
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
        self.orders = Orders(battle)
        self.forecaster = Forecaster(battle)
        self._battle, self._narrator, self._shown, self._answer = battle, narrator, shown, answer
        self.offered: tuple[MenuEntry, ...] = ()
        self._path: list[MenuEntry] = []
        """The submenus that are open, outermost first."""
        self._choice_kind = self._aim = ""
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
                self.offered = self._flattened(menu_entries(self._battle))
                self._path = self._path if self._went_back else self._path_to_kept_order()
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
            menu.set_title(self._hero_title())
        else:
            menu, entries = self.party_command, self.offered
        index = entries.index(left) if left else self._place_of_latest(entries)
        menu.set_entries(self._entries(entries), index)
        self._ask_with(menu)

    def _flattened(self, entries: tuple[MenuEntry, ...]) -> tuple[MenuEntry, ...]:
        """With a hero's skills among its commands, except in RPG Maker's own games and time progress."""
        lists = [entry for entry in entries if entry.verb == Verb.SKILL and entry.children is not None]
        skills = [skill for entry in lists for skill in entry.children or ()]
        system = self._battle.database.system
        if system.rpg_maker or system.battle_system != "turns" or len(skills) > _MOST_SKILLS_LISTED:
            return entries
        first = [entry for entry in entries if entry.verb in (Verb.ATTACK, Verb.GUARD)]
        return (*first, *skills, *(entry for entry in entries if entry not in (*first, *lists)))

    def _place_of_latest(self, entries: Sequence[MenuEntry]) -> int:
        """Of the entry that is, or leads to, this hero's last order; or else the first that can be used."""
        if order := self.chooser and self.orders.latest(self.orders.slot):
            for place, entry in enumerate(entries):
                for each in open_entries([entry]):
                    if (each.verb, each.key) == (order.command.verb, order.command.key):
                        return place
        return next((place for place, entry in enumerate(entries) if not entry.refusal), 0)

    def _path_to_kept_order(self) -> list[MenuEntry]:
        """Repeat's round is shown whole, so its order must be under the cursor even if it is in a list."""
        entry = self.offered[self._place_of_latest(self.offered)]
        return [entry] if self.orders.is_showing_repeat and entry.children else []

    def _hero_title(self) -> Line:
        hero, word = self._battle.state.battlers[self.chooser], self._battle.database.terms.word
        mp = [(f"{word('mp')} {hero.mp}", "info")] * bool(hero.stats.mmp)
        tp = [(f"{word('tp')} {hero.tp}", "magic")] * self._battle.database.system.show_tp
        return join([[(hero.name, "accent")], mp, tp], gap(1))

    def _ask_with(self, window: CommandWindow) -> None:
        self.current = window
        window.can_go_back = self.can_go_back
        self.actor_command.can_change_hero = self.handover is not None or len(self.orders.slots) > 1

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
            seen = self._shown.battlers.get(target.key)
            detail = f"{seen.hp}/{seen.mhp}" if seen and seen.has_hp and seen.studied else ""
            entries.append(Entry("target", target.name, detail, value=target.key, detail_colour="dim"))
        keys = list(request.candidates)
        menu.set_entries(entries, keys.index(self._aim if self._aim in keys else keys[0]))
        self._ask_with(menu)

    # Handlers

    def _pick_command(self) -> None:
        entry = self.subject
        if not isinstance(entry, MenuEntry):
            return
        if entry.children is None:
            order = self.order
            self._aim = order.command.target if order else ""
            self._answer(Command(entry.verb, entry.key))
        else:
            self._path.append(entry)
            self._show_commands()
            self._changed()

    def _prior_hero(self) -> None:
        if entry := self.handover:
            self._answer(Command(entry.verb, entry.key))
        elif self.orders.slot in self.orders.slots[1:]:
            self._answer(Cancel())

    def _next_hero(self) -> None:
        """In a planned round it takes the order that the board shows. Only a choice starts the round."""
        if entry := self.handover:
            self._answer(Command(entry.verb, entry.key))
        elif self.orders.slot in self.orders.slots[:-1] and (order := self.order):
            self.orders.stops_at_next = True
            self._answer(order.command)

    def repeat(self) -> None:
        """Show everyone's last orders; or, if they are shown, play them."""
        orders = self.orders
        if orders.is_showing_repeat and (order := self.order):
            orders.is_repeating = True
            self._answer(order.command)
            return
        orders.show_repeat()
        if self.chooser:
            self.current = None  # asked again, and answered by the kept order where there is one
            self._changed()
        else:
            self._answer(Command(Verb.FIGHT))

    def _pick_target(self) -> None:
        if isinstance(self.subject, str):
            self._answer(Target(self.subject))

    def _cancel(self) -> None:
        if self._path and isinstance(self.request, CommandRequest):
            left = self._path.pop()
            self._show_commands(left)
            self._changed()
        elif self.can_go_back:
            if isinstance(self.request, CommandRequest):
                self.orders.forget_from(self.orders.slot)
            self._answer(Cancel())

    # What goes with the cursor

    @property
    def subject(self) -> MenuEntry | str | None:
        """What the cursor is on."""
        return self.current.entry.value if isinstance(self.current, Menu) else None

    @property
    def order(self) -> Order | None:
        """What the cursor is on, aimed where it is or where it would start."""
        subject, request = self.subject, self.request
        if isinstance(subject, str) and isinstance(request, TargetRequest):
            return Order(replace(being_aimed(self._battle), target=subject), request.skill)
        if not isinstance(subject, MenuEntry) or not isinstance(request, CommandRequest):
            return None
        if subject.refusal or subject.children is not None:
            return None
        command = Command(subject.verb, subject.key)
        target = self.orders.first_target(subject.skill, self._battle.targets(command))
        return Order(replace(command, target=target), subject.skill)

    def outlook(self, is_timed: bool) -> Outlook:
        if self.current not in self.menus:
            return self.forecaster.forget()
        press = Press(is_automatic=not is_timed) if self._shown.shows_intents else None
        return self.forecaster.outlook(self.chooser, self.order, self.orders.after(self.request), press)

    def aimed_at(self) -> list[str]:
        """The target under the cursor, or those that the move under it would reach."""
        order = self.order
        if order and order.command.target:
            return (
                [order.command.target] if isinstance(self.subject, str) or self._shown.shows_intents else []
            )
        if order and order.skill and order.skill.target in _GROUP_SCOPES:
            return self._battle.candidates(self.chooser, order.skill)
        return []

    def help(self, at_length: bool) -> list[Line]:
        subject, shown = self.subject, self._shown
        outcome = outcome_line(self._narrator, shown, self.aimed_at())
        lines: list[Line] = []
        if isinstance(subject, str) and subject in shown.battlers:
            target = shown.battlers[subject]
            lines = [
                outcome or [(target.name, "gold")],
                *about_target(self._battle, shown, target, at_length),
            ]
        elif isinstance(subject, MenuEntry):
            told = [(piece.text.replace("\n", " "), piece.ink) for piece in self._narrator.read(subject.help)]
            lines = [told, [(subject.refusal, "warn")] * bool(subject.refusal), outcome]
            if subject.children and not told:
                names = ", ".join(self._narrator.plain(child.label) for child in subject.children[:12])
                lines.append(crop([(names, "dim")], 140))
        return [line for line in lines if line]
