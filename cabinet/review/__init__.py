"""Review a game: the turn that lost each life, the better way, and the points missed."""

from cabinet.review.death import Death, Review, review
from cabinet.review.kinds import Approach, Kind
from cabinet.review.mistake import Mistake
from cabinet.review.way_out import Theme, Turn
from cabinet.timeline import Level

__all__ = ["Approach", "Death", "Kind", "Level", "Mistake", "Review", "Theme", "Turn", "review"]
