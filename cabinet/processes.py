"""Work on several cores, in processes that never outlive the one that started them."""

import faulthandler
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from itertools import islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, TextIO, TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")

_MOST_JOBS: Final = 61 if os.name == "nt" else 1024
"""Windows cannot wait for more processes than this at once."""
_WAIT_SECONDS: Final = 0.5
"""On Windows, Ctrl-C cannot break into a wait that has no time limit."""

_crash_log: TextIO | None = None
"""In a worker, where `faulthandler` writes."""


class WorkerDied(ChildProcessError):
    """A worker ended during a task. `log` has its stack if it crashed or ran out of time."""

    def __init__(self, exit_code: int | None, log: str) -> None:
        super().__init__(f"a worker process ended with exit code {exit_code}")
        self.exit_code, self.log, self.timed_out = exit_code, log, log.startswith("Timeout")


def limit_time(seconds: float) -> None:
    """In a worker: end it unless its task finishes, or calls this again, within this time."""
    if _crash_log is not None:  # The watchdog needs no GIL, so nothing in a task can hold it up.
        faulthandler.dump_traceback_later(seconds, exit=True, file=_crash_log)


def unordered_map(
    function: Callable[[_In], _Out], items: Iterable[_In], jobs: int
) -> Generator[tuple[int, _Out | Exception], None, None]:
    """Each item's index and its result or exception, as they come. Closing it ends the workers.

    Workers are spawned, so tasks and results must pickle. One that dies is replaced. They leave
    Ctrl-C to their parent, and end when it does, even if it is killed.
    """
    waiting, jobs = enumerate(items), min(jobs, _MOST_JOBS)
    workers: dict[Any, Any] = {}  # Each process, by its pipe.
    busy: dict[Any, int] = {}
    finished: list[tuple[int, _Out | Exception]] = []
    with TemporaryDirectory(prefix="cabinet-", ignore_cleanup_errors=True) as logs:
        try:
            while True:
                for index, item in islice(waiting, jobs - len(busy)):
                    idle = workers.keys() - busy.keys()
                    pipe = idle.pop() if idle else _start(workers, logs)
                    busy[pipe] = index
                    with suppress(OSError):  # A dead worker is found below.
                        pipe.send((function, item))
                yield from finished
                if not busy:
                    return
                ready = wait(busy, _WAIT_SECONDS)
                finished = [(busy.pop(pipe), _receive(pipe, workers, logs)) for pipe in ready]
        finally:
            for process in workers.values():
                process.kill()
                process.join()


def ordered_map(
    function: Callable[[_In], _Out], items: Iterable[_In], jobs: int
) -> Generator[_Out, None, None]:
    """`map` on `jobs` cores, or in this process for 1. Closing it ends the workers."""
    if jobs == 1:
        yield from map(function, items)
        return
    early, due = {}, 0
    with closing(unordered_map(function, items, jobs)) as results:
        for index, result in results:
            early[index] = result
            while due in early:
                if isinstance(result := early.pop(due), Exception):
                    raise result
                yield result
                due += 1


def _start(workers: dict[Any, Any], logs: str) -> Any:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, logs), daemon=True)
    try:
        _hold_back_signals(True)
        process.start()
        workers[ours] = process
    finally:
        _hold_back_signals(False)
        theirs.close()
    return ours


def _hold_back_signals(held: bool) -> None:
    """Held back, a signal cannot leave a worker half started, nor break into its imports."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # As it starts, it would let the signals through.
        how = signal.SIG_BLOCK if held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])


def _receive(pipe: Any, workers: dict[Any, Any], logs: str) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        (process := workers.pop(pipe)).join()
        log = Path(logs, str(process.pid))
        return WorkerDied(process.exitcode, log.read_text("ascii") if log.exists() else "")


def _serve(pipe: Connection, logs: str) -> None:
    global _crash_log
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _hold_back_signals(False)
    multiprocessing.current_process().daemon = False  # Or a task could start no process.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with Path(logs, str(os.getpid())).open("w") as _crash_log, suppress(EOFError, ConnectionError):
        faulthandler.enable(_crash_log)
        while True:
            function, item = pipe.recv()
            try:
                result = function(item)
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                result = error
            faulthandler.cancel_dump_traceback_later()
            print(end="", flush=True)  # A worker is killed, so it flushes nothing at its end.
            pipe.send(result)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
