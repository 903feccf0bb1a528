"""Keeps the file of `--record`: all play since it was powered on."""

from concurrent.futures import Executor, Future
from functools import cache
from pathlib import Path

from cabinet.formats.files import keep_old, write_atomic
from cabinet.frontend.saves.files import Warn
from cabinet.timeline import Timeline


class Recorder:
    def __init__(self, path: Path, warn: Warn, writer: Executor | None) -> None:
        self._path = path
        self._warn = cache(warn)  # So each warning is given once.
        self._writer = writer
        self._timeline: Timeline | None = None
        self._in_flight: Future[None] | None = None
        self._must_keep_old = True
        """Whether the file holds something other than the present board's recording."""

    def follow(self, timeline: Timeline) -> None:
        if timeline is not self._timeline:
            self.save()
            if self._timeline is not None and self._timeline.milestones:
                self._must_keep_old = True
            self._timeline = timeline

    def save(self, *, wait: bool = True) -> None:
        """Without `wait`, the writer thread does it, unless that is still busy with the last."""
        last, timeline = self._in_flight, self._timeline
        if timeline is None or not timeline.board.frame or not (wait or not last or last.done()):
            return
        # A write that has failed is done again here, where its error can be shown.
        is_urgent = (last and last.exception()) or wait or self._must_keep_old
        text, self._in_flight = str(timeline.recording()), None
        if self._writer is not None and not is_urgent:
            self._in_flight = self._writer.submit(write_atomic, self._path, text)
            return
        try:
            if self._must_keep_old and (kept := keep_old(self._path)) is not None:
                self._warn("", f"{self._path}: the old file is kept as {kept}")
            self._must_keep_old = False
            write_atomic(self._path, text)
        except OSError as error:
            line = f"{self._path}: {error.strerror}; the recording is not up to date"
            self._warn("The recording cannot be saved.", line)
