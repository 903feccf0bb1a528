"""What every command may assume of its process: three streams, and one way of being stopped."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final, NoReturn

# `kill`, a closed terminal, and Ctrl-Break on Windows.
_ENDING_SIGNALS: Final = tuple(
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
)


class Terminated(KeyboardInterrupt):
    """A signal other than Ctrl-C's asked the process to end."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


@contextmanager
def ending_like_ctrl_c() -> Iterator[None]:
    """Raise `Terminated` at a signal that would otherwise end the process with no clean-up.

    A signal that is ignored, as under `nohup`, or that has a handler, is left alone.
    """

    def terminate(number: int, _: object) -> NoReturn:
        raise Terminated(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [n for n in _ENDING_SIGNALS if in_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, terminate)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def prepare_streams() -> None:
    """Put the null device in place of a closed stream, and let output hold any character."""
    # In this order each takes its own descriptor, which the next file opened would otherwise get.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, open(descriptor, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
    # Under an ASCII locale, or redirected on Windows, the encoding lacks most characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def drop_unwritable_output() -> None:
    """Python would try again as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
