"""Everything that is saved, and when saving happens."""

from collections.abc import Callable, Iterator
from typing import Final

from cabinet.formats.saved_game import GameInfo, Score, Status
from cabinet.frontend.saves.autosave import Autosave
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.saves.export import Imported, export, import_export
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.game_file import LoadedGame, checkpoints_name
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.migration import migrate
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.recorder import Recorder
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.timeline import Timeline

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
        self._in_play: list[Autosave] = []
        self._has_played = False
        self._recorder = recorder
        self._frames = 0
        self._describing: Iterator[None] = self.library.describe_in_slices()

    @property
    def has_unsaved(self) -> bool:
        """Whether something is only in memory, because storage has refused it."""
        return self._files.has_unsaved

    @property
    def is_recording(self) -> bool:
        return self._recorder is not None

    def record(self, timeline: Timeline) -> None:
        """With `--record`, keep this board's replay from now on."""
        if self._recorder is not None:
            self._recorder.follow(timeline)

    def timeline_of(self, game: LoadedGame) -> Timeline:
        """A timeline for a saved game, with its checkpoints if they are cached and still fit."""
        return Timeline(game.replay, self.cache.read(checkpoints_name(game.info)))

    def start_game(self, timeline: Timeline, names: tuple[str, ...]) -> Autosave:
        """Save the game that has just begun on this timeline, until it is closed."""
        board, speed = timeline.board, self.preferences.options.game_speed
        scores = tuple(Score(0, board.level, name) for name in names[: board.players])
        info = self.library.new_game(top_ten_key(board.settings, speed))
        info = info._replace(start=board.frame, counts=True, scores=scores, speed=speed)
        return self.continue_game(timeline, info)

    def continue_game(self, timeline: Timeline, info: GameInfo) -> Autosave:
        self._has_played = True
        self.record(timeline)
        return self._keep_saving(timeline, info._replace(status=Status.UNFINISHED))

    def start_practice(self, timeline: Timeline, origin: GameInfo | None) -> Autosave:
        """`--record` keeps practice too, until a game has been played."""
        if not self._has_played:
            self.record(timeline)
        return self._keep_saving(
            timeline, self._practice(timeline, origin)._replace(autopilot=True)
        )

    def save_mark(self, timeline: Timeline, origin: GameInfo | None) -> None:
        """A mark is practice in a file of its own, so nothing that is played later changes it."""
        info = self._practice(timeline, origin)
        Autosave(self.library, self.cache, timeline, info).save(Status.MARK)

    def save(self, *, check_file: bool = False) -> None:
        for each in self._in_play:
            each.save(check_file=check_file)

    def close(self, autosave: Autosave, status: Status) -> None:
        """Save a game or practice for the last time."""
        self._in_play.remove(autosave)
        autosave.save(status, check_file=True)

    def update(self, frames: int, *, is_playing: bool) -> None:
        """Called in every update. The jobs take turns, so that no frame pays for them all."""
        self._files.update(frames)
        self._set_migrated_aside()
        for _ in range(frames):
            self._frames += 1
            turn = self._frames % _SAVE_EVERY
            if turn == 0:
                self.save()
            elif turn == _SAVE_EVERY // 2 and self._recorder is not None:
                self._recorder.save(wait=False)
            elif self._frames % _REFRESH_EVERY == 2 and not is_playing:
                self.library.refresh_some()
        if not is_playing and next(self._describing, _DONE) is _DONE:
            self._describing = self.library.describe_in_slices()

    def refresh(self) -> None:
        """Look now for what other cabinets have saved. Changes to old games show a little later."""
        self.save(check_file=True)
        self.preferences.refresh()
        self.library.refresh_some()

    def flush(self) -> bool:
        """Save everything now, and wait for the disk. Returns whether nothing would be lost."""
        self.save(check_file=True)
        is_safe = self._files.flush()
        self._set_migrated_aside()
        if self._recorder is not None:
            self._recorder.save()
        return is_safe

    def delete(self, games: list[GameInfo]) -> bool:
        """Delete games that the player has just been asked about. Returns whether all are gone."""
        remaining = [game for game in games if not self.library.delete(game)]
        return not remaining

    def export(self) -> str:
        self.flush()
        return export(self.library, self.preferences)

    def import_export(self, text: str, source: str) -> Imported:
        """Raises InputError, having changed nothing, if the file as a whole cannot be used."""
        self.flush()
        imported = import_export(text, source, self.library, self.preferences)
        self.flush()
        return imported

    def _practice(self, timeline: Timeline, origin: GameInfo | None) -> GameInfo:
        return self.library.new_game(top_ten_key(timeline.replay.settings))._replace(
            status=Status.STOPPED,
            start=timeline.game_start or 0,
            retry_of="" if origin is None else origin.retry_of or origin.id,
            retry_frame=timeline.board.frame,
        )

    def _keep_saving(self, timeline: Timeline, info: GameInfo) -> Autosave:
        self._in_play.append(Autosave(self.library, self.cache, timeline, info))
        return self._in_play[-1]

    def _set_migrated_aside(self) -> None:
        while self._migrated and not self.has_unsaved:
            self._files.set_aside(*self._migrated.popitem())
