"""Attempts at a life, on several cores at once."""

import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import c_int
from multiprocessing.pool import Pool
from typing import Final

from cabinet.board import Board, Settings
from cabinet.pilot.solver.attempt import Line, attempt

_SPAWN: Final = multiprocessing.get_context("spawn")


class _CalledOffError(Exception):
    pass


class _Worker:
    """A process's own board. Boards do not pickle, so it catches up from the game's inputs."""

    def __init__(self, settings: Settings, wanted: c_int) -> None:
        self.board = Board(settings)
        self.wanted = wanted

    def attempt(self, inputs: bytes, number: int) -> Line | None:
        def tick() -> None:
            if self.wanted.value != len(inputs):
                raise _CalledOffError

        try:
            tick()
            for switches in inputs[self.board.frame :]:
                self.board.step(switches)
            return attempt(self.board, number, tick)
        except _CalledOffError:
            return None


_worker: _Worker


def _hire(settings: Settings, wanted: c_int) -> None:
    global _worker
    _worker = _Worker(settings, wanted)


def _work(task: tuple[bytes, int]) -> Line | None:
    return _worker.attempt(*task)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes started in here stay deaf to it, and leave it to their parent to end them."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, before)
        yield


class Workers:
    """Gives attempts in the order of their numbers, so the result is the same for any `jobs`."""

    def __init__(self, settings: Settings, jobs: int) -> None:
        self._pool: Pool | None = None
        if jobs > 1:
            self._wanted = _SPAWN.RawValue(c_int, -1)
            """The frame from which attempts are wanted. Any other is dropped."""
            with _deaf_to_ctrl_c():
                self._pool = _SPAWN.Pool(jobs, _hire, (settings, self._wanted))

    def attempts(self, board: Board, inputs: bytes, count: int) -> Iterator[Line]:
        """So many attempts from a board, which these inputs led to."""
        if self._pool is None:
            for number in range(count):
                yield attempt(board, number, lambda: None)
            return
        self._wanted.value = len(inputs)
        for line in self._pool.imap(_work, [(inputs, number) for number in range(count)]):
            if line is not None:
                yield line

    def close(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool.join()
