"""A death's card: the maze at the mistake, the routes, and three short sentences."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from cabinet.board import CENTRE, screen
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.render import palette
from cabinet.render.monitor import WIDTH
from cabinet.review import Death, diagram, words
from cabinet.review.way_out import LATE

HEADER_HEIGHT: Final = 12
BUTTONS_TOP: Final = 273
_LINE: Final = 9
"""The height of a line of large text."""

_TEXT_X: Final = 16
_LETTERS: Final = (WIDTH - _TEXT_X) // 8
_CLOSING_FRAMES: Final = 60
_CLEARANCE: Final = 8
"""Pixels between the text and a line that it does not hide."""
_COLOURS: Final = (screen.WHITE, screen.PEACH, screen.YELLOW)
"""Of the three sentences."""


class Card:
    """Each sentence begins with a sample of the line that it is about, so it needs no legend."""

    def __init__(self, death: Death) -> None:
        self.death = death
        self.board = death.board(death.moment)
        self._lines = diagram.lines(death)
        self._cross = diagram.cross(death)
        self._sentences = [
            textwrap.wrap(text.upper(), _LETTERS, break_on_hyphens=False)
            for text in (words.what_happened(death), words.why(death), words.advice(death))
        ]
        self._height = sum(_LINE * len(lines) + 2 for lines in self._sentences) + 3
        self.top = min((HEADER_HEIGHT, BUTTONS_TOP - self._height), key=self._hidden_at)
        """Of the text, which is above or below the maze's middle: wherever it hides less."""

    def _hidden_at(self, top: int) -> int:
        rows = range(top - _CLEARANCE, top + self._height + _CLEARANCE)
        route = self.death.route
        points = [point for line in self._lines for stroke in line.strokes for point in stroke]
        return sum(y in rows for _, y in points + [route[0], route[-1]] * len(points))

    def draw_routes(self, canvas: Canvas) -> None:
        for line in self._lines:
            _draw_line(canvas, line)
        for stroke in self._cross:
            _draw_stroke(canvas, stroke, palette.WHITE)
        self._draw_ring(canvas)

    def draw_way_out(self, canvas: Canvas, frame: int) -> None:
        """For a player who is trying it. A second ring closes on the first as the push is due."""
        for line in self._lines:
            if not line.is_dotted:
                _draw_line(canvas, line)
        self._draw_ring(canvas)
        if 0 < (frames_left := self.death.moment + LATE // 2 - frame) <= _CLOSING_FRAMES:
            self._draw_ring(canvas, frames_left // 2, palette.WHITE)

    def _draw_ring(self, canvas: Canvas, wider: int = 0, shade: int = palette.GREEN) -> None:
        """Round the place that the advice calls "here"."""
        if self.death.mistake is not None:
            col, row = self.death.mistake.tile
            canvas.circle_outline(8 * col + CENTRE[0], 8 * row + CENTRE[1], 10 + wider, shade)

    def draw_text(self, canvas: Canvas) -> None:
        canvas.rect(0, self.top, WIDTH, self._height, palette.NAVY)
        y, tops = self.top + 3, []
        for lines, colour in zip(self._sentences, _COLOURS, strict=True):
            tops.append(y + 3)
            for line in lines:
                canvas.text(_TEXT_X, y, line, colour, clear=True)
                y += _LINE
            y += 2
        what, why, advice = tops
        for rise in (3, -3):
            _draw_stroke(canvas, [(4, what - rise), (10, what + rise)], palette.WHITE)
        _draw_dots(canvas, [(2, why), (14, why)], self._lines[0].shade)
        if not self._lines[-1].is_dotted:
            _draw_stroke(canvas, [(2, advice), (9, advice)], palette.GREEN)
            canvas.triangle((13, advice), (9, advice - 4), (9, advice + 4), palette.GREEN)


def _draw_line(canvas: Canvas, line: diagram.Line) -> None:
    for stroke in line.strokes:
        (_draw_dots if line.is_dotted else _draw_stroke)(canvas, stroke, line.shade)
    if line.arrowhead is not None:
        canvas.triangle(*line.arrowhead, line.shade)


def _draw_stroke(canvas: Canvas, points: Sequence[Point], shade: int) -> None:
    """Two pixels wide."""
    for (x, y), (to_x, to_y) in pairwise(points):
        across, down = (0, 1) if y == to_y else (1, 0)
        canvas.line(x, y, to_x, to_y, shade)
        canvas.line(x + across, y + down, to_x + across, to_y + down, shade)


def _draw_dots(canvas: Canvas, points: Sequence[Point], shade: int) -> None:
    """Twice as close as the maze's own, so that the two do not look alike."""
    gone = 0
    for (x, y), (to_x, to_y) in pairwise(points):
        length = max(abs(to_x - x), abs(to_y - y))
        for step in range(-gone % 4, length, 4):
            canvas.rect(
                x + (to_x - x) * step // length, y + (to_y - y) * step // length, 2, 2, shade
            )
        gone += length
