"""The cabinet's review of a game, the progress page, and the marks on the viewer's timeline."""

from cabinet.frontend.review.marks import TimelineMarks
from cabinet.frontend.review.progress import open_progress
from cabinet.frontend.review.screen import open_review

__all__ = ["TimelineMarks", "open_progress", "open_review"]
