"""Saving as play goes on, so that however the cabinet ends, at most a second is lost."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from cabinet.host.room import Room
from cabinet.host.storage import Store

_EVERY: Final = 45
"""Frames between saves."""


class Keeper:
    def __init__(self, store: Store, record: Path | None, warn: Callable[[str, str], None]) -> None:
        self._store = store
        self._record = record
        self._warn = warn
        self._frames = 0
        self._record_failed = False
        self._saved_game: object = None

    def tick(self, room: Room, frames: int) -> None:
        """The three files take turns, so that no frame pays for them all."""
        for _ in range(frames):
            self._frames = (self._frames + 1) % _EVERY
            if self._frames == 0:
                self._store.flush()
            elif self._frames == _EVERY // 3:
                self._save_game(room)
            elif self._frames == 2 * _EVERY // 3:
                self._save_recording(room)

    def save(self, room: Room) -> None:
        self._save_recording(room)
        self._store.flush()
        self._save_game(room)

    def _save_game(self, room: Room) -> None:
        """While a game is on, and once more when it is over."""
        start = room.timeline.game_start
        if room.watching or start is None:
            return
        finished = None if room.board.in_game else (room.timeline, start)
        if finished is None or finished != self._saved_game:
            self._store.save_game(room.timeline.recording(), room.fair)
            self._saved_game = finished

    def _save_recording(self, room: Room) -> None:
        if self._record is None or room.watching or not room.board.frame:
            return
        try:
            room.timeline.recording().save(self._record)
        except OSError as fault:
            if not self._record_failed:
                line = f"{self._record}: {fault.strerror}; the recording is not up to date"
                self._warn("THE RECORDING CANNOT BE SAVED", line)
            self._record_failed = True
        else:
            self._record_failed = False
