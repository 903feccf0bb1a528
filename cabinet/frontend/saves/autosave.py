"""Keeps the file of one game, or of one run of practice, up to date while it is played."""

from typing import Final

from cabinet.formats.saved_game import GameInfo, Score, Status
from cabinet.frontend.saves.files import Cache
from cabinet.frontend.saves.library import Library, checkpoints_name
from cabinet.frontend.saves.top_ten import Entry
from cabinet.render.monitor import FPS
from cabinet.timeline import CHECKPOINT_EVERY, Timeline

_SHORTEST_GAME: Final = FPS
"""A game is not saved in its first second, when nobody has had the chance to steer."""
_FEWEST_CHECKPOINTS: Final = 2
"""A shorter game is quick to play through."""


class Autosave:
    def __init__(self, library: Library, cache: Cache, timeline: Timeline, info: GameInfo) -> None:
        self.timeline = timeline
        self.info = info
        """The description as it was last saved."""
        self._library = library
        self._cache = cache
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
            self._cache.write(checkpoints_name(info), timeline.checkpoints())
            self._saved_checkpoints = count

    def _scores(self) -> tuple[Score, ...]:
        """Practice has none. Only the player whose turn it is can have reached another level."""
        board = self.timeline.board
        scores = zip(self.info.scores, board.points_by_player, strict=False)
        return tuple(
            Score(points, board.level if player == board.player else old.level, old.initials)
            for player, (old, points) in enumerate(scores, 1)
        )
