"""A card is a box of rows. One that is too long scrolls, by whole rows, so no word is ever cut."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

import pyxel

from cabinet.host.rows import Patch, Row, plate
from cabinet.render import palette

PADDING: Final = 4
_READING: Final = 8
"""Frames to allow for each row of pixels on a page: a little over a second for a line."""


def height_of(rows: Iterable[Row]) -> int:
    return sum(row[0].image.height for row in rows)


class Card(NamedTuple):
    name: str
    rows: Sequence[Row]
    pinned: Sequence[Row] = ()
    """These stay at its foot while the rest scroll."""
    edge: int = palette.BLUE
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    padding: int = PADDING
    is_clear: bool = False
    """Whether the board shows through its background."""

    @property
    def whole_height(self) -> int:
        """What it needs so as not to scroll. An empty card needs none."""
        inside = height_of(self.rows) + height_of(self.pinned)
        return inside and inside + 2 * self.padding

    def covers(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def fit(self, rows: Iterable[Row]) -> int:
        """How many of these rows, from the first, it shows at once."""
        room, count = self.height - 2 * self.padding - height_of(self.pinned), 0
        for row in rows:
            room -= row[0].image.height
            count += room >= 0
        return max(count, 1)


class Spot(NamedTuple):
    """A patch, where it was painted."""

    x: int
    y: int
    patch: Patch

    def covers(self, x: int, y: int) -> bool:
        return (
            0 <= x - self.x < self.patch.image.width and 0 <= y - self.y < self.patch.image.height
        )


class Scroller:
    """Follows the cursor and the wheel. With no cursor in it, a card turns its own pages."""

    def __init__(self) -> None:
        self.first = 0
        self.frames_unused = 0
        self._card = Card("", ())
        self._cursor_row: int | None = None
        self._shown = 0

    def update(self, pages: int = 0) -> None:
        """A frame passes, in which the keys have asked for so many pages on or back."""
        self.frames_unused += 1
        is_read = self.frames_unused > _READING * (self._card.height + 8)
        if self._cursor_row is None and (pages or is_read):
            self.frames_unused, self.first = 0, self.first + self._shown * (pages or 1)
            if self.first >= len(self._card.rows) and not pages:
                self.first = 0

    def show(self, card: Card, cursor: int | None) -> None:
        """Take the card as it now is. New first words, or mostly new rows, start it afresh."""
        before, now = ({id(row[0].image) for row in each.rows} for each in (self._card, card))
        lead = {id(row[0].image) for row in card.rows[:1] if row[0].control is None}
        if lead - before or len(now - before) > max(len(now & before), 2):
            self.first, self.frames_unused, self._cursor_row = 0, 0, None
        rows = enumerate([*card.rows, *card.pinned] if cursor is not None else ())
        row = next(
            (n for n, patches in rows if any(patch.control == cursor for patch in patches)), None
        )
        if row is not None and row != self._cursor_row:
            upwards = card.rows[row::-1]
            # Before a list's first button there may be a heading.
            top = row if any(patches[0].control is not None for patches in upwards[1:]) else 0
            self.first = max(min(self.first, top), len(upwards) - card.fit(upwards))
        self.first = max(min(self.first, len(card.rows) - card.fit(card.rows[::-1])), 0)
        self._card, self._cursor_row = card, row
        self._shown = card.fit(card.rows[self.first :])

    def paint(self, image: pyxel.Image) -> Iterator[Spot]:
        card = self._card
        plate(image, card.x, card.y, card.width, card.height, palette.BLACK, card.edge)
        foot = card.y + card.height - card.padding - height_of(card.pinned)
        page = card.rows[self.first : self.first + self._shown]
        for y, rows in ((card.y + card.padding, page), (foot, card.pinned)):
            for row in rows:
                x = card.x + PADDING + 1
                for patch in row:
                    image.blt(x, y, patch.image, 0, 0, patch.image.width, patch.image.height)
                    yield Spot(x, y, patch)
                    x += patch.image.width
                y += row[0].image.height
        if len(page) < len(card.rows):
            x, y, step = card.x + card.width - 4, card.y + 2, (card.height - 4) / len(card.rows)
            image.rect(x, y, 2, card.height - 4, palette.DARK_GREY)
            image.rect(x, y + step * self.first, 2, max(step * len(page), 2), palette.WHITE)
