"""The review's last pages: what was taken from each level."""

from collections.abc import Sequence
from typing import Final

from cabinet.board import screen
from cabinet.frontend.ui.canvas import Canvas
from cabinet.render import palette
from cabinet.render.monitor import WIDTH
from cabinet.review import Level, words

PER_PAGE: Final = 4

_TOP: Final = 26
_HEIGHT: Final = 60
_LEFT: Final = 8
_LETTERS: Final = 26
_MOST_ENERGIZERS: Final = 6
"""That fit on a line. Another maze may have more."""


def draw_levels(canvas: Canvas, levels: Sequence[Level], is_for_two: bool) -> None:
    for place, level in enumerate(levels):
        y = _TOP + _HEIGHT * place
        name = f"LEVEL {level.level}" + f"  PLAYER {level.player}" * is_for_two
        fruit = f"{level.fruit.upper()} X{level.fruit_eaten}" if level.fruit_eaten else "NONE"
        rows = (
            (name, words.clock(level.frames), screen.YELLOW),
            ("GHOSTS", _draw_energizers(canvas, y + 10, level.ghosts_eaten), screen.WHITE),
            ("FRUIT", fruit, screen.WHITE),
            ("POINTS", f"{level.points} OF {level.most_points}", screen.WHITE),
        )
        for row, (label, value, colour) in enumerate(rows):
            line = label + value.rjust(_LETTERS - len(label))
            canvas.text(_LEFT, y + 10 * row, line, colour, clear=True)
        width = WIDTH - 2 * _LEFT
        taken = min(width * level.points // max(level.most_points, 1), width)
        canvas.rect(_LEFT, y + 41, width, 4, palette.DARK_GREY)
        canvas.rect(_LEFT, y + 41, taken, 4, palette.GREEN)


def _draw_energizers(canvas: Canvas, y: int, ghosts_eaten: Sequence[int]) -> str:
    """Draw one before each count of ghosts. Returns the counts, with gaps for them."""
    if len(ghosts_eaten) > _MOST_ENERGIZERS:
        return f"{sum(ghosts_eaten)} IN ALL"
    for place in range(len(ghosts_eaten)):
        canvas.circle(WIDTH - _LEFT - 13 - 24 * place, y + 3, 3, palette.PEACH)
    return "  ".join(map(str, ghosts_eaten)) or "NONE"
