"""Pictures as text, a character to a pixel, and the files that hold them.

In a file, a line `@ NAME NAME ...` names the pictures that stand side by side below it, down to the
next blank line. A line that begins with `;` is a comment.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

PENS: Final = ".o+#"
"""The characters for pens 0 to 3."""
PAINTS: Final = "krnpcsaybgtewld."
"""For a picture in full colour, the character for each palette index."""


class ArtError(ValueError):
    """A source that cannot be built. The message is one line."""


@dataclass(frozen=True)
class Drawing:
    rows: tuple[str, ...]

    @classmethod
    def blank(cls, width: int, height: int) -> "Drawing":
        return cls(("." * width,) * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def turned(self, quarters: int) -> "Drawing":
        """Clockwise."""
        rows = self.rows
        for _ in range(quarters):
            rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
        return Drawing(rows)

    def mirrored(self) -> "Drawing":
        return Drawing(tuple(row[::-1] for row in self.rows))

    def in_pen(self, pen: str) -> "Drawing":
        """With pen 3 changed for another."""
        return Drawing(tuple(row.replace("#", pen) for row in self.rows))

    def tile(self, col: int, row: int) -> "Drawing":
        lines = self.rows[8 * row : 8 * row + 8]
        return Drawing(tuple(line[8 * col : 8 * col + 8] for line in lines))

    def under(self, top: "Drawing", x: int = 0, y: int = 0) -> "Drawing":
        """With another laid over it from (x, y). Pen 0 of the other is clear."""
        if x + top.width > self.width or y + top.height > self.height:
            room = f"{self.width - x} x {self.height - y}"
            raise ArtError(f"a picture of {top.width} x {top.height} does not fit in {room}")
        rows = [list(row) for row in self.rows]
        for down, line in enumerate(top.rows):
            for across, pen in enumerate(line):
                if pen != ".":
                    rows[y + down][x + across] = pen
        return Drawing(tuple("".join(row) for row in rows))


def _add_row(words: list[str], block: list[list[str]], pens: str) -> None:
    if len(words) != len(block):
        raise ArtError(f"{len(words)} pictures on this line, under {len(block)} names")
    for word, rows in zip(words, block, strict=True):
        if strays := word.strip(pens):
            raise ArtError(f"{strays[0]!r} is not a pen: use one of {' '.join(pens)}")
        if rows and len(word) != len(rows[0]):
            raise ArtError(f"{word} is {len(word)} wide, and the rows above it {len(rows[0])}")
        rows.append(word)


def read_pictures(folder: Path, pens: str = PENS) -> dict[str, Drawing]:
    """The pictures of every text file in a folder, by name."""
    drawn: dict[str, list[str]] = {}
    for path in sorted(folder.glob("*.txt")):
        block: list[list[str]] = []
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        for number, line in enumerate(text.splitlines(), 1):
            words = line.split()
            try:
                if not words:
                    block = []
                elif words[0] == "@":
                    block = []
                    for name in words[1:]:
                        if name in drawn:
                            raise ArtError(f"there is already a picture named {name}")
                        block.append(drawn.setdefault(name, []))
                elif not words[0].startswith(";"):
                    _add_row(words, block, pens)
            except ArtError as error:
                raise ArtError(f"{path}, line {number}: {error}") from None
    return {name: Drawing(tuple(rows)) for name, rows in drawn.items() if rows}
