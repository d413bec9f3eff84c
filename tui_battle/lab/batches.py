"""Plays many battles or runs behind a progress bar, and keeps what was finished if it is interrupted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Protocol, Self, TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from tui_battle.lab.workers import spread


class Summable(Protocol):
    def __add__(self, later: Self) -> Self: ...


Subject = TypeVar("Subject")
Total = TypeVar("Total", bound=Summable)


def gather(
    work: Callable[[Subject, range], Total],
    subjects: Sequence[Subject],
    count: int,
    *,
    jobs: int,
    share: int,
    noun: str,
) -> tuple[list[Total], bool]:
    """A total for each subject that was reached, and whether all the work was done."""
    totals: dict[int, Total] = {}
    try:
        with (
            progress_bar(noun, count * len(subjects)) as advance,
            closing(spread(work, subjects, count, jobs, share)) as results,
        ):
            for place, numbers, result in results:
                totals[place] = totals[place] + result if place in totals else result
                advance(len(numbers))
    except KeyboardInterrupt:
        return list(totals.values()), False
    return list(totals.values()), True


@contextmanager
def progress_bar(noun: str, total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, if that is a terminal. Gives the function that moves it on."""
    console = Console(stderr=True)
    columns = TextColumn(noun), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # Refreshed by hand, because a process that has started a thread can't safely fork.
    bar = Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    task = bar.add_task(noun, total=total)

    def advance(done: int) -> None:
        so_far = bar.tasks[0].completed + done
        bar.update(task, completed=so_far, total=max(total, so_far), refresh=True)

    with bar:
        console.show_cursor()  # the bar hides it, and Ctrl+Z or a kill would leave it so
        yield advance
