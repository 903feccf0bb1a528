"""Try it and Show me: a death played again, on a board of its own."""

from enum import Enum, auto
from typing import Final

from cabinet.board import Switch
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.play.playback import Playback
from cabinet.render.monitor import FPS
from cabinet.replay import Replay
from cabinet.review import Death
from cabinet.review.history import has_got_away

RUN_UP: Final = 90
"""How many frames before the mistake it starts."""
_READY_FRAMES: Final = FPS
_VERDICT_FRAMES: Final = 80


class Stage(Enum):
    READY = auto()
    RUNNING = auto()
    GOT_AWAY = auto()
    CAUGHT = auto()


class Trial:
    """It plays `replay` until the player takes over, if `stick` lets them.

    So the player reaches the mistake just as in the game, and gets away only by their own steering.
    """

    def __init__(self, death: Death, replay: Replay, stick: Stick | None, speed: float = 1) -> None:
        self.board = death.board(max(death.moment - RUN_UP, death.history.first))
        self.stick = stick
        self.stage = Stage.READY
        self.has_taken_over = False
        self.playback = Playback()
        self.playback.speed = speed
        self._death = death
        self._inputs = replay.frames(self.board.frame, death.history.deadline)
        self._wait = _READY_FRAMES

    @property
    def is_over(self) -> bool:
        """Whether the verdict has been on show for long enough."""
        return self.stage in (Stage.GOT_AWAY, Stage.CAUGHT) and self._wait <= 0

    def update(self, frames: int, assist: bool) -> None:
        if self.stage is not Stage.RUNNING:
            self._wait -= frames
            if self.stage is Stage.READY and self._wait <= 0:
                self.stage = Stage.RUNNING
            return
        for _ in range(self.playback.frames_to_run(frames)):
            self.board.step(self._switches(assist))
            got_away = has_got_away(self.board, self._death.history.deadline)
            if got_away or not self.board.steerable:
                self.stage = Stage.GOT_AWAY if got_away else Stage.CAUGHT
                self._wait = _VERDICT_FRAMES
                return

    def _switches(self, assist: bool) -> Switch:
        """Before the mistake, a push that is early for its corner waits for it, as in play."""
        board, recorded = self.board, next(self._inputs, Switch.NONE)
        if self.stick is None:
            return recorded
        if (wish := self.stick.direction) is not None:
            is_open = wish in self._death.history.graph.exits_at[board.pacman.address]
            self.has_taken_over |= is_open or board.frame >= self._death.moment
        steered = self.stick.read(board, assist)
        return steered if self.has_taken_over else recorded
