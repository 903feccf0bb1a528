"""The scorecard, which judges another Pac-Man clone by its log, behaviour by behaviour."""

from cabinet.testing.scorecard.judge import scorecard
from cabinet.testing.scorecard.report import Parting, Result, Scorecard

__all__ = ["Parting", "Result", "Scorecard", "scorecard"]
