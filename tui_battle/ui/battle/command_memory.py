"""What each hero chose last: where the cursor starts, and what the repeat key does."""

from collections.abc import Iterable

from tui_battle.battle.protocol.requests import (
    Answer,
    Command,
    CommandRequest,
    MenuEntry,
    Target,
    TargetRequest,
    open_entries,
)
from tui_battle.text.narration import side_of

REPEATABLE = ("attack", "skill", "guard", "item", "pass")
"""Verbs that spend an action. The others rearrange the party, and could go round for ever."""


class CommandMemory:
    def __init__(self) -> None:
        self.cursors: dict[tuple[str, ...], tuple[str, str]] = {}
        """The verb and key last picked, by hero and the submenus that led there."""
        self.targets: dict[tuple[str, bool], str] = {}
        """By hero, and whether it was one of the party."""
        self._commands: dict[tuple[str, int], Command] = {}
        self._aims: dict[tuple[str, int], str] = {}
        self._slot = ("", 0)

    def __bool__(self) -> bool:
        return bool(self._commands)

    def note(self, request: object, answer: Answer) -> None:
        if isinstance(request, CommandRequest) and request.actor and isinstance(answer, Command):
            self._slot = request.actor, request.slot
            if answer.verb in REPEATABLE:
                self._commands[self._slot] = answer
        elif isinstance(request, TargetRequest) and isinstance(answer, Target):
            self._aims[self._slot] = answer.key
            self.targets[request.actor, side_of(request.candidates[0]) == "actor"] = answer.key

    def command_again(self, request: CommandRequest, menu: Iterable[MenuEntry]) -> Command | None:
        """None if there is nothing to repeat, or it can't be done now."""
        wanted: Command | None = Command("fight")
        if request.actor:
            key = request.actor
            wanted = self._commands.get((key, request.slot)) or self._commands.get((key, 0))
        offered = (Command(entry.verb, entry.key) for entry in open_entries(menu))
        return wanted if wanted and wanted in offered else None

    def target_again(self, request: TargetRequest) -> Target | None:
        """An enemy that has gone gives way to the first; a friend's stand-in is for the player to pick."""
        aim, first = self._aims.get(self._slot), request.candidates[0]
        if aim and aim in request.candidates:
            return Target(aim)
        return None if side_of(first) == "actor" else Target(first)
