"""Where a card goes, and how it is drawn."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from cabinet.board import GHOST_NAMES
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.font import LETTER
from cabinet.frontend.xray.cards import LETTERS, Line, Role
from cabinet.frontend.xray.geometry import BOTTOM, TOP, Box
from cabinet.frontend.xray.marks import SHADES
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

_WIDTH: Final = LETTER * LETTERS + 3
_TITLE_HEIGHT: Final = 9
_LINE_HEIGHT: Final = 6
_ABOVE_TUNNEL: Final = 135
_BELOW_TUNNEL: Final = 146
_COLUMNS: Final = (0, _WIDTH + 1, (WIDTH - _WIDTH) // 2, WIDTH - 2 * _WIDTH - 1, WIDTH - _WIDTH)


@cache
def _places(name: str, lines: int, split_screen: bool) -> list[Box]:
    """Every place for a card, the nearest to its usual one first.

    The usual place is the arcade maze's side box nearest to the ghost's corner. On level 256 the
    right half is what people come to see, so the usual places are all on the left.
    """
    seat, height = GHOST_NAMES.index(name), _TITLE_HEIGHT + _LINE_HEIGHT * lines + 2
    left = _COLUMNS[0 if seat & 1 else 1 if split_screen else -1]
    top = _BELOW_TUNNEL if seat & 2 else _ABOVE_TUNNEL - height
    tops = [y for y in range(top % 8, BOTTOM - height + 1, 8) if y >= TOP]
    boxes = [Box(x, y, _WIDTH, height) for x in _COLUMNS for y in tops]
    return sorted(boxes, key=lambda box: 3 * abs(box.x - left) + abs(box.y - top))


def place_card(
    name: str, lines: int, split_screen: bool, never_over: Sequence[Box], actors: Sequence[Box]
) -> Box:
    """The first place that covers nothing, or failing that only `actors`."""
    places = _places(name, lines, split_screen)
    for obstacles in ([*never_over, *actors], never_over):
        for box in places:
            if not any(map(box.overlaps, obstacles)):
                return box
    return places[0]


def draw_card(canvas: Canvas, name: str, lines: Sequence[Line], box: Box) -> None:
    """The ghost's colour is in the frame alone, because small print in red is hard to read."""
    x, shade, name_width = box.x + 2, SHADES[name], LETTER * len(name)
    canvas.rect(*box, palette.NAVY)
    canvas.rect(x + name_width + 1, box.y, box.width - name_width - 3, _TITLE_HEIGHT, shade)
    canvas.rect_outline(box.x, box.y, box.width, _TITLE_HEIGHT, shade)
    canvas.small_text(x, box.y + 2, name.upper(), palette.WHITE)
    for place, line in enumerate(lines):
        y = box.y + _TITLE_HEIGHT + 1 + _LINE_HEIGHT * place
        if line.role is Role.CHOICE:
            canvas.rect(box.x, y - 1, box.width, _LINE_HEIGHT + 1, palette.BLUE)
        ink = palette.GREY if line.role is Role.NOTE else palette.WHITE
        canvas.small_text(x, y, line.text, ink)
    canvas.rect_outline(*box, shade)
