"""The panels' proportional font: its glyphs, and the BDF file that Pyxel reads them from."""

import unicodedata
from pathlib import Path
from typing import Final

from cabinet.art.picture import Drawing, read_pictures

SOURCES: Final = Path(__file__).resolve().parent / "letters"
HEIGHT: Final = 11
BASELINE: Final = 9
"""The rows above the baseline: two for a capital's accent, and seven for the capital."""
MISSING: Final = "\ufffd"
"""The character whose glyph, a box, stands for any that the font lacks."""

_LATIN: Final = range(0xC0, 0x180)
_SPACE: Final = Drawing.blank(2, HEIGHT)


def _with_accent(letter: Drawing, accent: Drawing, top: int) -> Drawing:
    width = max(letter.width, accent.width)
    base = Drawing.blank(width, HEIGHT).under(letter, (width - letter.width) // 2)
    return base.under(accent, (width - accent.width + 1) // 2, top)


def glyphs() -> dict[str, Drawing]:
    """By character. Each is `HEIGHT` rows high, and is followed by a gap of one pixel."""
    drawn = read_pictures(SOURCES)
    drawn[MISSING] = drawn.pop("missing")
    made = {" ": _SPACE, "\N{NO-BREAK SPACE}": _SPACE}
    for name, picture in drawn.items():
        if len(name) == 1:
            made[name] = Drawing.blank(picture.width, HEIGHT).under(picture, 0, 2)
    for character in map(chr, _LATIN):
        parts = unicodedata.normalize("NFD", character)
        letter, name = parts[0], unicodedata.name(parts[-1]).split()[1].lower()
        if parts[1:] and name in drawn:
            base = made["\N{LATIN SMALL LETTER DOTLESS I}" if letter == "i" else letter]
            top = BASELINE if name == "cedilla" else 0 if "#" in base.rows[3] else 1
            made[character] = _with_accent(base, drawn[name], top)
    return made


def bdf() -> str:
    characters = sorted(glyphs().items())
    box = f"{HEIGHT} 0 {BASELINE - HEIGHT}"
    lines = ["STARTFONT 2.1", "FONT Cabinet", f"SIZE {HEIGHT} 72 72", f"FONTBOUNDINGBOX 8 {box}"]
    lines.append(f"CHARS {len(characters)}")
    for character, glyph in characters:
        lines += [f"STARTCHAR U+{ord(character):04X}", f"ENCODING {ord(character)}"]
        lines += [f"DWIDTH {glyph.width + 1} 0", f"BBX {glyph.width} {box}", "BITMAP"]
        for row in glyph.rows:
            lines.append(f"{int(row.ljust(8, '.').replace('.', '0').replace('#', '1'), 2):02X}")
        lines.append("ENDCHAR")
    return "\n".join([*lines, "ENDFONT", ""])
