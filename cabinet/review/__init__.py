"""Review a game: why each death happened, what would have saved Pac-Man, and the points missed."""

from cabinet.review.approach import Approach
from cabinet.review.death import Death, Mistake
from cabinet.review.kinds import Kind
from cabinet.review.levels import Level
from cabinet.review.result import Review, review
from cabinet.review.way_out import Turn

__all__ = ["Approach", "Death", "Kind", "Level", "Mistake", "Review", "Turn", "review"]
