"""What the coach draws on the maze: the route ahead, the cue, and where a slip was made."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from cabinet.board import Board, Direction, Tile, terrain
from cabinet.frontend.coach.run import Advice, CoachedRun, Cue, Slip, SlipKind
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.frontend.xray.marks import centre, tile_box
from cabinet.patterns.route import Leg
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

_GARBAGE_X: Final = 104
_RING: Final = 7
_RING_FRAMES: Final = 30
"""A timed turn's ring closes over about this many frames."""


def draw_split_screen(canvas: Canvas, board: Board) -> None:
    """Dim level 256's garbage, and show the walls and dots that it hides."""
    canvas.dither(0.75)
    canvas.rect(_GARBAGE_X, 16, WIDTH - _GARBAGE_X, 256, palette.BLACK)
    canvas.dither(1)
    hidden = terrain(board)
    for tile in hidden.stray_walls:
        canvas.rect_outline(*tile_box(tile, -1), palette.BLUE)
    for tile in hidden.stray_dots:
        canvas.circle(*centre(tile), 2, palette.PEACH)
    canvas.clip(16, 272)
    for sprite in board.picture().sprites:
        canvas.sprite(sprite)
    canvas.clip()


def draw_route(
    canvas: Canvas, legs: Sequence[Leg], skipped: int = 0, most: int | None = 20
) -> None:
    """Draw some legs, but for their first `skipped` tiles, and for `most` tiles at most."""
    tiles = [tile for leg in legs for tile in leg.tiles]
    _draw_path(canvas, tiles[skipped:][:most], palette.TEAL)


def tiles_to_turn(run: CoachedRun, cue: Cue) -> tuple[Tile, ...]:
    """The tiles from Pac-Man's own to that of the next turn."""
    if cue.leg_index == run.index:
        return cue.leg.tiles[max(run.place, 0) :]
    return run.leg.tile, *cue.leg.tiles


def draw_cue(canvas: Canvas, run: CoachedRun, cue: Cue, *, is_waiting: bool) -> None:
    """A large green arrow beside Pac-Man means steer now, and a small white one that it is done."""
    leg, pacman = cue.leg, run.board.pacman
    if leg.direction is not None and cue.advice is not Advice.NO_TURN:
        ahead = tiles_to_turn(run, cue)
        if cue.advice is Advice.NOT_YET:
            _draw_openings(canvas, leg, ahead)
        else:
            _draw_path(canvas, ahead[1:], palette.GREEN)
        if leg.is_timed:
            _draw_ring(canvas, run, cue)
        if pacman.tile != leg.tile:
            _draw_arrow(canvas, centre(leg.tile), leg.direction, 4, palette.SKY)
    if is_waiting or cue.advice in (Advice.PRESS, Advice.HELD):
        across, down = cue.key.delta
        x, y = pacman.x + 1 + 10 * across, pacman.y + 10 * down
        on_screen = min(max(x, 9), 214), min(max(y, 25), 262)
        is_done = cue.advice is Advice.HELD and not is_waiting
        _draw_arrow(
            canvas, on_screen, cue.key, *((4, palette.WHITE) if is_done else (7, palette.GREEN))
        )


def draw_slip(canvas: Canvas, run: CoachedRun, slip: Slip) -> None:
    """Draw the route with its turn in a white ring, and any catch to come in a red one."""
    leg = run.drill.legs[slip.leg_index]
    draw_route(canvas, run.drill.legs[slip.leg_index : run.legs.stop], max(len(leg.tiles) - 10, 0))
    if slip.kind is SlipKind.TOO_SOON:
        _draw_openings(canvas, leg, leg.tiles)
    if leg.direction is not None:
        _draw_arrow(canvas, _beside(leg.tile, leg.direction, 14), leg.direction, 4, palette.SKY)
    rings = [(slip.board, leg.tile, palette.WHITE)]
    if slip.outcome is not None and slip.outcome.board.dying:
        rings.append((slip.outcome.board, slip.outcome.board.pacman_tile, palette.RED))
    for board, tile, shade in rings:
        ghost = board.caught_by
        for sprite in board.picture().sprites:
            if sprite.name.startswith("pacman") or (
                ghost and (sprite.x, sprite.y) == (ghost.x, ghost.y)
            ):
                canvas.sprite(sprite)
        for radius in (10, 11):
            canvas.circle_outline(*centre(tile), radius, shade)


def _draw_path(canvas: Canvas, tiles: Sequence[Tile], shade: int) -> None:
    for tile, after in pairwise(tiles):
        if abs(tile[0] - after[0]) + abs(tile[1] - after[1]) == 1:
            (left, top), (right, bottom) = sorted((centre(tile), centre(after)))
            canvas.rect(left, top - 1, right - left + 2, bottom - top + 2, shade)


def _beside(tile: Tile, direction: Direction, pixels: int) -> Point:
    (x, y), (across, down) = centre(tile), direction.delta
    return x + pixels * across, y + pixels * down


def _draw_openings(canvas: Canvas, leg: Leg, ahead: Sequence[Tile]) -> None:
    """Put a cross in each opening that is yet to be passed. A timed turn has a ring instead."""
    if leg.direction is None or leg.is_timed:
        return
    for tile in set(leg.openings).intersection(ahead):
        x, y = _beside(tile, leg.direction, 11)
        canvas.rect(x - 3, y - 4, 9, 9, palette.BLACK)
        for left in (x - 3, x - 2):
            canvas.line(left, y - 3, left + 6, y + 3, palette.RED)
            canvas.line(left, y + 3, left + 6, y - 3, palette.RED)


def _draw_ring(canvas: Canvas, run: CoachedRun, cue: Cue) -> None:
    """The outer ring meets the inner in the frame in which the turn is due."""
    leg, pacman = cue.leg, run.board.pacman
    x, y = centre(leg.tile)
    frames = run.wait_left if cue.leg_index == run.index else leg.wait or leg.delay or 0
    if pacman.tile != leg.tile:  # Pac-Man goes about a pixel in a frame.
        frames += max(abs(pacman.x - x) + abs(pacman.y - y) - 4, 0)
    canvas.circle_outline(x, y, _RING, palette.WHITE)
    if frames <= _RING_FRAMES:
        canvas.circle_outline(x, y, _RING + 1 + frames // 2, palette.GREEN)


def _draw_arrow(canvas: Canvas, base: Point, direction: Direction, size: int, shade: int) -> None:
    """Draw an arrowhead with a black edge."""
    across, down = direction.delta
    for reach, back, fill in ((size + 2, 2, palette.BLACK), (size, 1, shade)):
        x, y = base[0] - across * back, base[1] - down * back
        canvas.triangle(
            (x + across * (reach + back), y + down * (reach + back)),
            (x + down * reach, y + across * reach),
            (x - down * reach, y - across * reach),
            fill,
        )
