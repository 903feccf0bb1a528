"""Draws each part of a panel as rows of small images, which a layout then only has to stack.

The parts are values, so each is drawn once for as long as it stays the same.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Final, NamedTuple

import pyxel

from cabinet.board import Sprite
from cabinet.frontend.ui import panel
from cabinet.frontend.ui.panel import Block, Button, Slider
from cabinet.host.lettering import LINE, text_width, wrap, write, write_large
from cabinet.host.video import Video
from cabinet.render import palette
from cabinet.render.palette import BLACK, BLUE, GREY, NAVY, RED, SKY, WHITE, YELLOW

SLIDER: Final = -1
"""The slider's number among a panel's controls. A button's is its index."""
SLIDER_MARGIN: Final = 3
_ARROW: Final = 9
_CRAMPED: Final = 112
_LEAST_VALUE: Final = 58
"""A value's width with its arrows, so that they stay under the mouse as it changes."""
_LOOKS: Final = {
    "": (NAVY, BLUE, WHITE, GREY, YELLOW),
    "hovered": (BLUE, SKY, WHITE, WHITE, YELLOW),
    "chosen": (YELLOW, palette.BROWN, BLACK, palette.DARK_GREY, BLACK),
    "pressed": (palette.ORANGE, palette.BROWN, BLACK, palette.DARK_GREY, BLACK),
    "dangerous": (RED, palette.PEACH, WHITE, WHITE, WHITE),
}
"""The shades of a button's face, edge, label, detail, and value or key."""


class Patch(NamedTuple):
    image: pyxel.Image
    control: int | None = None
    left_arrow: range = range(0)
    """The columns of pixels in which a click turns a button's value back."""


Row = tuple[Patch, ...]
"""From left to right."""


def _line(width: int, text: str, shade: int, indent: int = 0) -> pyxel.Image:
    image = pyxel.Image(width, LINE)
    write(image, indent, 1, text, shade)
    return image


def _lines(width: int, text: str, shade: int) -> list[pyxel.Image]:
    return [_line(width, line, shade) for line in wrap(text, width)]


@lru_cache(maxsize=8)
def gap(height: int) -> Row:
    return (Patch(pyxel.Image(1, height)),)


@lru_cache(maxsize=8)
def title_rows(title: str, width: int) -> list[Row]:
    """In large type, if that takes one line, or two of a card that is not cramped."""
    lines = wrap(title, width // 2 - 1)
    if len(lines) > (2 if width > _CRAMPED else 1) or " ".join(lines) != title:
        return [(Patch(image),) for image in _lines(width, title, YELLOW)]
    image = pyxel.Image(width, 2 * LINE * len(lines) or 1)
    for place, line in enumerate(lines):
        write_large(image, 0, 1 + 2 * LINE * place, line, YELLOW)
    return [(Patch(image),)] if lines else []


@lru_cache(maxsize=128, typed=True)
def block_rows(block: Block, width: int, video: Video) -> list[Row]:
    return [(Patch(image),) for image in _block_images(block, width, video)]


def _block_images(block: Block, width: int, video: Video) -> Iterator[pyxel.Image]:
    match block:
        case panel.Text(words, shade, None):
            yield from _lines(width, words, shade)
        case panel.Text(words, shade, (name, colour)):
            lines = wrap(words, width - 18)
            image = pyxel.Image(width, max(LINE * len(lines[:2]), 16))
            video.sprite(Sprite(name, 6, 8, colour), on=image)
            for place, line in enumerate(lines[:2]):
                write(image, 18, LINE * place + (1 if lines[1:] else 4), line, shade)
            yield image
            yield from (_line(width, line, shade, 18) for line in lines[2:])
        case panel.Heading(words, shade):
            for line in wrap(words, width):
                yield (image := _line(width, line, shade))
                for x in range(width - 2, text_width(line) + 3, -6):
                    image.rect(x, 4, 2, 2, BLUE)
        case panel.Figure(label, value, shade, is_record):
            yield from _lines(width, label, YELLOW if is_record else GREY)
            for line in wrap(value, width // 2 - 1):
                yield (image := pyxel.Image(width, 32 if is_record else 2 * LINE))
                if is_record:
                    video.decorate(image, width - 32, 0, "trophy")
                write_large(image, 0, 8 if is_record else 1, line, shade)
        case panel.Meter(label, share, shade):
            yield from _lines(width, label, WHITE)
            yield (image := pyxel.Image(width, 8))
            image.rectb(0, 1, width, 7, BLUE)
            image.rect(2, 3, round((width - 4) * min(share, 1)), 3, shade)
        case panel.Letters(letters, cursor):
            yield (image := pyxel.Image(width, 26))
            for place, letter in enumerate(letters):
                x = width // 2 + 22 * place - 11 * len(letters)
                shade = YELLOW if place == cursor else WHITE
                write_large(image, x + 10 - text_width(letter), 3, letter, shade)
                image.rect(x + 2, 22, 18, 2, YELLOW if place == cursor else BLUE)
        case panel.Table():
            yield from _table(block, width)
        case panel.Plot():
            yield from _lines(width, block.label, WHITE)
            yield _plot(block, width)


def _table(table: panel.Table, width: int) -> Iterator[pyxel.Image]:
    """If the columns do not fit, their cells are wrapped. Failing that, a row is a paragraph."""
    rows = [table.header, *table.rows] if table.header else table.rows
    columns = list(zip(*rows, strict=True))
    widths = [max(map(text_width, column)) for column in columns]
    least = [max(map(text_width, " ".join(column).split()), default=0) for column in columns]
    gaps = max(len(columns) - 1, 1)
    if sum(least) + 5 * gaps > width - 2:
        for number, row in enumerate(table.rows):
            words = ", ".join(
                " ".join(pair) for pair in zip_longest(table.header, row, fillvalue="")
            )
            yield from _lines(width, words, YELLOW if number in table.highlighted else WHITE)
        return
    while sum(widths) + 5 * gaps > width - 2:
        widths[max(range(len(widths)), key=lambda n: widths[n] - least[n])] -= 1
    space = min((width - 2 - sum(widths)) // gaps, 80)
    are_numbers = [
        all(cell[0].isdigit() for cell in column[bool(table.header) :] if cell)
        for column in columns
    ]
    for number, row in enumerate(rows, -bool(table.header)):
        cells = [wrap(cell, room) for cell, room in zip(row, widths, strict=True)]
        shade = YELLOW if number in table.highlighted else SKY if number < 0 else WHITE
        for lines in zip_longest(*cells, fillvalue=""):
            image, x = pyxel.Image(width, LINE), 1
            image.cls(BLUE if number in table.highlighted else NAVY if number % 2 else BLACK)
            for line, room, is_number in zip(lines, widths, are_numbers, strict=True):
                write(image, x + (room - text_width(line) if is_number else 0), 1, line, shade)
                x += room + space
            yield image


def _plot(plot: panel.Plot, width: int) -> pyxel.Image:
    height = min(width // 8 + 16, 50)
    floor, step = 2 + height, width / max(len(plot.values), 1)
    image = pyxel.Image(width, floor + LINE + 3)

    def points(values: Sequence[float]) -> list[tuple[float, float]]:
        shares = (min(value / (plot.top or 1), 1) for value in values)
        return [(step * (n + 0.5), floor - height * share) for n, share in enumerate(shares)]

    image.rect(0, 0, width, floor + 1, NAVY)
    image.line(0, floor + 1, width, floor + 1, BLUE)
    write(image, 0, floor + 4, plot.left_label, GREY)
    write(image, width - text_width(plot.right_label), floor + 4, plot.right_label, GREY)
    bar = max(min(int(step) - 1, 12), 1)
    for x, y in points(plot.values) if plot.trend else ():
        image.rect(x - bar / 2, y, bar, floor - y + 1, BLUE)
    for start, end in pairwise(points(plot.trend or plot.values)):
        image.line(*start, *end, YELLOW)
    if plot.marked is not None:
        image.circ(*points(plot.values)[plot.marked], 2, RED)
    write(image, 2, 2, plot.top_label, WHITE)
    return image


@lru_cache(maxsize=4)
def slider_row(slider: Slider, width: int, height: int) -> Row:
    image, middle = pyxel.Image(width, height), height // 2
    length = width - 2 * SLIDER_MARGIN - 1
    image.rect(SLIDER_MARGIN, middle - 1, length, 3, palette.DARK_GREY)
    image.rect(SLIDER_MARGIN, middle - 1, length * slider.position, 3, BLUE)
    levels = slider.levels if len(slider.levels) < length / 3 else ()
    for places, top, shade in ((levels, 1, WHITE), (slider.deaths, 3, RED), (slider.marks, 5, SKY)):
        for place in places:
            image.rect(SLIDER_MARGIN + length * place, middle - top, 1, 2 * top + 1, shade)
    image.circ(SLIDER_MARGIN + length * slider.position, middle, min(middle - 1, 3), YELLOW)
    return (Patch(image, SLIDER),)


def _trailer(button: Button) -> int:
    """The width of a button's value with its arrows, or of its key."""
    if button.value is not None:
        return text_width(button.value) + 2 * _ARROW + 2
    return text_width(button.key) + 6 if button.key else 0


@lru_cache(maxsize=256)
def button_width(button: Button) -> int:
    """The least that holds it on one line."""
    return text_width(button.label) + _trailer(button) + 10


@lru_cache(maxsize=256)
def button_patch(button: Button, index: int, width: int, margin: int, look: str) -> Patch:
    """`margin` is the room above and below its words. With none, it is flat, for a strip."""
    room = width - 10
    label, trailer = wrap(button.label, room) or [""], min(_trailer(button), room)
    if text_width(label[-1]) + trailer > room:
        label.append("")
    trailer_top = margin + 1 + LINE * (len(label) - 1)
    value = wrap(button.value or "", room - 2 * _ARROW - 2)
    label += [""] * (len(value) - 1)
    lines = [*label, *wrap(button.detail if margin else "", room)]
    height, drop = LINE * len(lines) + 2 * margin, int(look == "pressed" and margin > 0)
    image = pyxel.Image(width, height + (margin > 0))
    look = "dangerous" if button.is_destructive and look == "chosen" else look
    face, edge, ink, quiet, accent = _LOOKS[look]
    image.camera(0, -drop)
    plate(image, 0, 0, width - 1, height - drop, face, edge if margin else face)
    if margin and not drop:
        image.line(1, height - 2, width - 3, height - 2, edge)
    for place, line in enumerate(lines):
        x = 4 if len(button.label) > 1 else (width - text_width(line)) // 2
        write(image, x, margin + 1 + LINE * place, line, ink if place < len(label) else quiet)
    if button.value is None:
        write(image, width + 1 - trailer, trailer_top, button.key, accent)
        return Patch(image, index)
    trailer = max(trailer, min(_LEAST_VALUE, room - text_width(label[-1])))
    left, middle = width - 4 - trailer, width - 3 - trailer // 2
    write(image, left + 3, trailer_top, "◀", quiet)
    write(image, width - _ARROW, trailer_top, "▶", quiet)
    for place, line in enumerate(value):
        write(image, middle - text_width(line) // 2, trailer_top + LINE * place, line, accent)
    return Patch(image, index, range(left - 4, middle))


def plate(image: pyxel.Image, x: int, y: int, w: int, h: int, face: int, edge: int) -> None:
    """A box with an edge. Its corners are rounded, unless the edge is black."""
    corner = int(edge != BLACK)
    image.rect(x + corner, y, w - 2 * corner, h, edge)
    image.rect(x, y + 1, w, h - 2, edge)
    image.rect(x + 2, y + 1, w - 4, h - 2, face)
    image.rect(x + 1, y + 2, w - 2, h - 4, face)
