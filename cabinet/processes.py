"""Work on several cores, in processes that never outlive the one that started them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Final, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_JOBS: Final = 61 if os.name == "nt" else 1024
"""Windows cannot wait for more processes than this at once."""
_SENDING_SECONDS: Final = 0.5

_between_tasks: Final = threading.Lock()
"""Held in a worker while it may be sending a result. Half of one would hang the parent."""


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """An executor with up to `jobs` workers. Leaving the block ends them, and any unfinished work.

    Workers are spawned, so tasks and results must pickle. They leave Ctrl-C to their parent, and
    end when it does, even if it is killed.
    """
    # A forked worker would hold the parent's end of the pipe too, and so never see it close.
    context = multiprocessing.get_context("spawn")
    workers_end, parents_end = context.Pipe(duplex=False)
    pool = _Pool(min(jobs, _MOST_JOBS), context, _start_worker, (workers_end,))
    with workers_end, pool, parents_end:
        yield pool


def ordered_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """`map` on `jobs` cores, or in this process for 1. Closing it ends the workers."""
    if jobs == 1:
        yield from map(function, items)
        return
    with process_pool(jobs) as pool:
        # `Executor.map` cancels tasks as it is closed, which races with a pool that is ending.
        futures = [pool.submit(function, item) for item in items][::-1]
        while futures:
            yield futures.pop().result()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        """Workers start in here, as they are needed, and inherit the mask of signals."""
        try:
            _hold_back_signals(True)
            return super().submit(_run_task, fn, *args, **kwargs)
        finally:
            _hold_back_signals(False)


def _hold_back_signals(held: bool) -> None:
    """Held back, a signal cannot leave a worker half started, nor break into its imports."""
    if hasattr(signal, "pthread_sigmask"):
        how = signal.SIG_BLOCK if held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])


def _start_worker(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _hold_back_signals(False)
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_closed, args=(pipe,), daemon=True).start()


def _exit_when_closed(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    _between_tasks.acquire(timeout=_SENDING_SECONDS)
    os._exit(0)


def _run_task(function: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> _Result:
    _between_tasks.release()
    try:
        return function(*args, **kwargs)
    finally:
        _between_tasks.acquire()
