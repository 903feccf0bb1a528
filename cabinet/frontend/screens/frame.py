"""The background of menus and tables: an empty maze with nothing but its outer wall."""

from functools import cache

from cabinet.board import Picture
from cabinet.board.config import maze
from cabinet.board.config.walls import wall_tiles
from cabinet.board.hardware import screen
from cabinet.frontend import font
from cabinet.frontend.canvas import Canvas


@cache
def _empty_maze() -> Picture:
    wall, inside = "#" * maze.WIDTH, "#" + "_" * (maze.WIDTH - 2) + "#"
    rows = wall_tiles([wall, *[inside] * (maze.HEIGHT - 2), wall])
    blank = bytes([screen.EMPTY]) * maze.WIDTH
    tiles = blank * 3 + b"".join(map(bytes, rows)) + blank * 2
    return Picture(tiles, bytes([screen.MAZE]) * len(tiles), ())


def draw_frame(canvas: Canvas, title: str) -> None:
    canvas.picture(_empty_maze())
    font.large_centred(canvas, 40, title, screen.PINK)
