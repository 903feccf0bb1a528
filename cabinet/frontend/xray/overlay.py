"""The X-ray: the board's targets, paths, zones and clocks, drawn over its picture.

It holds no rule of its own. Every mark comes from a ghost's last decision or from `insight`.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import Final

from cabinet.board import Board, Phase, Reason
from cabinet.board.config.rules import GHOST_NAMES
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y, DX, DY
from cabinet.board.machine import state_of
from cabinet.board.output import insight
from cabinet.board.output.views import DecisionView, GhostView, Tile
from cabinet.board.rules.targets import CLYDE_RANGE
from cabinet.frontend.canvas import HEIGHT, WIDTH, Canvas
from cabinet.frontend.font import label, spans
from cabinet.render import palette

GHOST_COLOURS: Final = (palette.RED, palette.PINK, palette.CYAN, palette.ORANGE)
_REASONS: Final = {
    Reason.SCATTER: "SCATTERS",
    Reason.CHASE: "CHASES",
    Reason.ELROY: "ELROY",
    Reason.SHY: "TOO NEAR",
    Reason.FRIGHTENED: "FLEES",
    Reason.HOME: "GOES HOME",
    Reason.CHANCE: "WANDERS",
}


def centre(tile: Tile) -> tuple[int, int]:
    return tile[0] * 8 + CENTRE_X, tile[1] * 8 + CENTRE_Y


def on_screen(tile: Tile) -> Tile:
    """The tile itself, or the nearest at the maze's edge. Other rows hold the strip and clocks."""
    return max(0, min(tile[0], 27)), max(3, min(tile[1], 33))


def _box(canvas: Canvas, tile: Tile, inset: int, colour: int) -> None:
    canvas.rect_outline(
        tile[0] * 8 + inset, tile[1] * 8 + inset, 8 - 2 * inset, 8 - 2 * inset, colour
    )


def _draw_target(canvas: Canvas, target: Tile, colour: int, ring: int) -> None:
    """A box, wider for each ghost that shares it. One beyond the edge has an arrow inside."""
    shown = on_screen(target)
    x, y = shown[0] * 8, shown[1] * 8
    if shown != target and not ring:
        canvas.rect(x, y, 8, 8, palette.BLACK)
    _box(canvas, shown, -ring, colour)
    if shown == target:
        _box(canvas, shown, 3, colour)
    elif shown[1] != target[1]:
        base, tip = (y + 5, y + 2) if target[1] < shown[1] else (y + 2, y + 5)
        canvas.triangle((x + 2, base), (x + 5, base), (x + 3, tip), colour)
    else:
        base, tip = (x + 5, x + 2) if target[0] < shown[0] else (x + 2, x + 5)
        canvas.triangle((base, y + 2), (base, y + 5), (tip, y + 3), colour)


def _draw_path(canvas: Canvas, points: Sequence[tuple[int, int]], shift: int, colour: int) -> None:
    for (x, y), (next_x, next_y) in pairwise(points):
        if abs(next_x - x) + abs(next_y - y) <= 16:  # Further is a wrap of the screen.
            canvas.line(x + shift, y + shift, next_x + shift, next_y + shift, colour)


def _draw_reasoning(
    canvas: Canvas, board: Board, seat: int, ghost: GhostView, decision: DecisionView
) -> None:
    colour = GHOST_COLOURS[seat]
    if decision.target and decision.aim and decision.blinky_tile:
        canvas.line(*centre(decision.blinky_tile), *centre(decision.target), colour)
        canvas.circle(*centre(decision.aim), 2, colour)
    if ghost.character == "clyde" and decision.pacman_tile:
        canvas.dither(1 if decision.reason is Reason.SHY else 0.5)
        canvas.circle_outline(*centre(decision.pacman_tile), 8 * isqrt(CLYDE_RANGE), colour)
        canvas.dither(1)
    intended = insight.intended_aim(board, seat)
    if intended is not None and decision.aim is not None:
        meant, actual = on_screen(intended), on_screen(decision.aim)
        canvas.dither(0.5)
        canvas.line(*centre(meant), *centre(actual), palette.WHITE)
        canvas.dither(1)
        if ghost.character == "pinky":
            _box(canvas, meant, 0, palette.WHITE)
            label(canvas, meant[0] * 8 + 10, meant[1] * 8 + 1, "MEANT", palette.WHITE)
        else:
            canvas.circle_outline(*centre(meant), 2, palette.WHITE)


def card(decision: DecisionView) -> list[tuple[str, bool]]:
    """Why a ghost turns as it does, in lines of ten letters, and which is its choice."""
    lines = [(_REASONS[decision.reason], False)]
    for way, distance in decision.candidates.items():
        figure = "" if distance is None else distance
        lines.append((f"{way.name:5}{figure:>5}", way is decision.choice))
    distances = list(decision.candidates.values())
    if len(distances) < 2:
        verdict = "ONLY WAY" if distances else "NO WAY ON"
    elif decision.target is None:
        verdict = "BY TABLE" if decision.reason is Reason.FRIGHTENED else "BY CHANCE"
    elif decision.candidates.get(decision.choice) != min(far or 0 for far in distances):
        verdict = "BY ROUTE"
    elif distances.count(decision.candidates[decision.choice]) > 1:
        verdict = f"TIE: {decision.choice.name}"
    else:
        verdict = "NEAREST"
    return [*lines, (verdict, False)]


def _draw_card(
    canvas: Canvas, seat: int, ghost: GhostView, decision: DecisionView, split: bool
) -> None:
    """In the side box nearest to the ghost's corner, but never over a split screen's garbage."""
    colour = GHOST_COLOURS[seat]
    if decision.tile != ghost.ahead:
        lines = [("NO CHOICE", False), ("HERE: GOES", False), (ghost.next_heading.name, True)]
    else:
        lines = card(decision)
        for way in decision.candidates:
            x, y = centre((decision.tile[0] + DX[way.value], decision.tile[1] + DY[way.value]))
            draw = canvas.rect if way is decision.choice else canvas.rect_outline
            draw(x - 2, y - 2, 5, 5, colour)
    left, top = 0 if seat & 1 else 43 if split else 183, 146 if seat & 2 else 97
    canvas.rect(left, top, 41, 38, palette.BLACK)
    canvas.rect(left, top, 41, 7, colour)
    canvas.small_text(left + 1, top + 1, ghost.name.upper(), palette.BLACK)
    for place, (line, chosen) in enumerate(lines[:5]):
        ink = palette.WHITE if chosen else colour
        canvas.small_text(left + 1, top + 8 + 6 * place, line, ink)


def _draw_clocks(canvas: Canvas, board: Board) -> None:
    clocks = insight.clocks(board)
    mode = "SCATTER" if clocks.scatter else "CHASE"
    left = "FOR GOOD" if clocks.wave_left is None else clocks.wave_left
    elroy = f"ELROY {clocks.elroy}"
    if clocks.elroy_in is not None:
        elroy += f" (NEXT IN {clocks.elroy_in})" if clocks.elroy_in else " (HELD BACK)"
    canvas.rect(0, HEIGHT - 16, WIDTH, 16, palette.BLACK)
    first = [
        (f"WAVE {clocks.wave} {mode} {left}", palette.GREEN if clocks.scatter else palette.YELLOW),
        (f"FRIGHT {clocks.fright_left}", palette.SKY if clocks.fright_left else palette.GREY),
        (elroy, palette.RED if clocks.elroy else palette.GREY),
    ]
    second = [("SHARED" if clocks.shared else "HOUSE", palette.GREY)]
    for seat, gauge in clocks.waiting.items():
        name = GHOST_NAMES[seat].upper()
        second.append((f"{name} {gauge.value}/{gauge.limit}", GHOST_COLOURS[seat]))
    idle = f"IDLE {clocks.idle.value}/{clocks.idle.limit}" if clocks.waiting else "EMPTY"
    spans(canvas, 2, HEIGHT - 14, first, gap=6)
    spans(canvas, 2, HEIGHT - 7, [*second, (idle, palette.GREY)], gap=4)


class XRay:
    def __init__(self) -> None:
        self._terrain = insight.Terrain([], [], [], [])
        self._terrain_of: object = None
        self._paths: dict[int, list[insight.Point]] = {}
        self._paths_of: object = None

    def draw(
        self,
        canvas: Canvas,
        board: Board,
        view: str,
        *,
        explain: bool = False,
        clocks: bool = True,
        plan: Sequence[Tile] = (),
    ) -> None:
        """Show all ghosts or one. With `explain`, say why each turns. `plan` is the pilot's."""
        if board.phase not in (Phase.GET_READY, Phase.PLAY):
            return
        self._draw_terrain(canvas, board)
        if not board.dying:
            _draw_path(canvas, [centre(tile) for tile in plan], 0, palette.YELLOW)
            self._draw_ghosts(canvas, board, view, explain)
        if clocks:
            _draw_clocks(canvas, board)

    def _draw_terrain(self, canvas: Canvas, board: Board) -> None:
        state = state_of(board)
        # Zones and walls change only when the screen is redrawn, and then its colours do too.
        key = (board.settings, state.memory[screen.COLOURS :])
        if key != self._terrain_of or board.phase is not Phase.PLAY:
            self._terrain, self._terrain_of = insight.terrain(board), key
        terrain = self._terrain
        for tiles, colour in ((terrain.no_turn, palette.GREEN), (terrain.slow, palette.TEAL)):
            canvas.dither(0.25)
            for col, row in tiles:
                canvas.rect(col * 8, row * 8, 8, 8, colour)
            canvas.dither(1)
        for col, row in terrain.stray_walls:
            canvas.rect(col * 8, row * 8, 8, 8, palette.BLUE)
            _box(canvas, (col, row), 0, palette.SKY)
        for tile in terrain.stray_dots:
            if board.cell(*tile).tile == screen.DOT:
                canvas.circle(*centre(tile), 3, palette.BLACK)
                canvas.circle_outline(*centre(tile), 4, palette.YELLOW)
                canvas.rect(tile[0] * 8 + 2, tile[1] * 8 + 3, 3, 3, palette.PEACH)

    def _draw_ghosts(self, canvas: Canvas, board: Board, view: str, explain: bool) -> None:
        if (board, board.frame) != self._paths_of:
            self._paths, self._paths_of = insight.certain_paths(board), (board, board.frame)
        shown = [
            (seat, ghost, ghost.decision)
            for seat, ghost in enumerate(board.ghosts)
            if view in ("all", ghost.name)
        ]
        for seat, ghost, decision in shown:
            shift = seat - 1 if view == "all" else 0
            _draw_path(canvas, self._paths.get(seat, ()), shift, GHOST_COLOURS[seat])
            if decision is not None:
                _draw_reasoning(canvas, board, seat, ghost, decision)
        marked: list[Tile] = []
        for seat, _, decision in shown:
            if decision is not None and decision.target is not None:
                place = on_screen(decision.target)
                _draw_target(canvas, decision.target, GHOST_COLOURS[seat], marked.count(place))
                marked.append(place)
        for seat, ghost, decision in shown:
            if explain and decision is not None:
                _draw_card(canvas, seat, ghost, decision, bool(self._terrain.stray_walls))
