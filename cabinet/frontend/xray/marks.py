"""The marks in the maze: zones, paths, targets, and how each target is worked out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from cabinet.board import GHOST_NAMES, Reason, Tile
from cabinet.explain import Aim, Move, Terrain
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.frontend.xray.geometry import Box, centre, on_screen, tile_box
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

SHADES: Final = dict(
    zip(GHOST_NAMES, (palette.RED, palette.PINK, palette.CYAN, palette.ORANGE), strict=True)
)
"""By a ghost's name."""

_MEANT: Final = "MEANT"


def draw_terrain(canvas: Canvas, terrain: Terrain) -> None:
    canvas.dither(0.25)
    for tiles, shade in ((terrain.no_turn, palette.GREEN), (terrain.slow, palette.TEAL)):
        for tile in tiles:
            canvas.rect(*tile_box(tile), shade)
    canvas.dither(1)
    for tile in terrain.stray_walls:
        box = tile_box(tile)
        canvas.rect(*box, palette.BLUE)
        canvas.rect_outline(*box, palette.SKY)
    for tile in terrain.stray_dots:
        x, y = centre(tile)
        canvas.circle(x, y, 3, palette.BLACK)
        canvas.circle_outline(x, y, 4, palette.YELLOW)
        canvas.rect(x - 1, y - 1, 3, 3, palette.PEACH)


def draw_path(canvas: Canvas, points: Sequence[Point], shade: int, shift: int = 0) -> None:
    """`shift` moves it right and down, so that paths along one corridor all show."""
    for (x, y), (next_x, next_y) in pairwise(points):
        if abs(next_x - x) + abs(next_y - y) <= 16:  # Further is a wrap of the screen.
            canvas.line(x + shift, y + shift, next_x + shift, next_y + shift, shade)


def draw_working(canvas: Canvas, aim: Aim, shade: int) -> list[Box]:
    """The doubled line, the shy circle and the up bug. Returns what must stay in view."""
    decision, places = aim.decision, []
    if decision.aim and decision.blinky_tile:
        canvas.line(*centre(decision.blinky_tile), *centre(aim.target), shade)
        canvas.circle(*centre(decision.aim), 2, shade)
        places.append(tile_box(decision.aim))
    if aim.shy_range and decision.pacman_tile:
        canvas.dither(1 if decision.reason is Reason.SHY else 0.5)
        canvas.circle_outline(*centre(decision.pacman_tile), 8 * aim.shy_range, shade)
        canvas.dither(1)
    # A mark moved to the maze's edge would be on a tile that was not meant.
    if aim.intended and decision.aim and aim.intended == on_screen(aim.intended):
        canvas.dither(0.5)
        canvas.line(*centre(aim.intended), *centre(on_screen(decision.aim)), palette.WHITE)
        canvas.dither(1)
        places.append(tile_box(aim.intended))
        if decision.blinky_tile:
            canvas.circle_outline(*centre(aim.intended), 2, palette.WHITE)
        else:
            places.append(_draw_meant(canvas, aim.intended, decision.aim))
    return places


def _draw_meant(canvas: Canvas, meant: Tile, actual: Tile) -> Box:
    """The word is on the side away from the actual target, if there is room."""
    box, width = tile_box(meant), font.LETTER * len(_MEANT)
    left, right = box.x - 1 - width, box.x + 10
    x = left if (actual[0] > meant[0] and left > 0) or right + width > WIDTH else right
    canvas.rect_outline(*box, palette.WHITE)
    font.label(canvas, x, box.y + 1, _MEANT, palette.WHITE)
    return Box(x - 1, box.y, width + 1, 7)


def draw_target(canvas: Canvas, target: Tile, shade: int, sharers: int) -> Box:
    """A box, widened for the `sharers` already on that tile. Beyond the edge it has an arrow."""
    shown = on_screen(target)
    box = tile_box(shown, sharers)
    x, y = shown[0] * 8, shown[1] * 8
    if shown != target and not sharers:
        canvas.rect(*box, palette.BLACK)
    canvas.rect_outline(*box, shade)
    if shown == target:
        canvas.rect(x + 3, y + 3, 2, 2, shade)
    elif shown[1] != target[1]:
        base, tip = (y + 5, y + 2) if target[1] < shown[1] else (y + 2, y + 5)
        canvas.triangle((x + 2, base), (x + 5, base), (x + 3, tip), shade)
    else:
        base, tip = (x + 5, x + 2) if target[0] < shown[0] else (x + 2, x + 5)
        canvas.triangle((base, y + 2), (base, y + 5), (tip, y + 3), shade)
    return box


def draw_ways(canvas: Canvas, move: Move, shade: int) -> None:
    """A small square on each way open at the ghost's next tile, solid on the one it will take."""
    if move.tile is None or move.direction is None:
        return
    for way in move.decision.candidates if move.decision else (move.direction,):
        x, y = centre((move.tile[0] + way.delta[0], move.tile[1] + way.delta[1]))
        draw = canvas.rect if way is move.direction else canvas.rect_outline
        draw(x - 2, y - 2, 5, 5, shade)
