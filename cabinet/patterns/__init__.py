"""Patterns: fixed routes that clear a level. Read, check, play, draw and find them."""

from typing import TYPE_CHECKING

from cabinet.formats.pattern_text import PatternError
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.recording import from_replay
from cabinet.patterns.report import Report, check, play, survival
from cabinet.patterns.search import find
from cabinet.patterns.shipped_set import shipped

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "Pattern",
    "PatternError",
    "Report",
    "check",
    "draw",
    "find",
    "from_replay",
    "play",
    "shipped",
    "survival",
]


def draw(pattern: Pattern, level: int | None = None) -> "Image":
    """A numbered route map, as a Pillow image."""
    from cabinet.patterns.route_map import route_map  # A web page has no Pillow.

    return route_map(pattern, check(pattern, level))
