"""Flattens an event's indented blocks (branches, loops, choices) into steps with labels and jumps."""

from collections.abc import Iterator

from tui_battle.database.model.effects import Equip, Say
from tui_battle.database.model.steps import Choices, Jump, Label, Step
from tui_battle.database.rpgmaker import audio, rows
from tui_battle.database.rpgmaker.javascript.cosmetic import is_cosmetic_script
from tui_battle.database.rpgmaker.project import Place
from tui_battle.database.rpgmaker.scripts.arguments import Arguments
from tui_battle.database.rpgmaker.scripts.commands import command_steps
from tui_battle.database.rpgmaker.scripts.conditions import NEVER, actor, branch_condition
from tui_battle.database.rpgmaker.words import one_line

MESSAGE, CHOICES, SCROLL, SKIP, IF, LOOP, BREAK, LABEL, JUMP = 101, 102, 105, 109, 111, 112, 113, 118, 119
EQUIP, MESSAGE_LINE, WHEN, WHEN_CANCELLED, SCROLL_LINE, ELSE, REPEAT = 319, 401, 402, 403, 405, 411, 413
SCRIPT, SCRIPT_LINE = 355, 655
SCRIPT_CONDITION = 12
UNTESTED_CONDITIONS = {3: "the timer", 11: "a key"}
NO_CANCELLING = -1
SILENT = {0, 108, 404, 408, 412, 657, LOOP, MESSAGE_LINE, SCROLL_LINE, SCRIPT_LINE}
"""The commonest lines that make no step of their own, passed over early."""


def event_steps(commands: list[rows.Command], place: Place) -> tuple[Step, ...]:
    return _Event(commands, place).steps()


class _Event:
    """Our labels are `line N` and the maker's `label NAME`, so the two never meet."""

    def __init__(self, commands: list[rows.Command], place: Place) -> None:
        self.commands = commands
        self.place = place
        self.block_ends = _block_ends(commands)
        self.loop_jumps = _loop_jumps(commands)
        self.targets: set[int] = set()

    def steps(self) -> tuple[Step, ...]:
        by_line = [
            () if command.code in SILENT else tuple(self._translate(line, command.code))
            for line, command in enumerate(self.commands)
        ]
        by_line.append(())
        for line in self.targets:
            by_line[line] = (Label(name=f"line {line + 1}"), *by_line[line])
        return tuple(step for steps in by_line for step in steps)

    def _translate(self, line: int, code: int) -> Iterator[Step]:
        given = self._arguments(line)
        if code == MESSAGE:
            yield Say(text=self._text_after(line, MESSAGE_LINE), speaker=one_line(given.text(4)))
        elif code == SCROLL:
            yield Say(text=self._text_after(line, SCROLL_LINE), scroll=True)
        elif code == SCRIPT:
            lines = f"{given.text(0)}\n{self._text_after(line, SCRIPT_LINE)}".splitlines()
            source = " ".join(each for each in lines if not each.lstrip().startswith("//")).strip()
            if source and not is_cosmetic_script(source):
                yield given.unsupported("script", source)
        elif code == IF:
            yield from self._branch(line, given)
        elif code == CHOICES:
            yield from self._choices(line, given)
        elif code in (ELSE, WHEN, WHEN_CANCELLED) or (code == SKIP and given.project.mz):
            # Such a block is only ever entered by a jump to its first line.
            yield Jump(label=self._label(self.block_ends[line]))
        elif line in self.loop_jumps:
            yield Jump(label=self._label(self.loop_jumps[line]))
        elif code == LABEL:
            yield Label(name=f"label {given.text(0)}")
        elif code == JUMP:
            yield Jump(label=f"label {given.text(0)}")
        elif code == EQUIP:
            yield from self._equip(line, given)
        elif code in audio.COMMANDS:
            yield audio.play_step(code, self.commands[line].parameters, self.place.project)
        else:
            yield from command_steps(code, given)

    def _arguments(self, line: int) -> Arguments:
        return Arguments(self.commands[line].parameters, self.place, line)

    def _label(self, line: int) -> str:
        self.targets.add(line)
        return f"line {line + 1}"

    def _is(self, line: int, *codes: int) -> bool:
        return line < len(self.commands) and self.commands[line].code in codes

    def _continues(self, opening: int, line: int, *codes: int) -> bool:
        return self._is(line, *codes) and _indent(self.commands[line]) == _indent(self.commands[opening])

    def _text_after(self, line: int, code: int) -> str:
        lines = []
        while self._is(line := line + 1, code):
            lines.append(self._arguments(line).text(0))
        return "\n".join(lines)

    def _branch(self, line: int, given: Arguments) -> Iterator[Step]:
        if given.whole(0) == SCRIPT_CONDITION:
            yield given.unsupported("script condition", given.text(1))
        elif subject := UNTESTED_CONDITIONS.get(given.whole(0)):
            yield given.untaken_branch(subject)
        end = self.block_ends[line]
        otherwise = self._label(end + 1 if self._continues(line, end, ELSE) else end)
        condition = branch_condition(given)
        yield Jump(label=otherwise, when="" if condition == NEVER else f"!({condition})")

    def _choices(self, line: int, given: Arguments) -> Iterator[Step]:
        options = given.nested(0)
        blocks: dict[int | None, int] = {}
        end = self.block_ends[line]
        while self._continues(line, end, WHEN, WHEN_CANCELLED):
            blocks.setdefault(self._arguments(end).whole(0) if self._is(end, WHEN) else None, end + 1)
            end = self.block_ends[end]
        if not options:
            return
        cancel = given.whole(1)
        on_cancel = blocks.get(cancel if 0 <= cancel < len(options) else None, end)
        yield Choices(
            options=tuple(one_line(options.text(index)) for index in range(len(options))),
            labels=tuple(self._label(blocks.get(index, end)) for index in range(len(options))),
            cancel_label=None if cancel == NO_CANCELLING else self._label(on_cancel),
        )

    def _equip(self, line: int, given: Arguments) -> Iterator[Step]:
        """The id is a weapon's in the first slot, and in the second for one who then dual wields."""
        who, slot = given.find("actor", 0), given.whole(1) - 1
        if not who or not 0 <= slot < len(given.project.system.equip_types) - 1:
            return
        on, number = f"actor:{who}", given.whole(2)
        if slot != 1:
            yield Equip(on=on, slot=slot, piece=given.find("armor" if slot else "weapon", 2))
            return
        weapon = given.find("weapon", 2) if number in given.project.weapons else ""
        armor = given.find("armor", 2) if number in given.project.armors or not weapon else ""
        second_weapon = f"line {line + 1}, second weapon"
        yield Jump(label=second_weapon, when=f"{actor(int(who))}.isDualWield()")
        yield Equip(on=on, slot=slot, piece=armor)
        yield Jump(label=self._label(line + 1))
        yield Label(name=second_weapon)
        yield Equip(on=on, slot=slot, piece=weapon)


def _indent(command: rows.Command) -> int:
    return command.indent or 0


def _block_ends(commands: list[rows.Command]) -> list[int]:
    """For each line, the next that is indented no further."""
    ends = [len(commands)] * len(commands)
    open_blocks: list[tuple[int, int]] = []
    for line, command in enumerate(commands):
        indent = _indent(command)
        while open_blocks and open_blocks[-1][0] >= indent:
            ends[open_blocks.pop()[1]] = line
        open_blocks.append((indent, line))
    return ends


def _loop_jumps(commands: list[rows.Command]) -> dict[int, int]:
    """Where each Repeat Above and Break Loop goes. A break outside any loop ends the event."""
    jumps: dict[int, int] = {}
    loops: list[tuple[int, list[int]]] = []
    for line, command in enumerate(commands):
        if command.code == LOOP:
            loops.append((line, []))
        elif command.code == BREAK:
            jumps[line] = len(commands)
            if loops:
                loops[-1][1].append(line)
        elif command.code == REPEAT and loops:
            jumps[line], breaks = loops.pop()
            jumps.update(dict.fromkeys(breaks, line + 1))
    return jumps
