"""Spreads work over processes, and gives the results back in order."""

import signal
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")

SHARES_A_WORKER = 8
"""Enough that none sits idle for long at the end."""
QUEUED_A_WORKER = 4
"""Only this many shares wait at a time, so memory does not grow with the work."""


def spread(
    work: Callable[[Subject, range], Result], subjects: Sequence[Subject], count: int, jobs: int, largest: int
) -> Generator[tuple[int, range, Result], None, None]:
    """Do `work` on each subject for the numbers below `count`, in shares of at most `largest` numbers.

    Yields the subject's place, the share and its result. Closing the iterator stops the workers at once.
    """
    total = count * len(subjects)
    size = min(max(total // (jobs * SHARES_A_WORKER), 1), largest)
    shares = (
        (place, range(first, min(first + size, count)))
        for place in range(len(subjects))
        for first in range(0, count, size)
    )
    if jobs == 1 or total <= largest:
        for place, numbers in shares:
            yield place, numbers, work(subjects[place], numbers)
        return
    with _hired(min(jobs, total), work, subjects) as lines:
        waiting: deque[tuple[int, range, Connection]] = deque()
        for (place, numbers), line in zip(shares, cycle(lines)):
            with suppress(ConnectionError):  # it is reported when the result is due
                line.send((place, numbers))
            waiting.append((place, numbers, line))
            if len(waiting) > jobs * QUEUED_A_WORKER:
                place, numbers, line = waiting.popleft()
                yield place, numbers, _result_from(line)
        for place, numbers, line in waiting:
            yield place, numbers, _result_from(line)


@contextmanager
def _hired(count: int, work: Callable[[Any, range], object], subjects: Sequence[Any]) -> Iterator[list[Any]]:
    """Each worker has a pipe to itself. A `Pool` shares one under a lock, and hangs if a worker is killed.

    Subjects are sent once: the engine caches by a record's identity, which each pickling would change.
    """
    lines: list[Any] = []
    with ExitStack() as at_the_end:
        for _ in range(count):
            ours, theirs = Pipe()
            lines.append(at_the_end.enter_context(ours))
            worker = Process(target=_serve, args=(work, subjects, theirs, lines), daemon=True)
            with theirs:
                worker.start()
            at_the_end.callback(worker.join)
            at_the_end.callback(worker.kill)
        yield lines


def _serve(
    work: Callable[[Any, range], object], subjects: Sequence[Any], line: Connection, parents: list[Connection]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    for end in parents:  # held open here, they would hide the parent's death
        end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            place, numbers = line.recv()
            try:
                result = work(subjects[place], numbers)
            except Exception as error:
                error.add_note(traceback.format_exc())
                result = error
            line.send(result)


def _result_from(line: Connection) -> Any:
    try:
        result = line.recv()
    except (EOFError, OSError):
        raise ChildProcessError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from None
    if isinstance(result, Exception):
        raise result
    return result
