"""The file of `--record`: all play since the board was powered on."""

from collections.abc import Callable
from pathlib import Path

from cabinet.formats.files import keep_old
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.storage import Warn


class Recorder:
    def __init__(self, path: Path, report: Callable[[str], None], warn: Warn) -> None:
        self._path = path
        self._report = report
        self._warn = warn
        self._timeline: Timeline | None = None
        self._has_failed = False

    def save(self, timeline: Timeline) -> None:
        """A file from before, or the games of an earlier power-on, are kept beside it first."""
        if not timeline.board.frame:
            return
        try:
            before = self._timeline
            if timeline is not before and (before is None or before.level_starts):
                if (kept := keep_old(self._path)) is not None:
                    self._report(f"{self._path}: the old file is kept as {kept}")
            self._timeline = timeline
            timeline.recording().save(self._path)
        except OSError as fault:
            if not self._has_failed:
                line = f"{self._path}: {fault.strerror}; the recording is not up to date"
                self._warn("THE RECORDING CANNOT BE SAVED", line)
            self._has_failed = True
        else:
            self._has_failed = False
