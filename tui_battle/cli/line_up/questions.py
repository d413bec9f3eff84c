"""The one round of questions that gets a project its figures, asked only of a person at a terminal."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.table import Table

from tui_battle.cli.mistakes import say
from tui_battle.database.faults import printable
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.reports.caveats import troops_in_words
from tui_battle.lab.reports.parts import WIDTH, words
from tui_battle.lab.trust.author_file import Answer, Section, save_answers, with_answers
from tui_battle.lab.trust.causes import Cause, Trust

YES, NO = ("y", "yes", "a", "all"), ("n", "no", "none")
RANGE = re.compile(r"(\d{1,6})(?:(?:-|\.\.)(\d{1,6}))?")
SETTING = re.compile(r"(\d{1,6})=([-+]?\d{1,15})")

Reply = TypeVar("Reply")


def _picked(reply: str, count: int) -> list[bool]:
    """Raises ValueError."""
    if reply in YES or reply in NO:
        return [reply in YES] * count
    picked = [False] * count
    for part in reply.replace(",", " ").split():
        found = RANGE.fullmatch(part)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= count:
            raise ValueError
        for number in range(int(found[1]), int(found[2] or found[1]) + 1):
            picked[number - 1] = True
    return picked


def _values(reply: str, count: int) -> list[int]:
    values = [0] * count
    for part in [] if reply in (*NO, "0") else re.sub(r" ?= ?", "=", reply).replace(",", " ").split():
        found = SETTING.fullmatch(part if "=" in part or count > 1 else f"1={part}")
        if not found or not 1 <= int(found[1]) <= count:
            raise ValueError
        values[int(found[1]) - 1] = int(found[2])
    return values


class Question(NamedTuple):
    heading: str
    prompt: str
    read: Callable[[str, int], list[bool] | list[int]]


PICK = "(all, none, or lines such as 1 3-5)"
QUESTIONS: dict[Section, Question] = {
    "plugins": Question(
        "Plugins are never run here, and these may change who wins:", f"Which are harmless {PICK}?", _picked
    ),
    "commands": Question("These are skipped in battle:", f"Which are harmless {PICK}?", _picked),
    "switches": Question("Battles read these switches:", f"Which are on {PICK}?", _picked),
    "variables": Question(
        "Battles read these variables:", "Which are not 0 (none, or line=value such as 1=5 2=30)?", _values
    ),
}


def ask_the_author(trust: Trust, matchups: list[Matchup]) -> Trust:
    """Gives back what is trusted now. A question that is passed over is asked again next time."""
    at_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if not at_a_terminal or not trust.file or _hopeless(trust):
        return trust
    file, answers = trust.file, list[Answer]()
    unanswered = trust.questions(matchups)
    try:
        for table, question in QUESTIONS.items():
            causes = {cause: some for cause, some in unanswered.items() if cause.table == table}
            if causes and not _hopeless(trust):
                answers += _ask(table, question, causes, matchups)
                trust = trust.told(with_answers(trust.said, answers))
        remember: bool = bool(answers) and _reply(f"Remember these answers in {file}? [y/n]", _is_yes)
        if remember:
            save_answers(file, answers)
            say("Saved. Edit the file to change an answer.\n")
    except EOFError:
        say("")
    except OSError as error:
        say(f"{file} can't be written ({error.strerror}), so the answers hold only this once.")
    return trust


def _hopeless(trust: Trust) -> bool:
    """No further answer can bring figures."""
    return any(not cause.table or cause.key in trust.said.plugins for cause in trust.of_every_fight)


def _ask(
    table: Section, question: Question, causes: dict[Cause, list[Matchup]], everyone: list[Matchup]
) -> Iterator[Answer]:
    listing = Table.grid(padding=(0, 2))
    listing.add_column(justify="right", style="bold", min_width=3)
    listing.add_column(overflow="fold")
    for line, (cause, some) in enumerate(causes.items(), 1):
        troops = "" if table == "plugins" else f": {troops_in_words(some, everyone)}"
        listing.add_row(str(line), words(cause.subject).append(words(troops, "dim")))
    console = Console(stderr=True, highlight=False)
    console.width = min(console.width, WIDTH)
    console.print(words(question.heading, "bold"), listing, words("Enter alone leaves it for later.", "dim"))
    values = _reply(question.prompt, lambda reply: question.read(reply, len(causes)) if reply else [])
    say("")
    for cause, value in zip(causes, values, strict=False):
        yield Answer(table, cause.key, value, cause.subject.removeprefix(cause.key).strip())


def _reply(prompt: str, read: Callable[[str], Reply]) -> Reply:
    while True:
        print(printable(prompt), end=" ", file=sys.stderr, flush=True)
        try:
            return read(" ".join(input().lower().split()))
        except ValueError:
            say("That is not one of the answers.")


def _is_yes(reply: str) -> bool:
    if reply not in (*YES, *NO):
        raise ValueError
    return reply in YES
