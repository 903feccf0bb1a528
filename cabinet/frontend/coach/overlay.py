"""What the coach draws over the maze: the route ahead, the cue, and where a slip was made."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Final

from cabinet.board import GHOST_NAMES, Board, Direction, Tile, terrain
from cabinet.frontend.coach.cue import Advice, Cue
from cabinet.frontend.coach.progress import Hints
from cabinet.frontend.coach.run import Run
from cabinet.frontend.coach.slip import Catch, Kind, Slip
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.patterns.route import Leg
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

_TILES_AHEAD: Final = 20
_LAST_MOMENT: Final = 3
"""Tiles."""
_GARBAGE_X: Final = 104
_RING: Final = 7
_RING_FRAMES: Final = 30
"""A timed turn's ring closes over about this many frames."""
_GHOST_SHADES: Final = (palette.RED, palette.PINK, palette.CYAN, palette.ORANGE)


def centre(tile: Tile) -> Point:
    return 8 * tile[0] + 4, 8 * tile[1] + 4


def is_cue_shown(run: Run, cue: Cue, hints: Hints) -> bool:
    if hints is Hints.LAST_MOMENT:
        return len(_tiles_to_turn(run, cue)) <= _LAST_MOMENT + 1
    return hints is not Hints.NONE


def draw_split_screen(canvas: Canvas, board: Board) -> None:
    """Dim level 256's garbage, and show the walls and dots that it hides."""
    canvas.dither(0.75)
    canvas.rect(_GARBAGE_X, 16, WIDTH - _GARBAGE_X, 256, palette.BLACK)
    canvas.dither(1)
    hidden = terrain(board)
    for col, row in hidden.stray_walls:
        canvas.rect_outline(8 * col + 1, 8 * row + 1, 6, 6, palette.BLUE)
    for tile in hidden.stray_dots:
        canvas.circle(*centre(tile), 2, palette.PEACH)
    canvas.clip(16, 272)
    for sprite in board.picture().sprites:
        canvas.sprite(sprite)
    canvas.clip()


def draw_route(canvas: Canvas, run: Run, leg_index: int, skipped: int) -> None:
    """From a leg on, but for its first `skipped` tiles, and no further than the section goes."""
    tiles = (tile for leg in run.course.legs[leg_index : run.legs.stop] for tile in leg.tiles)
    _draw_path(canvas, list(islice(tiles, skipped, skipped + _TILES_AHEAD)), palette.TEAL)


def draw_cue(canvas: Canvas, run: Run, cue: Cue, *, is_waiting: bool) -> None:
    """A large green arrow beside Pac-Man means press, and a small white one that it is held."""
    leg, pacman = cue.leg, run.board.pacman
    if leg.direction is not None and cue.advice is not Advice.NO_TURN_LEFT:
        ahead = _tiles_to_turn(run, cue)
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
        # An arrow that would be off the screen is drawn on Pac-Man's other side.
        x, y = pacman.x + 1 + 10 * across, pacman.y + 10 * down
        at = min(max(x, 9), 214), min(max(y, 25), 262)
        size, shade = (4, palette.WHITE) if cue.advice is Advice.HELD else (7, palette.GREEN)
        _draw_arrow(canvas, at, cue.key, size, shade)


def draw_slip(canvas: Canvas, run: Run, slip: Slip) -> None:
    """The route as it should have gone, with its turn ringed, and any catch that would follow."""
    leg = slip.leg
    draw_route(canvas, run, slip.leg_index, max(len(leg.tiles) - _TILES_AHEAD // 2, 0))
    if slip.catch is not None:
        _draw_catch(canvas, slip.catch)
    if slip.kind is Kind.TOO_SOON:
        _draw_openings(canvas, leg, leg.tiles)
    for sprite in slip.board.picture().sprites:
        if sprite.name.startswith("pacman"):
            canvas.sprite(sprite)
    if leg.direction is not None and leg.exit is not None:
        _draw_arrow(canvas, _beside(leg.tile, leg.direction, 14), leg.direction, 4, palette.SKY)
    for radius in (10, 11):
        canvas.circle_outline(*centre(leg.tile), radius, palette.WHITE)


def _draw_path(canvas: Canvas, tiles: Sequence[Tile], shade: int) -> None:
    for tile, after in pairwise(tiles):
        if abs(tile[0] - after[0]) + abs(tile[1] - after[1]) == 1:
            (left, top), (right, bottom) = sorted((centre(tile), centre(after)))
            canvas.rect(left - 1, top - 1, right - left + 2, bottom - top + 2, shade)


def _tiles_to_turn(run: Run, cue: Cue) -> tuple[Tile, ...]:
    """From Pac-Man's own."""
    if cue.leg_index == run.index:
        return cue.leg.tiles[max(run.place, 0) :]
    return run.leg.tile, *cue.leg.tiles


def _beside(tile: Tile, direction: Direction, pixels: int) -> Point:
    (x, y), (across, down) = centre(tile), direction.delta
    return x + pixels * across, y + pixels * down


def _draw_openings(canvas: Canvas, leg: Leg, ahead: Sequence[Tile]) -> None:
    """A cross in the mouth of each that is yet to be passed. A timed turn has a ring instead."""
    if leg.direction is None or leg.is_timed:
        return
    for tile in set(leg.openings).intersection(ahead):
        x, y = _beside(tile, leg.direction, 11)
        canvas.rect(x - 4, y - 4, 9, 9, palette.BLACK)
        for shift in (0, -1):
            canvas.line(x - 3 + shift, y - 3, x + 3 + shift, y + 3, palette.RED)
            canvas.line(x - 3 + shift, y + 3, x + 3 + shift, y - 3, palette.RED)


def _draw_ring(canvas: Canvas, run: Run, cue: Cue) -> None:
    """The outer ring meets the inner in the frame in which the key is due."""
    leg, pacman = cue.leg, run.board.pacman
    x, y = centre(leg.tile)
    # Pac-Man goes about a pixel in a frame.
    frames = max(abs(pacman.x - x) + abs(pacman.y - y) - 4, 0) * (pacman.tile != leg.tile)
    frames += run.wait_left if cue.leg_index == run.index else leg.wait or 0
    canvas.circle_outline(x, y, _RING, palette.WHITE)
    if frames <= _RING_FRAMES:
        canvas.circle_outline(x, y, _RING + 1 + frames // 2, palette.GREEN)


def _draw_catch(canvas: Canvas, catch: Catch) -> None:
    ghost = catch.board.caught_by
    if ghost is None:
        return
    _draw_path(canvas, catch.trail, palette.YELLOW)
    _draw_path(canvas, catch.ghost_trail, _GHOST_SHADES[GHOST_NAMES.index(ghost.name)])
    for sprite in catch.board.picture().sprites:
        if sprite.name.startswith("pacman") or (sprite.x, sprite.y) == (ghost.x, ghost.y):
            canvas.sprite(sprite)
    x, y = centre(catch.board.pacman_tile)
    words = "CAUGHT HERE"
    top = y - 17 if y > 50 else y + 12
    font.label(canvas, x - font.LETTER * len(words) // 2, top, words, palette.WHITE)


def _draw_arrow(canvas: Canvas, base: Point, direction: Direction, size: int, shade: int) -> None:
    """An arrowhead with a black edge."""
    across, down = direction.delta
    for reach, back, fill in ((size + 2, 2, palette.BLACK), (size, 1, shade)):
        x, y = base[0] - across * back, base[1] - down * back
        canvas.triangle(
            (x + across * (reach + back), y + down * (reach + back)),
            (x + down * reach, y + across * reach),
            (x - down * reach, y - across * reach),
            fill,
        )
