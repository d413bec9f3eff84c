"""Spreads work over processes, and gives the results back in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from multiprocessing import Pipe, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")

SHARES_A_WORKER = 8
"""Enough that none sits idle for long at the end."""
QUEUED_A_WORKER = 8
"""Only this many shares wait at a time, so memory does not grow with the work."""

_job: list[Callable[[range], object]] = []
"""In a worker, the work to do on each subject."""
_between_shares = Lock()
"""Held by a worker whenever it may be sending a result. Half of one would leave the pool waiting for ever."""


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
    bell, rope = Pipe(duplex=False)
    # Subjects are sent once: the engine caches by a record's identity, which each pickling would change.
    pool = ProcessPoolExecutor(min(jobs, total), initializer=_take_on, initargs=(work, subjects, bell))
    with bell, rope, pool:
        waiting: deque[tuple[int, range, Future[Any]]] = deque()
        try:
            for place, numbers in shares:
                waiting.append((place, numbers, pool.submit(_do_share, place, numbers)))
                if len(waiting) > jobs * QUEUED_A_WORKER:
                    place, numbers, share = waiting.popleft()
                    yield place, numbers, share.result()
            for place, numbers, share in waiting:
                yield place, numbers, share.result()
        except BrokenProcessPool:
            raise ChildProcessError(
                "a worker was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None
        except BaseException:
            rope.send("stop")
            raise


def _take_on(work: Callable[[Any, range], object], subjects: Sequence[Any], bell: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a broken pool stops its workers with this
    _job.extend(partial(work, subject) for subject in subjects)
    _between_shares.acquire()
    Thread(target=_end_at_the_bell, args=(bell,), daemon=True).start()
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_at_the_bell(bell: Any) -> None:
    bell.poll(None)
    with _between_shares:
        os._exit(1)


def _end_with_the_parent() -> None:
    """A pool's workers would wait for ever on a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do_share(place: int, numbers: range) -> object:
    _between_shares.release()
    try:
        return _job[place](numbers)
    finally:
        _between_shares.acquire()
