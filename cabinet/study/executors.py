"""Where games run: a pool of processes or a Dask cluster, each as a standard `Executor`."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Final

from cabinet.study.plan import StudyError

_CONNECT_SECONDS: Final = 10


def _tether(lifeline: Connection) -> None:
    """A worker leaves Ctrl-C to its parent, and ends as soon as the parent lets go or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    # A forked worker would hold the parent's end of the lifeline too.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _tether, (lifeline,))
    try:
        yield pool
        pool.shutdown()
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask logs tracebacks when it loses its scheduler. The study says so in one line."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise StudyError(address, None, f"cannot reach a Dask scheduler: {fault}") from None
    with _unlogged(), client:
        if not client.nthreads():
            print("The cluster has no workers yet: waiting for one.", file=sys.stderr)
        yield client.get_executor(pure=False)
