"""The off-line search for the highest score: a whole game, solved a life at a time."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Final

from cabinet.board import Board, Phase, Settings, Switch, most_points
from cabinet.game import Game
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import cleared
from cabinet.pilot import TRIES, Pilot
from cabinet.pilot.solver.attempt import Attempt, make_attempt, replayed
from cabinet.processes import ordered_map
from cabinet.replay import Replay

LAST_LEVEL: Final = 256
_PILOTS_LIFE_FRAMES: Final = 36_000
_GAME_OVER_FRAMES: Final = 90
_FOREIGN: Final = "this replay was not left by the solver"


@dataclass(frozen=True)
class LifeResult:
    """One life on one level, as it was played."""

    level: int
    points: int
    ceiling: int
    """The most that it could have scored."""
    cleared: bool


def ceiling(board: Board) -> int:
    return most_points(board, graph_of(board).tiles, one_life=True)


def _begins_life(board: Board) -> bool:
    return board.phase is Phase.PLAY and board.life_began == board.frame - 1


def _opening_of(saved: Replay) -> Game:
    """A replay's game, up to its first frame of play."""
    game = Game(saved.settings)
    for switches in saved:
        game.step(switches)
        if game.board.in_game and _begins_life(game.board):
            if game.board.players == 1:
                return game
            break
    raise ValueError(_FOREIGN)


class Solver:
    """A game that is played for the highest score. `replay` is always the game so far.

    It starts from settings, or from a replay that a solver left. Any other is a ValueError.
    """

    def __init__(self, start: Settings | Replay) -> None:
        game = Game.start(start) if isinstance(start, Settings) else _opening_of(start)
        self.board, self.replay = game.board, game.replay
        self.results: list[LifeResult] = []
        self._patterns: list[bytes] = []
        self._stuck = False
        if isinstance(start, Replay):
            self._catch_up(start)

    @property
    def levels_cleared(self) -> int:
        return sum(life.cleared for life in self.results)

    @property
    def finished(self) -> bool:
        """Whether the game is over, or past its last level, or can get no further."""
        past_the_end = self.replay.settings.level + self.levels_cleared > LAST_LEVEL
        return self._stuck or past_the_end or self.board.phase is Phase.GAME_OVER

    def has_more(self, levels: int) -> bool:
        """Whether there is anything left to play, on the way to `levels` cleared levels."""
        return not self.finished and self.levels_cleared < levels

    def solve(self, levels: int, *, jobs: int = 1, tries: int = TRIES) -> Iterator[LifeResult]:
        """Play on until `levels` levels are cleared in all, yielding each life as it is played.

        A life takes the first perfect attempt, or else the best of `tries`.
        """
        while self.has_more(levels):
            yield self._play(iter(self._best_attempt(min(jobs, tries), tries).inputs))

    def play(self, pilot: Pilot, levels: int) -> Iterator[LifeResult]:
        """As `solve`, with a pilot in place of the search. A life of ten minutes ends the game."""
        while self.has_more(levels):
            yield self._play(pilot(self.board) for _ in range(_PILOTS_LIFE_FRAMES))

    def _best_attempt(self, jobs: int, tries: int) -> Attempt:
        most = ceiling(self.board)
        # The fruit's timer runs on the clock's seconds, so a pattern may fail on another start.
        for pattern in reversed(self._patterns):
            again = replayed(self.board, pattern)
            if again.clears and again.points >= most:
                return again
        best = Attempt(clears=False, points=-1, inputs=b"")
        # Attempts are taken in the order of their numbers, so the game is the same for any `jobs`.
        with closing(
            ordered_map(partial(make_attempt, self.board), range(tries), jobs)
        ) as attempts:
            for attempt in attempts:
                best = max(best, attempt, key=lambda each: (each.clears, each.points))
                if best.points >= most:
                    break
        return best

    def _step(self, switches: int) -> None:
        self.replay.append(switches)
        self.board.step(switches)

    def _play(self, inputs: Iterator[int]) -> LifeResult:
        """Take inputs until the life or the level ends, then wait for the next to begin."""
        board = self.board
        level, before, most, began = board.level, board.points, ceiling(board), board.frame
        for switches in inputs:
            self._step(switches)
            if board.dying or cleared(board):
                break
        else:
            self._stuck = True
        points = board.points - before
        life = LifeResult(level, points, most, cleared(board))
        self.results.append(life)
        pattern = bytes(self.replay.frames(began))
        if life.cleared and points >= most and pattern not in self._patterns:
            self._patterns.append(pattern)
        if not self._stuck:
            self._step(Switch.NONE)
            while not _begins_life(board) and board.phase is not Phase.GAME_OVER:
                self._step(Switch.NONE)
            for _ in range(_GAME_OVER_FRAMES if board.phase is Phase.GAME_OVER else 0):
                self._step(Switch.NONE)
        return life

    def _catch_up(self, saved: Replay) -> None:
        while len(self.replay) < len(saved) and not self.finished:
            self._play(saved.frames(len(self.replay)))
        # Only with no ghosts can a life of the solver's go unfinished.
        if self.replay != saved or (self._stuck and self.board.ghosts):
            raise ValueError(_FOREIGN)
