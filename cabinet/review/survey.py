"""One pass through a replay, which finds its deaths and counts its levels."""

from collections import deque
from typing import Final, NamedTuple

from cabinet.board import Board, Phase
from cabinet.replay import Replay
from cabinet.review.levels import Level, LevelCounter
from cabinet.work import Work

_SLICE: Final = 60
"""Frames between two yields, and between two copies of the board."""
_COPIES: Final = 11
"""So a death's `start` is ten seconds before it, in a life that lasted as long."""


class Catch(NamedTuple):
    """A death, as the survey finds it."""

    game: int
    frame: int
    ghost: str
    start: Board
    """An earlier board of the same life, from which the death can be played again."""


class Survey:
    """Attract mode is no one's game, so the demo's deaths and levels are left out."""

    def __init__(self, replay: Replay, start: int = 0) -> None:
        """It leaves out what comes before the frame `start`."""
        self.catches: list[Catch] = []
        self.levels: list[Level] = []
        self.scores: list[tuple[int, ...]] = []
        """For each game, each player's points."""
        self._replay = replay
        self._start = start
        self._board = Board(replay.settings)
        self._counters: dict[int, LevelCounter] = {}
        """By player, for the level that each is on."""
        self._copies: deque[Board] = deque(maxlen=_COPIES)
        self._is_new_game = True

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self._board.frame / max(len(self._replay), 1)

    def run(self) -> Work[None]:
        board = self._board
        counter = self._outside_play()
        while board.frame < len(self._replay):
            yield
            if counter is not None:
                self._copies.append(board.copy())
            for switches in self._replay.frames(board.frame, board.frame + _SLICE):
                board.step(switches)
                if counter is None:
                    counter = self._outside_play()
                    continue
                counter.level.frames += 1
                if board.points != counter.points:
                    counter.count(board)
                    self.scores[-1] = board.points_by_player
                if not board.steerable:
                    self._end_life(counter.level)
                    counter = None

    def _outside_play(self) -> LevelCounter | None:
        """Watch for the next life. Returns its level's counter once it has begun."""
        board = self._board
        if not board.in_game:
            self._is_new_game = True
        elif board.phase is Phase.CLEARED:
            self._counters.pop(board.player, None)
        if not board.steerable or board.frame < self._start:
            return None
        if self._is_new_game:
            self._is_new_game = False
            self._counters.clear()
            self.scores.append(board.points_by_player)
        if board.player in self._counters:
            self._counters[board.player].begin_life(board)
        else:
            self._counters[board.player] = LevelCounter(len(self.scores), board)
            self.levels.append(self._counters[board.player].level)
        self._copies.clear()
        self._copies.append(board.copy())
        return self._counters[board.player]

    def _end_life(self, level: Level) -> None:
        """A ghost that arrives in the same frame as the last dot goes takes no life."""
        board = self._board
        if not board.dots_left:
            level.cleared = True
        elif (ghost := board.caught_by) is not None:
            level.deaths += 1
            self.catches.append(Catch(level.game, board.frame, ghost.name, self._copies[0]))
