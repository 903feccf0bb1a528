"""Playing a study's games on a Dask cluster, which stands in for the pool of processes."""

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Final

from cabinet.formats.study_toml import StudyError

_CONNECT_SECONDS: Final = 10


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
    except (OSError, ValueError) as error:
        raise StudyError(address, None, f"cannot reach a Dask scheduler: {error}") from None
    with _unlogged(), client:
        if not client.nthreads():
            print("The cluster has no workers yet: waiting for one.", file=sys.stderr)
        yield client.get_executor(pure=False)
