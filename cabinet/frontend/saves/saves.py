"""Everything that is saved, and when saving happens."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final

from cabinet.formats.saved_game import GameInfo, Score, Status
from cabinet.frontend.saves.autosave import Autosave
from cabinet.frontend.saves.files import Cache, Files
from cabinet.frontend.saves.games import LoadedGame
from cabinet.frontend.saves.generated_mazes import GeneratedMazes
from cabinet.frontend.saves.library import Library, checkpoints_name
from cabinet.frontend.saves.preferences import JsonFolder, Preferences
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.timeline import Timeline

if TYPE_CHECKING:
    from cabinet.frontend.saves.recorder import Recorder

_SAVE_EVERY: Final = 54
"""Frames: a little under a second."""
_REFRESH_EVERY: Final = 3 * _SAVE_EVERY
_DONE: Final = object()


class Saves:
    def __init__(
        self,
        files: Files,
        now: Callable[[], float],
        overrides: Mapping[str, Any] = {},
        recorder: "Recorder | None" = None,
    ) -> None:
        """`overrides` are the options that a flag or a link sets for this run only."""
        has_old_files = any(map(files.head, ("cabinet.json", "last-game.replay")))
        self.preferences = Preferences(files, overrides)
        self.generated_mazes = GeneratedMazes(self.preferences)
        self.results = JsonFolder(files, "results")
        """Each is stored once, under a name of its own, so that any two sets merge by union."""
        self.cache = Cache(files)
        self.library = Library(files, now)
        self._files = files
        self._recorder = recorder
        self._in_play: list[Autosave] = []
        self._has_played = False
        self._frames = 0
        self._describing: Iterator[object] = self.library.describe_replays()
        self._migrated: dict[str, str] = {}
        self._migrate(has_old_files)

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
        return Timeline(game.replay.copy(), self.cache.read(checkpoints_name(game.info)))

    def start_game(self, timeline: Timeline, names: tuple[str, ...]) -> Autosave:
        """Save the game that has just begun on this timeline, until it is closed."""
        board, speed = timeline.board, self.preferences.options.game_speed
        scores = tuple(Score(0, board.level, name) for name in names[: board.players])
        info = self.library.new_game(top_ten_key(board.settings, speed))
        info = info._replace(start=board.frame, counts=True, scores=scores, speed=speed)
        return self.continue_game(timeline, info)

    def continue_game(self, timeline: Timeline, info: GameInfo) -> Autosave:
        """A game that an earlier release left without names takes the remembered ones."""
        self._has_played = True
        self.record(timeline)
        named = zip(info.scores, self.preferences.names, strict=False)
        scores = tuple(score._replace(initials=score.initials or name) for score, name in named)
        return self._keep_saving(timeline, info._replace(status=Status.UNFINISHED, scores=scores))

    def start_practice(self, timeline: Timeline) -> Autosave:
        """`--record` keeps practice too, until a game has been played."""
        if not self._has_played:
            self.record(timeline)
        return self._keep_saving(timeline, self._practice(timeline)._replace(autopilot=True))

    def save_mark(self, timeline: Timeline) -> None:
        """A mark is practice in a file of its own, so nothing that is played later changes it."""
        Autosave(self.library, self.cache, timeline, self._practice(timeline)).save(Status.MARK)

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
                self._refresh_games()
        if not is_playing:
            next(self._describing, None)

    def refresh(self) -> None:
        """Look now for what other cabinets have saved. Changes to old games show a little later."""
        self.save(check_file=True)
        self.preferences.refresh()
        self._refresh_games()

    def flush(self) -> bool:
        """Save everything now, and wait for the disk. Returns False if quitting would lose some."""
        self.save(check_file=True)
        is_safe = self._files.flush()
        self._set_migrated_aside()
        if self._recorder is not None:
            self._recorder.save()
        return is_safe

    def _practice(self, timeline: Timeline) -> GameInfo:
        info = self.library.new_game(top_ten_key(timeline.replay.settings))
        start, frame = timeline.game_start or 0, timeline.board.frame
        return info._replace(status=Status.STOPPED, start=start, practice_start=frame)

    def _keep_saving(self, timeline: Timeline, info: GameInfo) -> Autosave:
        self._in_play.append(Autosave(self.library, self.cache, timeline, info))
        return self._in_play[-1]

    def _refresh_games(self) -> None:
        self.library.refresh_some()
        self._migrate()
        if next(self._describing, _DONE) is _DONE:
            self._describing = self.library.describe_replays()

    def _migrate(self, has_old_files: bool = False) -> None:
        if has_old_files or not all(game.id for game in self.library.games()):
            from cabinet.frontend.saves.migration import migrate

            self._migrated |= migrate(self._files, self.library, self.preferences)
            self._set_migrated_aside()

    def _set_migrated_aside(self) -> None:
        while self._migrated and not self.has_unsaved:
            self._files.set_aside(*self._migrated.popitem())
