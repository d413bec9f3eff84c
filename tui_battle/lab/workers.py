"""Spreads work over processes, and gives the results back in order."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing import Pool
from multiprocessing.pool import AsyncResult
from typing import Any, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")

SHARES_A_WORKER = 8
"""Enough that none sits idle for long at the end."""
QUEUED_A_WORKER = 4
"""Only this many shares wait at a time, so memory does not grow with the work."""

_subjects: Sequence[Any] = ()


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
    with Pool(min(jobs, total), _start_worker, (subjects,)) as pool:
        waiting: deque[tuple[int, range, AsyncResult[Result]]] = deque()
        for place, numbers in shares:
            waiting.append((place, numbers, pool.apply_async(_work_on, (work, place, numbers))))
            if len(waiting) > jobs * QUEUED_A_WORKER:
                place, numbers, result = waiting.popleft()
                yield place, numbers, result.get()
        for place, numbers, result in waiting:
            yield place, numbers, result.get()


def _start_worker(subjects: Sequence[Any]) -> None:
    """Subjects are sent once: the engine caches by a record's identity, which each pickling would change."""
    global _subjects
    _subjects = subjects
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle


def _work_on(work: Callable[[Any, range], Result], place: int, numbers: range) -> Result:
    return work(_subjects[place], numbers)
