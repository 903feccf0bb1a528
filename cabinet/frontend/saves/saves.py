"""Everything that is saved, and when saving happens."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final

from cabinet.formats.saved_game import GameInfo, Score, Status
from cabinet.frontend.saves.files import CACHE, Files, from_json
from cabinet.frontend.saves.games import LoadedGame
from cabinet.frontend.saves.library import Library, checkpoints_name
from cabinet.frontend.saves.preferences import GeneratedMazes, JsonFolder, Preferences
from cabinet.frontend.saves.top_ten import Entry, top_ten_key
from cabinet.render.monitor import FPS
from cabinet.timeline import CHECKPOINT_EVERY, Timeline

if TYPE_CHECKING:
    from cabinet.frontend.saves.recorder import Recorder

_SAVE_EVERY: Final = 54
"""Frames: a little under a second."""
_REFRESH_EVERY: Final = 3 * _SAVE_EVERY
_SHORTEST_GAME: Final = FPS
"""A game is not saved in its first second, when nobody has had the chance to steer."""
_FEWEST_CHECKPOINTS: Final = 2
"""A shorter game is quick to play through."""
_DONE: Final = object()


class Autosave:
    """Keeps the file of one game, or of one run of practice, up to date while it is played."""

    def __init__(self, library: Library, files: Files, timeline: Timeline, info: GameInfo) -> None:
        self.timeline = timeline
        self.info = info
        """The description as it was last saved."""
        self._library = library
        self._files = files
        self._saved_state: object = None
        self._saved_checkpoints = 0

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in Entry.all_of(self.info)]

    def entries(self) -> list[Entry]:
        """Each player's score, under the name that it has now."""
        return Entry.all_of(self._library.latest(self.info))

    def played_further(self) -> GameInfo | None:
        """The saved game, if another cabinet or an import has carried this one on since."""
        found = self._library.find(self.info)
        if found is None or found.checksum == self.info.checksum:
            return None
        stored = self._library.load(found)
        return found if stored is not None and stored.goes_beyond(self.timeline.replay) else None

    def follow(self, timeline: Timeline, *, is_piloted: bool) -> None:
        """Practice goes on in this timeline. It is the autopilot's until a person plays a frame."""
        self.timeline = timeline
        if self.info.autopilot and not is_piloted:
            self.info = self.info._replace(autopilot=False)

    def save(self, status: Status | None = None, *, check_file: bool = False) -> None:
        """Save it if it has changed, or with `check_file` if its file has."""
        before, timeline, board = self.info, self.timeline, self.timeline.board
        is_unplayed = len(timeline.replay) - before.start < _SHORTEST_GAME and not board.points
        if is_unplayed and not before.file and status is not Status.MARK:
            return
        info = before._replace(
            status=status or before.status,
            score=max(board.points_by_player),
            level=board.level,
            frame=min(board.frame, len(timeline.replay)),
            frames=len(timeline.replay),
            scores=self._scores(),
        )
        state = timeline, timeline.changes, info.status
        if state == self._saved_state and (not check_file or self._library.is_stored(before)):
            return
        self.info, self._saved_state = self._library.save(info, timeline.replay), state
        count = timeline.explored // CHECKPOINT_EVERY
        if count >= _FEWEST_CHECKPOINTS and count != self._saved_checkpoints:
            self._files.write(CACHE + checkpoints_name(info), timeline.checkpoints())
            self._saved_checkpoints = count

    def _scores(self) -> tuple[Score, ...]:
        """Practice has none. Only the player whose turn it is can have reached another level."""
        board = self.timeline.board
        scores = zip(self.info.scores, board.points_by_player, strict=False)
        return tuple(
            Score(points, board.level if player == board.player else old.level, old.initials)
            for player, (old, points) in enumerate(scores, 1)
        )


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

    def read_cache(self, name: str) -> Any:
        """The JSON value that `write_cache` was given, or None."""
        return from_json(self._files.cached(name))

    def write_cache(self, name: str, value: object) -> None:
        self._files.write(CACHE + name, json.dumps(value))

    def timeline_of(self, game: LoadedGame) -> Timeline:
        """A timeline for a saved game, with its checkpoints if they are cached and still fit."""
        return Timeline(game.replay.copy(), self._files.cached(checkpoints_name(game.info)))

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
        Autosave(self.library, self._files, timeline, self._practice(timeline)).save(Status.MARK)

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
        self._in_play.append(Autosave(self.library, self._files, timeline, info))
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
