"""The last seconds of a life, played again and kept so that any frame of them is quick to reach."""

from collections.abc import Iterable
from typing import Final

from cabinet.board import Board, GhostView, PacManView
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode
from cabinet.replay import MAX_FRAMES, Replay
from cabinet.review.survey import Catch
from cabinet.work import Work

SAFE_AFTER: Final = 120
"""Pac-Man has got away if still alive this many frames after the death."""

_COPY_EVERY: Final = 32

Point = tuple[int, int]
"""A pixel of the screen."""


def has_got_away(board: Board, deadline: int) -> bool:
    """Whether Pac-Man has cleared the level, or was alive at the deadline.

    Ask no later than the frame in which Pac-Man is caught.
    """
    if board.dying:
        return board.frame > deadline
    return board.frame >= deadline or not board.dots_left


class History:
    """A frame here is a `board.frame`, from `first` to `last`, at which Pac-Man is caught."""

    def __init__(self, replay: Replay, catch: Catch) -> None:
        self.first, self.last = catch.start.frame, catch.frame
        self.deadline = self.last + SAFE_AFTER
        self.graph = graph_of(catch.start)
        self._inputs = bytes(replay.frames(self.first, self.last))
        self._replay = replay
        self._copies: list[Board] = []
        self._pacman: list[PacManView] = []
        self._catcher: list[GhostView] = []

    @classmethod
    def load(cls, replay: Replay, catch: Catch) -> Work["History"]:
        history, board = cls(replay, catch), catch.start.copy()
        for count in range(history.last - history.first + 1):
            if count % _COPY_EVERY == 0:
                history._copies.append(board.copy())
                yield
            history._pacman.append(board.pacman)
            history._catcher.append(board.ghost(catch.ghost))
            board.step(history.switches(board.frame))
        return history

    def back(self, count: int) -> range:
        """The last `count` frames, latest first, or as many as there are."""
        return range(self.last, max(self.last - count, self.first - 1), -1)

    def pacman(self, frame: int) -> PacManView:
        return self._pacman[frame - self.first]

    def catcher(self, frame: int) -> GhostView:
        """The ghost that catches Pac-Man in the end."""
        return self._catcher[frame - self.first]

    def board(self, frame: int) -> Board:
        """A new copy."""
        board = self._copies[(frame - self.first) // _COPY_EVERY].copy()
        while board.frame < frame:
            board.step(self.switches(board.frame))
        return board

    def node(self, frame: int) -> SearchNode:
        return SearchNode(self.board(frame), self.graph)

    def switches(self, frame: int) -> int:
        """What the player held in the step from that frame. After the death, what was held last."""
        return self._inputs[min(frame, self.last - 1) - self.first]

    def branch(self, frame: int, inputs: bytes) -> Replay:
        """A new replay: the game's up to a frame, and then other inputs."""
        branch = self._replay.copy()
        branch.truncate(frame)
        for switches in inputs[: MAX_FRAMES - frame]:
            branch.append(switches)
        return branch

    def up_to_deadline(self, frame: int, inputs: Iterable[int]) -> bytes:
        """Inputs from a frame on, cut at the deadline, or padded to it after a cleared level."""
        return bytes(inputs)[: self.deadline - frame].ljust(self.deadline - frame, b"\0")
