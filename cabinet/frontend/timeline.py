"""A game that can be wound to any frame: its inputs, and a copy of the board every so often."""

from bisect import bisect_right
from typing import Final

from cabinet.board import Board, Switch
from cabinet.replay import MAX_FRAMES, Replay

_SPARSE: Final = 360
"""Frames between the copies that are kept for good."""
_DENSE: Final = 12
"""Frames between the copies that going back leaves near the present, for going further back."""


class Timeline:
    """`board` is the present. The replay may run on past it, until a new input replaces that."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.board = Board(replay.settings)
        self._sparse = [self.board.copy()]
        self._dense: dict[int, Board] = {}
        self._game_starts: list[int] = []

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
        begun = bisect_right(self._game_starts, self.board.frame)
        return self._game_starts[begun - 1] if begun else None

    def step(self, switches: Switch) -> None:
        """Play one new frame, dropping whatever came after the present."""
        frame = self.board.frame
        if self.has_future:
            self.replay.truncate(frame)
            del self._sparse[frame // _SPARSE + 1 :]
            del self._game_starts[bisect_right(self._game_starts, frame) :]
            self._dense = {at: board for at, board in self._dense.items() if at <= frame}
        if frame < MAX_FRAMES:
            self.replay.append(switches)
        self._run(switches)

    def seek(self, frame: int) -> None:
        """Go to where so many frames have run, or as near as the replay reaches."""
        if self.overflowed:
            return
        frame = max(0, min(frame, len(self.replay)))
        backwards = frame < self.board.frame
        nearest = self._dense.get(frame - frame % _DENSE)
        if nearest is None:
            nearest = self._sparse[min(frame // _SPARSE, len(self._sparse) - 1)]
        if backwards or nearest.frame > self.board.frame:
            self.board = nearest.copy()
        if backwards:
            self._dense = {
                at: board for at, board in self._dense.items() if abs(at - frame) <= _SPARSE
            }
        for switches in self.replay.frames(self.board.frame, frame):
            self._run(switches)
            if backwards and self.board.frame % _DENSE == 0:
                self._dense[self.board.frame] = self.board.copy()

    def recording(self) -> Replay:
        """The replay as far as the present."""
        if not self.has_future:
            return self.replay
        replay = self.replay.copy()
        replay.truncate(self.board.frame)
        return replay

    def copy(self) -> "Timeline":
        """An independent branch. The stored copies never change, so both share them."""
        twin = Timeline(self.replay.copy())
        twin.board = self.board.copy()
        twin._sparse = self._sparse.copy()
        twin._game_starts = self._game_starts.copy()
        return twin

    def _run(self, switches: Switch) -> None:
        board = self.board
        was_in_game = board.in_game
        board.step(switches)
        frame = board.frame
        if frame == len(self._sparse) * _SPARSE and frame <= MAX_FRAMES:
            self._sparse.append(board.copy())
        if not was_in_game and board.in_game and self.game_start != frame:
            self._game_starts.append(frame)
