"""One line of play through a game, and whether it counts for the top ten."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from cabinet.frontend.play.timeline import Timeline
from cabinet.render.monitor import FPS

MOST_REPLACED: Final = 60 * FPS


class Ending(Enum):
    GAME_OVER = auto()
    LEFT = auto()
    """The player chose a new game."""
    REWOUND = auto()
    """The player went back, and played on as a retry."""


@dataclass(eq=False)
class Attempt:
    timeline: Timeline
    start: int
    """The frame at which the game begins."""
    counts: bool = False
    """Whether the score can still rise in the top ten."""
    is_autopilot: bool = False
    """Whether a pilot began it, and the player has not steered."""
    retry_frame: int | None = None
    """For a retry, the frame at which it left the attempt before it."""
    scores: tuple[tuple[int, int], ...] = ()
    """As `counted_scores` last gave them."""
    ending: Ending | None = None
    furthest: int = 0
    """The furthest frame that it has reached. After GAME OVER, the frame at which that came."""

    def counted_scores(self) -> tuple[tuple[int, int], ...]:
        """Each player's points and level, as they were when the game last counted."""
        if self.counts:
            board = self.timeline.board
            levels = ([level for _, level in self.scores] + [board.level] * 2)[: board.players]
            levels[board.player - 1] = board.level
            self.scores = tuple(zip(board.points_by_player, levels, strict=True))
        return self.scores

    def stop_counting(self) -> None:
        """What has been scored so far stands."""
        self.counted_scores()
        self.counts = False

    def survives_replacing_from(self, frame: int) -> bool:
        """Whether it may go on when its input from `frame` on is dropped, rather than be retried.

        Only an unfinished retry may lose any input, and only the last minute that it reached.
        """
        if self.ending is Ending.GAME_OVER:
            return frame >= self.furthest
        self.furthest = max(self.furthest, len(self.timeline.replay))
        allowed = 0 if self.retry_frame is None else MOST_REPLACED
        return self.furthest - frame <= allowed
