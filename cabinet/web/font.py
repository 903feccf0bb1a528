"""The panels' font as a TrueType file, in which each run of pixels is a rectangle."""

import re
from itertools import accumulate, pairwise
from struct import pack
from typing import Final

from cabinet.art.font import BASELINE, HEIGHT, MISSING, glyphs
from cabinet.art.picture import Drawing

_PIXEL: Final = 16
"""In font units. The em is ten pixels, so a font size of 20 CSS pixels doubles each one."""
_EM: Final = 10 * _PIXEL
_TOP: Final = BASELINE * _PIXEL
_BOTTOM: Final = (BASELINE - HEIGHT) * _PIXEL


def truetype() -> bytes:
    """It has the ten tables that a browser requires. A field that none of them reads is zero."""
    drawn = glyphs()
    characters = sorted(drawn)
    pictures = [drawn[character] for character in (MISSING, *characters)]
    outlines = [_outline(picture) for picture in pictures]
    advances = [(picture.width + 1) * _PIXEL for picture in pictures]
    count, widest, name = len(pictures), max(advances), "Cabinet".encode("utf-16-be")
    # Format 12: groups of characters, each of which has only one here.
    groups = [pack(">3I", ord(each), ord(each), glyph) for glyph, each in enumerate(characters, 1)]
    box = 0, _BOTTOM, widest, _TOP
    tables = {
        b"OS/2": pack(">2xh2H54xH4x2h2x2H", _EM // 2, 400, 5, 64, _TOP, _BOTTOM, _TOP, -_BOTTOM),
        b"cmap": pack(">4HIH2xI4xI", 0, 1, 3, 10, 12, 12, 4 + 12 * count, count - 1)
        + b"".join(groups),
        b"glyf": b"".join(outlines),
        b"head": pack(">I8xI2H16x4h2x3H2x", 1 << 16, 0x5F0F3CF5, 1, _EM, *box, 8, 2, 1),
        b"hhea": pack(">I2h2xH4x2h14xH", 1 << 16, _TOP, _BOTTOM, widest, widest, 1, count),
        b"hmtx": b"".join(pack(">H2x", advance) for advance in advances),
        b"loca": pack(f">{count + 1}I", 0, *accumulate(map(len, outlines))),
        b"maxp": pack(">I3H4xH16x", 1 << 16, count, 4 * 8 * HEIGHT, 8 * HEIGHT, 1),
        b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
        b"post": pack(">I28x", 3 << 16),
    }
    directory, body = pack(">I4H", 1 << 16, len(tables), 128, 3, 32), b""
    for tag, table in tables.items():
        directory += pack(">4s4x2I", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return directory + body


def _outline(picture: Drawing) -> bytes:
    """A simple glyph: its box, each contour's last point, flags, and the steps between points."""
    points = [(0, 0)]
    for row, pixels in enumerate(picture.rows):
        top, bottom = _TOP - row * _PIXEL, _TOP - (row + 1) * _PIXEL
        for run in re.finditer("#+", pixels):
            left, right = run.start() * _PIXEL, run.end() * _PIXEL
            points += (left, top), (right, top), (right, bottom), (left, bottom)
    if not (steps := [(x - old_x, y - old_y) for (old_x, old_y), (x, y) in pairwise(points)]):
        return b""
    head = pack(">5h", len(steps) // 4, 0, _BOTTOM, picture.width * _PIXEL, _TOP)
    ends = pack(f">{len(steps) // 4}H2x", *range(3, len(steps), 4))
    # For each axis, one bit says that a byte gives the step, and another that it is not negative.
    flags = bytes(1 | 2 * bool(x) | 4 * bool(y) | 16 * (x >= 0) | 32 * (y >= 0) for x, y in steps)
    sizes = bytes(abs(step[axis]) for axis in (0, 1) for step in steps if step[axis])
    return head + ends + flags + sizes + bytes(len(sizes) % 2)
