"""Keeps the file of `--record`: all play since it was powered on."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path

from cabinet.formats.files import keep_old, write_atomic
from cabinet.frontend.saves.files import Warn
from cabinet.timeline import Timeline


class Recorder:
    def __init__(self, path: Path, warn: Warn, writer: Executor | None) -> None:
        self._path = path
        self._warn = warn
        self._writer = writer
        self._timeline: Timeline | None = None
        self._in_flight: Future[None] | None = None
        self._must_keep_old = True
        """Whether the file holds something other than the present board's recording."""
        self._has_failed = False

    def follow(self, timeline: Timeline) -> None:
        if timeline is not self._timeline:
            self.save()
            if self._timeline is not None and self._timeline.milestones:
                self._must_keep_old = True
            self._timeline = timeline

    def save(self, *, wait: bool = True) -> None:
        """Without `wait`, the writer thread does it, unless that is still busy with the last."""
        if self._in_flight is not None and (wait or self._in_flight.done()):
            in_flight, self._in_flight = self._in_flight, None
            self._reporting(in_flight.result)
        if self._in_flight is None and self._timeline is not None and self._timeline.board.frame:
            text = str(self._timeline.recording())
            if wait or self._writer is None or self._must_keep_old:
                self._reporting(lambda: self._write(text))
            else:
                self._in_flight = self._writer.submit(write_atomic, self._path, text)

    def _write(self, text: str) -> None:
        if self._must_keep_old and (kept := keep_old(self._path)) is not None:
            self._warn("", f"{self._path}: the old file is kept as {kept}")
        self._must_keep_old = False
        write_atomic(self._path, text)

    def _reporting(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            if not self._has_failed:
                line = f"{self._path}: {error.strerror}; the recording is not up to date"
                self._warn("The recording cannot be saved.", line)
            self._has_failed = True
        else:
            self._has_failed = False
