"""The background of menus and tables: an empty maze with nothing but its outer wall."""

from functools import cache

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, Picture, screen, walls
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas


@cache
def _empty_maze() -> Picture:
    wall, inside = "#" * MAZE_WIDTH, "#" + "_" * (MAZE_WIDTH - 2) + "#"
    rows = walls.wall_tiles([wall, *[inside] * (MAZE_HEIGHT - 2), wall])
    blank = bytes([screen.EMPTY]) * MAZE_WIDTH
    tiles = blank * 3 + b"".join(map(bytes, rows)) + blank * 2
    return Picture(tiles, bytes([screen.MAZE]) * len(tiles), ())


def draw_frame(canvas: Canvas, title: str) -> None:
    canvas.picture(_empty_maze())
    font.large_centred(canvas, 40, title, screen.PINK)
