"""Spreads work over processes, and gives the results back in order.

Each worker has a pipe of its own. The standard pools share one, and wait for ever if a worker is killed
halfway through writing to it.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from threading import Thread
from traceback import format_exc
from typing import Any, TypeAlias, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")
Share: TypeAlias = tuple[int, range]
"""A subject's place, and the numbers to do for it."""

MOST_WORKERS = 60
"""Windows can't wait on many more pipes."""
SHARES_A_WORKER = 8
"""Enough that none sits idle for long at the end."""
QUEUED_A_WORKER = 8
"""Only this many results wait for an earlier one, so memory does not grow with the work."""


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
    with _workers(work, subjects, min(jobs, total, MOST_WORKERS)) as pipes:
        yield from _in_order(shares, pipes)


def _in_order(shares: Iterator[Share], idle: list[Any]) -> Iterator[tuple[int, range, Any]]:
    room = len(idle) * QUEUED_A_WORKER
    begun: deque[Share] = deque()
    busy: dict[Any, Share] = {}
    results: dict[Share, Any] = {}
    while True:
        try:
            for share in islice(shares, min(len(idle), room - len(begun))):
                busy[pipe := idle.pop()] = share
                begun.append(share)
                pipe.send(share)
            ready = [] if not begun or begun[0] in results else wait(list(busy))
            replies = {pipe: pipe.recv() for pipe in busy if pipe in ready}
        except (EOFError, OSError):
            raise ChildProcessError(
                "a worker was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None
        for pipe, reply in replies.items():
            if isinstance(reply, Exception):
                raise reply
            results[busy.pop(pipe)] = reply
            idle.append(pipe)
        if not begun:
            return
        if not replies:  # the workers have been given more before the caller gets its turn
            share = begun.popleft()
            yield *share, results.pop(share)


@contextmanager
def _workers(
    work: Callable[[Any, range], object], subjects: Sequence[Any], count: int
) -> Iterator[list[Any]]:
    workers = {}
    try:
        for _ in range(count):
            ours, theirs = Pipe()
            # Subjects are sent once: the engine caches by a record's identity, which pickling changes.
            worker = Process(target=_serve, args=(work, subjects, theirs), daemon=True)
            with theirs:
                worker.start()
            workers[ours] = worker
        yield list(workers)
    finally:
        for pipe, worker in workers.items():
            worker.kill()
            worker.join()
            pipe.close()


def _serve(work: Callable[[Any, range], object], subjects: Sequence[Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        while True:
            place, numbers = pipe.recv()
            try:
                reply = work(subjects[place], numbers)
            except Exception as error:
                error.add_note(format_exc())  # a traceback does not survive pickling
                reply = error
            pipe.send(reply)
    except (EOFError, OSError):
        os._exit(1)


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
