"""Small print: Pyxel's font, but with an N of our own, since Pyxel's looks like an n.

A diagonal needs one pixel more than a letter has. The spaces that follow give it back, so a line
keeps its length and its columns.
"""

import re
from functools import lru_cache
from typing import Final

import pyxel

_LETTER: Final = 4
_NARROWEST_SPACE: Final = 3


def draw_small_text(image: pyxel.Image, x: int, y: int, text: str, shade: int) -> None:
    for offset, piece in _pieces(text):
        left = x + offset
        if piece == "N":
            image.rect(left, y, 1, 5, shade)
            image.line(left + 1, y + 1, left + 2, y + 2, shade)
            image.rect(left + 3, y, 1, 5, shade)
        else:
            image.text(left, y, piece, shade)


@lru_cache(maxsize=256)
def _pieces(text: str) -> list[tuple[int, str]]:
    """Each N and each run of other characters, with its distance from the start of the line."""
    text = text.encode("ascii", "replace").decode()
    if "N" not in text:
        return [(0, text)]
    pieces, excess = [], 0
    for piece in re.finditer("N| |[^N ]+", text):
        if piece[0] == " ":
            excess = max(excess - (_LETTER - _NARROWEST_SPACE), 0)
        else:
            pieces.append((_LETTER * piece.start() + excess, piece[0]))
            excess += piece[0] == "N"
    return pieces
