"""The marks in the maze: zones, paths, targets, and how each target is worked out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from cabinet import explain
from cabinet.board import CENTRE, GHOST_NAMES, Board, Phase, Reason, Tile
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.render import palette

_ROWS: Final = range(3, 34)
"""The maze's. Above them are the scores, and below them the lives."""


def centre(tile: Tile) -> Point:
    return tile[0] * 8 + CENTRE[0], tile[1] * 8 + CENTRE[1]


def tile_box(tile: Tile, margin: int = 0) -> tuple[int, int, int, int]:
    """A tile's left, top, width and height, in pixels."""
    return tile[0] * 8 - margin, tile[1] * 8 - margin, 8 + 2 * margin, 8 + 2 * margin


def on_screen(tile: Tile) -> Tile:
    """The tile itself, or the nearest at the maze's edge."""
    return max(0, min(tile[0], 27)), max(_ROWS[0], min(tile[1], _ROWS[-1]))


def draw_xray(
    canvas: Canvas, board: Board, view: str | None, *, is_still: bool, plan: Sequence[Tile] = ()
) -> None:
    """Mark all the ghosts, one, or with None only the maze. `plan` is the pilot's.

    A still board also shows the ways open at each ghost's next tile.
    """
    if board.phase not in (Phase.GET_READY, Phase.PLAY):
        return
    shades = {name: palette.GHOSTS[name] for name in GHOST_NAMES if view in ("all", name)}
    canvas.clip(8 * _ROWS.start, 8 * _ROWS.stop)
    _draw_terrain(canvas, explain.terrain(board))
    if not board.dying:
        _draw_path(canvas, [centre(tile) for tile in plan], palette.YELLOW)
    paths = explain.paths(board)
    for shift, (name, shade) in enumerate(shades.items(), -1 if view == "all" else 0):
        _draw_path(canvas, paths.get(name, ()), shade, shift)
    for name, move in explain.moves(board).items() if is_still else ():
        if name in shades:
            _draw_ways(canvas, move, shades[name])
    aims = [(aim, shades[name]) for name, aim in explain.aims(board).items() if name in shades]
    for aim, shade in aims:
        _draw_working(canvas, aim, shade)
    tiles: list[Tile] = []
    for aim, shade in aims:
        _draw_target(canvas, aim.target, shade, tiles.count(on_screen(aim.target)))
        tiles.append(on_screen(aim.target))
    canvas.clip()


def _draw_terrain(canvas: Canvas, terrain: explain.Terrain) -> None:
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


def _draw_path(canvas: Canvas, points: Sequence[Point], shade: int, shift: int = 0) -> None:
    """`shift` moves it right and down, so that paths along one corridor all show."""
    for (x, y), (next_x, next_y) in pairwise(points):
        if abs(next_x - x) + abs(next_y - y) <= 16:  # Further is a wrap of the screen.
            canvas.line(x + shift, y + shift, next_x + shift, next_y + shift, shade)


def _draw_working(canvas: Canvas, aim: explain.Aim, shade: int) -> None:
    """The doubled line, the shy circle and the up bug."""
    decision = aim.decision
    if decision.aim and decision.blinky_tile:
        canvas.line(*centre(decision.blinky_tile), *centre(aim.target), shade)
        canvas.circle(*centre(decision.aim), 2, shade)
    if aim.shy_range and decision.pacman_tile:
        canvas.dither(1 if decision.reason is Reason.SHY else 0.5)
        canvas.circle_outline(*centre(decision.pacman_tile), 8 * aim.shy_range, shade)
        canvas.dither(1)
    # A mark moved to the maze's edge would be on a tile that was not meant.
    if aim.intended and decision.aim and aim.intended == on_screen(aim.intended):
        canvas.dither(0.5)
        canvas.line(*centre(aim.intended), *centre(on_screen(decision.aim)), palette.WHITE)
        canvas.dither(1)
        if decision.blinky_tile:
            canvas.circle_outline(*centre(aim.intended), 2, palette.WHITE)
        else:
            canvas.rect_outline(*tile_box(aim.intended), palette.WHITE)


def _draw_target(canvas: Canvas, target: Tile, shade: int, sharers: int) -> None:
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


def _draw_ways(canvas: Canvas, move: explain.Move, shade: int) -> None:
    """A small square on each way open at the ghost's next tile, solid on the one it will take."""
    if move.tile is None or move.direction is None:
        return
    for way in move.decision.candidates if move.decision else (move.direction,):
        x, y = centre((move.tile[0] + way.delta[0], move.tile[1] + way.delta[1]))
        draw = canvas.rect if way is move.direction else canvas.rect_outline
        draw(x - 2, y - 2, 5, 5, shade)
