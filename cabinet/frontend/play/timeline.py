"""A game that can be taken to any frame: its inputs, and a copy of the board every so often."""

import pickle
import zlib
from bisect import bisect_right
from typing import Final, NamedTuple

from cabinet.board import Board, Phase, Switch
from cabinet.replay import MAX_FRAMES, Replay

CHECKPOINT_EVERY: Final = 7200
"""Frames between the copies that can be stored for a later run."""
_SPARSE: Final = 360
"""Frames between the copies that are kept for this run."""
_DENSE: Final = 12
"""Frames between the copies that a rewind leaves near the present, to make the next one quick."""


def is_running(board: Board) -> bool:
    """Whether someone has started a game, and GAME OVER has not come."""
    return board.in_game and board.phase is not Phase.GAME_OVER


class LevelStart(NamedTuple):
    frame: int
    level: int
    begins_game: bool


class Checkpoint(NamedTuple):
    board: bytes
    inputs: int
    """What `input_checksum` gives for its frame."""


def input_checksum(replay: Replay, frame: int) -> int:
    """A checksum of the input between the checkpoint at `frame` and the one before."""
    return zlib.crc32(bytes(replay.frames(frame - CHECKPOINT_EVERY, frame)))


class Timeline:
    """`board` is the present. The replay may go on past it, until new input replaces that part."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.board = Board(replay.settings)
        self.level_starts: list[LevelStart] = []
        """In order, as far as `explored`. With two players, each change of level is one."""
        self.explored = 0
        """The furthest frame that has been run. Any before it is quick to reach."""
        self.changes = 0
        """Goes up whenever the replay changes."""
        self.checkpoints: list[Checkpoint] = []
        """The board after each `CHECKPOINT_EVERY` frames, as far as `explored`."""
        self._sparse = {0: pickle.dumps(self.board)}
        """By frame. Pickled, since the garbage collector is slow to visit hours of boards."""
        self._dense: dict[int, Board] = {}
        if self.board.in_game:  # A staged board.
            self.level_starts.append(LevelStart(0, self.board.level, True))

    @property
    def has_future(self) -> bool:
        return self.board.frame < len(self.replay)

    @property
    def overflowed(self) -> bool:
        """Whether the board has run past what a replay can hold. It goes on unrecorded."""
        return self.board.frame > MAX_FRAMES

    @property
    def game_start(self) -> int | None:
        """Where the present game, or else the one before, began."""
        starts = reversed(self.level_starts_until(self.board.frame))
        return next((start.frame for start in starts if start.begins_game), None)

    def level_starts_until(self, frame: int) -> list[LevelStart]:
        return self.level_starts[: bisect_right(self.level_starts, frame, key=lambda s: s.frame)]

    def restore(self, checkpoints: list[Checkpoint], level_starts: list[LevelStart]) -> None:
        """Take what an earlier run found out about the start of this replay."""
        self.checkpoints, self.level_starts = checkpoints, level_starts
        self.explored = len(checkpoints) * CHECKPOINT_EVERY

    def step(self, switches: Switch) -> None:
        """Play one new frame, dropping whatever came after the present."""
        self.drop_future()
        if self.board.frame < MAX_FRAMES:
            self.replay.append(switches)
        self.changes += 1
        self._explore(switches)

    def drop_future(self) -> None:
        if self.has_future:
            self.explored = frame = self.board.frame
            self.replay.truncate(frame)
            self.level_starts = self.level_starts_until(frame)
            del self.checkpoints[frame // CHECKPOINT_EVERY :]
            self._sparse = {at: data for at, data in self._sparse.items() if at <= frame}
            self._dense = {at: board for at, board in self._dense.items() if at <= frame}

    def seek(self, frame: int) -> None:
        """Go to where `board.frame` is `frame`, or as near as the replay reaches."""
        if self.overflowed:
            return
        frame = max(0, min(frame, len(self.replay)))
        backwards = frame < self.board.frame
        self._jump_towards(min(frame, self.explored))
        if backwards:
            self._dense = {
                at: board for at, board in self._dense.items() if abs(at - frame) <= _SPARSE
            }
        board = self.board
        for switches in self.replay.frames(board.frame, min(frame, self.explored)):
            board.step(switches)
            if board.frame % _DENSE == 0:
                if backwards and frame - board.frame <= _SPARSE:
                    self._dense[board.frame] = board.copy()
                if board.frame % _SPARSE == 0 and board.frame not in self._sparse:
                    self._sparse[board.frame] = pickle.dumps(board)
        for switches in self.replay.frames(board.frame, frame):
            self._explore(switches)

    def recording(self) -> Replay:
        """The replay as far as the present."""
        if not self.has_future:
            return self.replay
        replay = self.replay.copy()
        replay.truncate(self.board.frame)
        return replay

    def copy(self) -> "Timeline":
        """An independent branch."""
        twin = Timeline(Replay())
        twin.become(self)
        return twin

    def become(self, other: "Timeline") -> None:
        """Take another timeline's input and present. Stored copies never change, so are shared."""
        self.replay, self.board = other.replay.copy(), other.board.copy()
        self.level_starts, self.explored = other.level_starts.copy(), other.explored
        self.checkpoints = other.checkpoints.copy()
        self._sparse, self._dense = other._sparse.copy(), {}
        self.changes += 1

    def _jump_towards(self, frame: int) -> None:
        """Go to the last stored copy at or before `frame`, unless the present is nearer."""
        present = self.board.frame if self.board.frame <= frame else -1
        if (board := self._dense.get(frame - frame % _DENSE)) and board.frame > present:
            self.board = board.copy()
            return
        for at in range(frame - frame % _SPARSE, present, -_SPARSE):
            if at in self._sparse:
                self.board = pickle.loads(self._sparse[at])
                return
            if at % CHECKPOINT_EVERY == 0:
                data = self.checkpoints[at // CHECKPOINT_EVERY - 1].board
                self.board = Board.from_bytes(data, self.replay.settings)
                return

    def _explore(self, switches: Switch) -> None:
        board = self.board
        before = board.phase
        board.step(switches)
        self.explored = frame = board.frame
        if frame % _SPARSE == 0 and frame <= MAX_FRAMES:
            self._sparse[frame] = pickle.dumps(board)
            if frame % CHECKPOINT_EVERY == 0:
                self.checkpoints.append(
                    Checkpoint(board.to_bytes(), input_checksum(self.replay, frame))
                )
        if before is not Phase.PLAY and before is not board.phase and board.in_game:
            begins_game = before is Phase.START_SCREEN
            if begins_game or board.level != self.level_starts[-1].level:
                self.level_starts.append(LevelStart(frame, board.level, begins_game))
