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


def draw_levels(canvas: Canvas, levels: Sequence[Level], is_for_two: bool) -> None:
    for place, level in enumerate(levels):
        y = _TOP + _HEIGHT * place
        name = f"LEVEL {level.level}" + f"  PLAYER {level.player}" * is_for_two
        ghosts = words.ghosts_eaten(level)
        if len(ghosts) > _LETTERS - len("GHOSTS "):  # Another maze may have many energizers.
            ghosts = f"{sum(level.ghosts_eaten)} IN ALL"
        rows = (
            (name, words.clock(level.frames), screen.YELLOW),
            ("GHOSTS", ghosts, screen.WHITE),
            ("FRUIT", f"{level.fruit_eaten}", screen.WHITE),
            ("POINTS", f"{level.points} OF {level.most_points}", screen.WHITE),
        )
        for row, (label, value, colour) in enumerate(rows):
            line = label + value.rjust(_LETTERS - len(label))
            canvas.text(_LEFT, y + 10 * row, line, colour, clear=True)
        width = WIDTH - 2 * _LEFT
        taken = min(width * level.points // max(level.most_points, 1), width)
        canvas.rect(_LEFT, y + 41, width, 4, palette.DARK_GREY)
        canvas.rect(_LEFT, y + 41, taken, 4, palette.GREEN)
