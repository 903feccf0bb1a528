"""Judging another Pac-Man clone by its trace, behaviour by behaviour."""

from cabinet.testing.scorecard.card import Result, Scorecard
from cabinet.testing.scorecard.judge import scorecard

__all__ = ["Result", "Scorecard", "scorecard"]
