"""Small print, in Pyxel's own font of 4 by 6 pixels."""

from collections.abc import Iterable
from typing import Final

import pyxel

from cabinet.frontend.canvas import WIDTH
from cabinet.render import palette

LETTER: Final = 4


def label(x: int, y: int, text: str, colour: int) -> None:
    """Text on a black ground, kept on the screen."""
    x = max(1, min(x, WIDTH - LETTER * len(text)))
    pyxel.rect(x - 1, y - 1, LETTER * len(text) + 1, 7, palette.BLACK)
    pyxel.text(x, y, text, colour)


def centred(y: int, text: str, colour: int) -> None:
    label((WIDTH - LETTER * len(text)) // 2, y, text, colour)


def spans(x: int, y: int, parts: Iterable[tuple[str, int]], gap: int) -> None:
    """Texts of several colours on one line."""
    for text, colour in parts:
        pyxel.text(x, y, text, colour)
        x += LETTER * len(text) + gap
