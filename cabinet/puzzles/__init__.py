"""Puzzles: positions at a junction, where one way is safe and the others are not."""

from cabinet.puzzles.puzzle import Puzzle, daily, named, shipped
from cabinet.review.way_out import Theme

__all__ = ["Puzzle", "Theme", "daily", "named", "shipped"]
