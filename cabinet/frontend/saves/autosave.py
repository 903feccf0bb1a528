"""One game's file in the library, and whether the game counts for the top ten.

A rewind alone changes nothing in the file. When new play is about to replace what was played, the
file stays as it is and the game goes on in a new one, unless all that would go is under a minute
of practice.
"""

from typing import Final

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.records import score_key
from cabinet.render.monitor import FPS

MOST_REPLACED: Final = 60 * FPS


class Autosave:
    def __init__(self, library: Library, timeline: Timeline, info: GameInfo | None = None) -> None:
        """For the game that the timeline is in. `info` describes it if it is being continued."""
        self._library = library
        self._timeline = timeline
        self.info = info or self._new_info()
        self.counts_for_high_score = self.info.counts
        self.status = Status.UNFINISHED
        self._written = info
        self._written_changes = timeline.changes
        self._furthest = len(timeline.replay)

    @property
    def start(self) -> int:
        return self.info.start

    def stop_counting(self) -> None:
        """What has been scored so far stands."""
        self._note_scores()
        self.counts_for_high_score = False

    def save(self) -> None:
        """The library's next `flush` writes it."""
        written, timeline = self._written, self._timeline
        if written is not None and written.status is Status.OVER:
            return
        self._note_scores()
        board = timeline.board
        self.info = self.info._replace(
            status=self.status,
            score=max(board.points_by_player),
            level=board.level,
            frame=min(board.frame, len(timeline.replay)),
            counts=self.counts_for_high_score,
        )
        if (self.info, timeline.changes) != (written, self._written_changes):
            info = self.info._replace(saved=self._library.now())
            self.info = self._written = self._library.save(info, timeline.replay, written)
            self._written_changes = timeline.changes

    def check_file(self) -> None:
        """If another cabinet has deleted the game, the next `save` writes it again."""
        if self.status is not Status.OVER and not self._library.is_stored(self.info.name):
            self._written = None

    def finish(self) -> None:
        """The file is final."""
        self.status = Status.OVER
        self.save()
        self._library.flush()
        self.counts_for_high_score = False

    def before_replacing(self, frame: int) -> None:
        """All that was played from this frame on is about to be dropped."""
        timeline = self._timeline
        self._furthest = max(self._furthest, len(timeline.replay))
        if self.status is Status.OVER:
            if frame >= self.info.frame:
                return
        elif self.info.counted or self._furthest - frame > MOST_REPLACED:
            self._save_as_it_was()
        else:
            return
        self.info = self._new_info()._replace(is_retry=True)
        self._written, self._furthest = None, frame
        self.counts_for_high_score, self.status = False, Status.UNFINISHED

    def _save_as_it_was(self) -> None:
        present = self._timeline
        self._timeline = present.copy()
        self._timeline.seek(len(present.replay))
        self.status = Status.PRACTICE
        self.save()
        self._library.flush()
        self._timeline = present

    def _note_scores(self) -> None:
        if not self.counts_for_high_score:
            return
        board = self._timeline.board
        levels = ([level for _, level in self.info.counted] + [board.level] * 2)[: board.players]
        levels[board.player - 1] = board.level
        counted = tuple(zip(board.points_by_player, levels, strict=True))
        self.info = self.info._replace(counted=counted)

    def _new_info(self) -> GameInfo:
        library, timeline = self._library, self._timeline
        return GameInfo(
            name=library.new_name(),
            date=library.date(),
            saved=0.0,
            status=Status.UNFINISHED,
            score=0,
            level=timeline.board.level,
            start=timeline.game_start or 0,
            frame=timeline.board.frame,
            settings=score_key(timeline.replay.settings),
            counts=False,
            counted=(),
        )
