"""One episode: its board, and a record of its input that costs next to nothing to keep."""

from array import array

from cabinet.game import Game
from cabinet.replay import MAX_FRAMES, Replay


class Episode:
    """Whoever steps `board` must hold `held`, and call `hold` to change it."""

    def __init__(self, start: Game, frame_limit: int) -> None:
        self.board = start.board.copy()
        self.held = 0
        self.first_frame = self.board.frame
        self.last_frame = min(self.first_frame + frame_limit, MAX_FRAMES)
        """The board goes no further than this."""
        self._opening = start.replay
        self._changes = array("L")
        """For each change of switches, its frame times 256, plus the new switches."""

    def hold(self, switches: int, frame: int) -> None:
        """From this frame on."""
        self.held = switches
        self._changes.append(frame << 8 | switches)

    def replay(self) -> Replay:
        replay, held, since = self._opening.copy(), 0, self.first_frame
        for change in (*self._changes, self.board.frame << 8):
            replay.append(held, (change >> 8) - since)
            held, since = change & 255, change >> 8
        return replay

    def copy(self) -> "Episode":
        twin = object.__new__(Episode)
        vars(twin).update(vars(self), board=self.board.copy(), _changes=self._changes[:])
        return twin
