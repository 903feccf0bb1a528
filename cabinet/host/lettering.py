"""Measures, wraps and draws text in the panels' font."""

from functools import cache, lru_cache
from typing import Final

import pyxel

from cabinet.render import atlas, palette

LINE: Final = 10
"""The height of a line of text."""
_MISSING: Final = "\ufffd"
_ACCENT: Final = 2
"""The rows of a glyph above a capital's top."""


@cache
def _font() -> pyxel.Font:
    return pyxel.Font(str(atlas.FONT))


@lru_cache(maxsize=1024)
def _printable(text: str) -> str:
    """Pyxel leaves out a character that the font lacks, and cannot take a lone surrogate."""
    width = _font().text_width
    return "".join(each if each.isprintable() and width(each) else _MISSING for each in text)


def text_width(text: str) -> int:
    return max(_font().text_width(_printable(text)) - 1, 0)


def wrap(text: str, width: int) -> list[str]:
    """The text's lines. Only a word that is wider than a whole line is broken."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}") <= width:
                line += f" {word}"
                continue
            lines += [line] if line else []
            line = ""
            for letter in word:
                if line and text_width(line + letter) > width:
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return lines


def write(image: pyxel.Image, x: int, y: int, text: str, shade: int) -> None:
    """(x, y) is the top left of a capital."""
    image.text(x, y - _ACCENT, _printable(text), shade, _font())


def write_large(image: pyxel.Image, x: int, y: int, text: str, shade: int) -> None:
    """At twice the size, with a shadow."""
    width, height = text_width(text) + 1, LINE + _ACCENT
    small = pyxel.Image(width, height)
    for drop, ink in ((1, palette.RED if shade == palette.YELLOW else palette.BLUE), (0, shade)):
        write(small, 0, _ACCENT, text, ink)
        # Pyxel scales a picture about its middle.
        left, top = x + drop + width / 2, y + drop - 2 * _ACCENT + height / 2
        image.blt(left, top, small, 0, 0, width, height, palette.BLACK, scale=2)
