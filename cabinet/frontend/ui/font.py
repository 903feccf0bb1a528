"""Placing text on a canvas: the board's large letters, and small print of 4 by 6 pixels."""

from collections.abc import Iterable
from typing import Final

from cabinet.frontend.ui.canvas import Canvas
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

LETTER: Final = 4
"""The width of a character of small print."""


def large_centred(canvas: Canvas, y: int, text: str, colour: int) -> None:
    canvas.text((WIDTH - 8 * len(text)) // 2, y, text, colour, clear=True)


def large_label(canvas: Canvas, y: int, text: str, colour: int) -> None:
    """Centred, on a black background."""
    if text:
        canvas.rect((WIDTH - 8 * len(text)) // 2 - 4, y - 3, 8 * len(text) + 8, 14, palette.BLACK)
        large_centred(canvas, y, text, colour)


def label(canvas: Canvas, x: int, y: int, text: str, shade: int) -> None:
    """Small print on a black background, kept on the screen."""
    x = max(1, min(x, WIDTH - LETTER * len(text)))
    canvas.rect(x - 1, y - 1, LETTER * len(text) + 1, 7, palette.BLACK)
    canvas.small_text(x, y, text, shade)


def centred(canvas: Canvas, y: int, text: str, shade: int) -> None:
    label(canvas, (WIDTH - LETTER * len(text)) // 2, y, text, shade)


def spans(canvas: Canvas, x: int, y: int, parts: Iterable[tuple[str, int]], gap: int) -> None:
    """Small print of several shades on one line."""
    for text, shade in parts:
        canvas.small_text(x, y, text, shade)
        x += LETTER * len(text) + gap
