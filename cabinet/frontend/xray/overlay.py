"""The whole X-ray, in the order that its parts are drawn. It holds no rule of the game."""

from collections.abc import Sequence

from cabinet import explain
from cabinet.board import Board, Phase, Tile
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.xray import marks
from cabinet.frontend.xray.card_layout import draw_card, place_card
from cabinet.frontend.xray.cards import card
from cabinet.frontend.xray.geometry import BOTTOM, TOP, Box, centre, on_screen, tile_box
from cabinet.frontend.xray.marks import SHADES
from cabinet.frontend.xray.timers import draw_timers
from cabinet.render import palette


class XRay:
    def draw(
        self,
        canvas: Canvas,
        board: Board,
        view: str | None,
        *,
        explain: bool = False,
        clocks: bool = True,
        plan: Sequence[Tile] = (),
    ) -> None:
        """Mark all the ghosts, one, or with None only the maze. `plan` is the pilot's.

        `explain` adds each ghost's card, and `clocks` the timers under the maze.
        """
        if board.phase not in (Phase.GET_READY, Phase.PLAY):
            return
        canvas.clip(TOP, BOTTOM)
        _draw_maze(canvas, board, view, explain, plan)
        canvas.clip()
        if clocks:
            draw_timers(canvas, board)


def _draw_maze(
    canvas: Canvas, board: Board, view: str | None, cards: bool, plan: Sequence[Tile]
) -> None:
    names = [name for name in SHADES if view in ("all", name)]
    terrain = explain.terrain(board)
    marks.draw_terrain(canvas, terrain)
    if not board.dying:
        marks.draw_path(canvas, [centre(tile) for tile in plan], palette.YELLOW)
    paths = explain.paths(board)
    for place, name in enumerate(names, -1 if view == "all" else 0):
        marks.draw_path(canvas, paths.get(name, ()), SHADES[name], shift=place)
    moves = explain.moves(board) if cards else {}
    moves = {name: move for name, move in moves.items() if name in names}
    for name, move in moves.items():
        marks.draw_ways(canvas, move, SHADES[name])
    aims = {name: aim for name, aim in explain.aims(board).items() if name in names}
    in_view = _draw_aims(canvas, aims)
    if moves:
        _draw_cards(canvas, board, moves, in_view, bool(terrain.stray_walls))


def _draw_aims(canvas: Canvas, aims: dict[str, explain.Aim]) -> list[Box]:
    """Returns the places of the marks."""
    places = []
    for name, aim in aims.items():
        places += marks.draw_working(canvas, aim, SHADES[name])
    tiles: list[Tile] = []
    for name, aim in aims.items():
        tile = on_screen(aim.target)
        places.append(marks.draw_target(canvas, aim.target, SHADES[name], tiles.count(tile)))
        tiles.append(tile)
    return places


def _draw_cards(
    canvas: Canvas,
    board: Board,
    moves: dict[str, explain.Move],
    in_view: list[Box],
    split_screen: bool,
) -> None:
    points = [(board.pacman.x, board.pacman.y), *((ghost.x, ghost.y) for ghost in board.ghosts)]
    actors = [Box(x - 7, y - 7, 15, 15) for x, y in points]
    actors += [tile_box(move.tile, 6) for move in moves.values() if move.tile]
    taken = in_view.copy()
    for name, move in moves.items():
        lines = card(board, name, move)
        taken.append(place_card(name, len(lines), split_screen, taken, actors))
        draw_card(canvas, name, lines, taken[-1])
