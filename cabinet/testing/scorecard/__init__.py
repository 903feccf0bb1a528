"""Judging another Pac-Man clone by its log, behaviour by behaviour."""

from cabinet.testing.scorecard.card import Parting, Result, Scorecard
from cabinet.testing.scorecard.judge import scorecard

__all__ = ["Parting", "Result", "Scorecard", "scorecard"]
