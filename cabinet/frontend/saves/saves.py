"""Everything that is saved, and when saving happens."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.play.events import Event, SettingChosen
from cabinet.frontend.saves.autosave import Autosave
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.saves.export import Imported, export, import_export
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.migration import migrate
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.recorder import Recorder

_SAVE_EVERY: Final = 54
"""Frames: a little under a second."""
_REFRESH_EVERY: Final = 3 * _SAVE_EVERY
_DONE: Final = object()


class Saves:
    def __init__(
        self,
        files: Files,
        preferences: Preferences,
        now: Callable[[], float],
        recorder: Recorder | None,
    ) -> None:
        self.preferences = preferences
        self.dealt_mazes = DealtMazes(preferences)
        self.cache = Cache(files)
        self.library = Library(files, self.cache, now)
        self._files = files
        self._migrated = migrate(files, self.library, preferences)
        self._set_migrated_aside()
        self.autosave = Autosave(self.library, self.cache)
        self._recorder = recorder
        self._frames = 0
        self._describing: Iterator[None] = self.library.describe_in_slices()

    @property
    def has_unsaved(self) -> bool:
        """Whether something is only in memory, because storage has refused it."""
        return self._files.has_unsaved

    def hear(self, event: Event) -> None:
        """Listens to `CurrentGame`."""
        self.autosave.hear(event)
        if self._recorder is not None:
            self._recorder.hear(event)
        if isinstance(event, SettingChosen):
            self.preferences.set_setting(event.name, event.value)

    def update(self, frames: int, *, is_playing: bool) -> None:
        """Called in every update. The jobs take turns, so that no frame pays for them all."""
        self._files.update(frames)
        self._set_migrated_aside()
        for _ in range(frames):
            self._frames += 1
            turn = self._frames % _SAVE_EVERY
            if turn == 0:
                self.autosave.save()
            elif turn == _SAVE_EVERY // 2 and self._recorder is not None:
                self._recorder.save(wait=False)
            elif self._frames % _REFRESH_EVERY == 2 and not is_playing:
                self.library.refresh_some()
        if not is_playing and next(self._describing, _DONE) is _DONE:
            self._describing = self.library.describe_in_slices()

    def refresh(self) -> None:
        """Look now for what other cabinets have saved. Changes to old games show a little later."""
        self.preferences.refresh()
        self.library.refresh_some()

    def flush(self) -> None:
        """Save everything now, and wait for the disk."""
        self.autosave.save(check_file=True)
        self._files.flush()
        self._set_migrated_aside()
        if self._recorder is not None:
            self._recorder.save()

    def delete(self, games: list[GameInfo]) -> bool:
        """Delete games that the player has just been asked about. Returns whether all are gone."""
        remaining = [game for game in games if not self.library.delete(game)]
        self.autosave.ask_for_missing_initials()
        return not remaining

    def unsaved_files(self) -> list[Any]:
        """For `Files.restore`, in the process that replaces this one."""
        return self._files.queued()

    def export(self) -> str:
        self.flush()
        return export(self.library, self.preferences)

    def import_export(self, text: str, source: str) -> Imported:
        """Raises InputError, having changed nothing, if the file as a whole cannot be used."""
        self.flush()
        imported = import_export(text, source, self.library, self.preferences)
        self.flush()
        self.autosave.ask_for_missing_initials()
        return imported

    def _set_migrated_aside(self) -> None:
        while self._migrated and not self.has_unsaved:
            self._files.set_aside(*self._migrated.popitem())
