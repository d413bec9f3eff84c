"""The one round of questions that gets a project its figures, asked only of a person at a terminal."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.table import Table

from tui_battle.cli.balancing.parsing import WHOLE_NUMBER
from tui_battle.cli.messages import say
from tui_battle.database.faults import printable
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.reports.caveats import troops_in_words
from tui_battle.lab.reports.parts import WIDTH, words
from tui_battle.lab.trust.author_file import Answer, Section, save_answers, with_answers
from tui_battle.lab.trust.causes import Cause, Trust

YES, NO = ("y", "yes", "a", "all"), ("n", "no", "none")
RANGE = re.compile(r"([0-9]{1,5})(?:-|\.\.)([0-9]{1,5})")

Reply = TypeVar("Reply")


def _picked(reply: str, labels: list[str]) -> list[bool]:
    """Raises ValueError, like the next."""
    if reply in YES or reply in NO:
        return [reply in YES] * len(labels)
    picked: set[str] = set()
    for part in reply.replace(",", " ").split():
        ends = found.groups() if (found := RANGE.fullmatch(part)) else (part, part)
        first, last = map(labels.index, ends)
        if first > last:
            raise ValueError
        picked.update(labels[first : last + 1])
    return [label in picked for label in labels]


def _values(reply: str, labels: list[str]) -> list[int]:
    values = [0] * len(labels)
    for part in [] if reply in (*NO, "0") else re.sub(r" ?= ?", "=", reply).replace(",", " ").split():
        label, _, value = part.rpartition("=")
        if not WHOLE_NUMBER.fullmatch(value):
            raise ValueError
        values[labels.index(label) if label or len(labels) > 1 else 0] = int(value)
    return values


class Question(NamedTuple):
    heading: str
    prompt: str
    read: Callable[[str, list[str]], list[bool] | list[int]]
    by_id: bool = False
    """Its lines go by the project's own numbers, which a count beside them would be taken for."""


HARMLESS = "Which are harmless (all, none, or numbers such as 1 3-5)?"
QUESTIONS: dict[Section, Question] = {
    "plugins": Question("JavaScript is never run here, and these may change who wins:", HARMLESS, _picked),
    "commands": Question("These are skipped in battle:", HARMLESS, _picked),
    "switches": Question(
        "Battles read these switches:", "Which are on (all, none, or their numbers)?", _picked, by_id=True
    ),
    "variables": Question(
        "Battles read these variables:", "Which are not 0 (none, or such as 3=10 7=2)?", _values, by_id=True
    ),
}


def ask_the_author(trust: Trust, matchups: list[Matchup]) -> Trust:
    """Gives back what is trusted now. A question that is passed over is asked again next time."""
    if not _at_a_terminal() or not trust.file or _is_past_answering(trust):
        return trust
    file, answers = trust.file, list[Answer]()
    unanswered = trust.questions(matchups)
    try:
        for table, question in QUESTIONS.items():
            causes = {cause: some for cause, some in unanswered.items() if cause.table == table}
            if causes and not _is_past_answering(trust):
                answers += _ask(table, question, causes, matchups)
                trust = trust.with_author_file(with_answers(trust.author_file, answers))
        remember: bool = bool(answers) and _reply(f"Remember these answers in {file}? [y/n]", _is_yes)
        if remember:
            save_answers(file, answers)
            say("Saved. Edit the file to change an answer.\n")
    except EOFError:
        say("")
    except OSError as error:
        say(f"{file} can't be written ({error.strerror}), so the answers hold only this once.")
    return trust


def agrees(question: str) -> bool:
    """No, where there is nobody to ask."""
    if not _at_a_terminal():
        return False
    say("")
    try:
        return _reply(f"{question} [y/n]", lambda reply: _is_yes(reply or "no"))
    except EOFError:
        return False


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _is_past_answering(trust: Trust) -> bool:
    """No further answer can bring figures."""
    return any(not cause.table or cause.key in trust.author_file.plugins for cause in trust.of_every_fight)


def _ask(
    table: Section, question: Question, causes: dict[Cause, list[Matchup]], everyone: list[Matchup]
) -> Iterator[Answer]:
    listing = Table.grid(padding=(0, 2))
    listing.add_column(justify="right", style="bold", min_width=3)
    listing.add_column(overflow="fold")
    labels = [cause.key if question.by_id else str(line) for line, cause in enumerate(causes, 1)]
    for label, (cause, some) in zip(labels, causes.items(), strict=True):
        troops = "" if table == "plugins" else f": {troops_in_words(some, everyone)}"
        listing.add_row(words(label), words(cause.subject).append(words(troops, "dim")))
    console = Console(stderr=True, highlight=False)
    console.width = min(console.width, WIDTH)
    console.print(words(question.heading, "bold"), listing, words("Enter alone leaves it for later.", "dim"))
    values = _reply(question.prompt, lambda reply: question.read(reply, labels) if reply else [])
    say("")
    for cause, value in zip(causes, values, strict=False):
        comment = "" if table == "commands" else cause.subject.removeprefix(cause.key).strip()
        yield Answer(table, cause.key, value, comment)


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
