"""The last seconds of a life, kept so that any frame of them is quick to reach."""

from collections.abc import Iterable
from typing import Final

from cabinet.board import Board, GhostView, PacManView
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode
from cabinet.replay import MAX_FRAMES, Replay
from cabinet.timeline import Catch, Timeline
from cabinet.work import Work

SAFE_AFTER: Final = 120
"""A way out keeps Pac-Man alive for this many frames after the death."""

_LONGEST: Final = 600
_COPY_EVERY: Final = 16


class History:
    """A frame here is a `board.frame`, from `first` to `last`, at which Pac-Man is caught."""

    def __init__(self, replay: Replay, start: Board, catch: Catch) -> None:
        """It keeps the replay, which must not change from then on. Use `load` to make one."""
        self.first, self.last = start.frame, catch.frame
        self.deadline = self.last + SAFE_AFTER
        self.graph = graph_of(start)
        self._inputs = bytes(replay.frames(self.first, self.last))
        self._replay = replay
        self._copies: list[Board] = []
        self._views: list[tuple[PacManView, GhostView]] = []

    @classmethod
    def load(cls, timeline: Timeline, catch: Catch) -> Work["History"]:
        lives = (each.frame for each in reversed(timeline.milestones) if each.kind == "life")
        first = max(next(frame for frame in lives if frame < catch.frame), catch.frame - _LONGEST)
        yield from timeline.go_to(first)
        board = timeline.board.copy()
        history = cls(timeline.replay, board, catch)
        for count in range(history.last - first + 1):
            if count % _COPY_EVERY == 0:
                history._copies.append(board.copy())
                yield None
            history._views.append((board.pacman, board.ghost(catch.ghost)))
            board.step(history.switches(board.frame))
        return history

    def back(self, count: int) -> range:
        """The last `count` frames, latest first, or as many as there are."""
        return range(self.last, max(self.last - count, self.first - 1), -1)

    def pacman(self, frame: int) -> PacManView:
        return self._views[frame - self.first][0]

    def catcher(self, frame: int) -> GhostView:
        """The ghost that catches Pac-Man in the end."""
        return self._views[frame - self.first][1]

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
