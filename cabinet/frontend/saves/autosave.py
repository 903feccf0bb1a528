"""Listens to the game in hand, and saves it."""

from itertools import chain
from typing import Final

from cabinet.formats.saved_game import GameInfo, Score, Status
from cabinet.frontend.play import checkpoints
from cabinet.frontend.play.attempt import Attempt, Ending
from cabinet.frontend.play.events import Began, Ended, Event
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.game_file import LoadedGame, checkpoints_name
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.top_ten import Entry, is_settled, top_ten_key
from cabinet.render.monitor import FPS

_SHORTEST_GAME: Final = FPS
"""A game is not saved in its first second, when nobody has had the chance to steer."""
_FEWEST_CHECKPOINTS: Final = 2
"""A shorter game is quick to play through."""
_STATUS: Final = {
    Ending.GAME_OVER: Status.OVER,
    Ending.LEFT: Status.LEFT,
    Ending.REWOUND: Status.STOPPED,
}


class Autosave:
    def __init__(self, library: Library, cache: Cache) -> None:
        self.game: GameInfo | None = None
        """The game in hand, or else the one before, as it was last saved."""
        self._library = library
        self._cache = cache
        self._attempt: Attempt | None = None
        self._saved_state: object = None
        self._saved_checkpoints = 0
        self._resuming: tuple[Attempt, GameInfo] | None = None
        self._to_sign: list[Entry] = []
        self.ask_for_missing_initials()

    def hear(self, event: Event) -> None:
        match event:
            case Began(attempt):
                self._begin(attempt)
            case Ended(attempt) if attempt is self._attempt:
                self.save(check_file=True)
                self._attempt = None

    def timeline_of(self, game: LoadedGame) -> Timeline:
        """A timeline for a saved game, with its checkpoints if they are cached and still fit."""
        return checkpoints.timeline_of(game.replay, self._cache.read(checkpoints_name(game.info)))

    def attempt_at(self, game: LoadedGame, timeline: Timeline) -> Attempt:
        """What to give `CurrentGame.resume`, so that play goes on in this saved game.

        A replay from elsewhere, or one whose input has been changed, goes on as a retry.
        """
        info = game.info
        attempt = Attempt(timeline, timeline.game_start or 0)
        if game.damage or not info.date:
            self.leave(info)
            attempt.retry_frame = timeline.board.frame
            info = self._new_game(attempt)._replace(retry_of=info.retry_of or info.id)
        else:
            attempt.counts, attempt.is_autopilot = info.counts, info.autopilot
            attempt.scores = tuple((score.points, score.level) for score in info.scores)
            attempt.retry_frame = info.retry_frame if info.retry_of else None
        self._resuming = attempt, info
        return attempt

    def leave(self, game: GameInfo) -> None:
        """Leave a saved game for good, so that its score enters the top ten."""
        self._library.leave(game)
        if not is_settled(game):
            self._ask_to_sign(game)

    def ask_for_missing_initials(self) -> None:
        """For scores that a kill, an import or a delete has brought into a top ten."""
        entries = chain.from_iterable(self._library.top_tens().values())
        self._to_sign += [entry for entry in entries if entry.score.initials is None]

    def take_entries_to_sign(self) -> list[Entry]:
        """The top-ten scores whose players have not been asked for their initials yet."""
        waiting, self._to_sign = self._to_sign, []
        entries = {}
        for before in waiting:
            game = self._library.find(before.game)
            if game is not None and before.player <= len(game.scores):
                entry = Entry(game, before.player)
                is_answered_elsewhere = entry.score.initials not in (before.score.initials, "")
                if self._library.place(entry) and not is_answered_elsewhere:
                    entries[entry.key] = entry
        return list(entries.values())

    def save(self, *, check_file: bool = False) -> None:
        """Save the game if it has changed, or with `check_file` if its file has."""
        attempt, before = self._attempt, self.game
        if attempt is None or before is None:
            return
        timeline, board = attempt.timeline, attempt.timeline.board
        is_new = not (before.file or before.retry_of)
        if is_new and len(timeline.replay) - attempt.start < _SHORTEST_GAME and not board.points:
            return
        unended = Status.STOPPED if attempt.is_autopilot else Status.UNFINISHED
        info = before._replace(
            status=unended if attempt.ending is None else _STATUS[attempt.ending],
            score=max(board.points_by_player),
            level=board.level,
            frame=min(board.frame, len(timeline.replay)),
            frames=len(timeline.replay),
            counts=attempt.counts,
            scores=tuple(Score(*each) for each in attempt.counted_scores()),
            autopilot=attempt.is_autopilot,
        )
        state = timeline.changes, info.status, info.frame, info.counts
        if state == self._saved_state and (not check_file or self._library.is_stored(before)):
            return
        self.game, self._saved_state = self._library.save(info, timeline.replay), state
        if is_settled(info) and (is_new or not is_settled(before)):
            self._ask_to_sign(self.game)
        self._save_checkpoints(attempt, info)

    def _ask_to_sign(self, game: GameInfo) -> None:
        self._to_sign += [Entry(game, player) for player in range(1, len(game.scores) + 1)]

    def _begin(self, attempt: Attempt) -> None:
        resuming, self._resuming, before = self._resuming, None, self.game
        if resuming is not None and resuming[0] is attempt:
            self.game = resuming[1]
        else:
            self.game = self._new_game(attempt)
            if attempt.retry_frame is not None and before is not None:
                self.game = self.game._replace(retry_of=before.retry_of or before.id)
        self._attempt, self._saved_state, self._saved_checkpoints = attempt, None, 0
        self.save()

    def _new_game(self, attempt: Attempt) -> GameInfo:
        info = self._library.new_game(top_ten_key(attempt.timeline.replay.settings))
        return info._replace(start=attempt.start, retry_frame=attempt.retry_frame or 0)

    def _save_checkpoints(self, attempt: Attempt, info: GameInfo) -> None:
        count = len(attempt.timeline.checkpoints)
        if count < _FEWEST_CHECKPOINTS:
            return
        if attempt.ending in (Ending.GAME_OVER, Ending.REWOUND):
            self._cache.delete(checkpoints_name(info))
        elif count != self._saved_checkpoints:
            self._cache.write(checkpoints_name(info), checkpoints.write(attempt.timeline))
        self._saved_checkpoints = count
