"""The two lines under the maze: the wave, fright, Elroy and the house."""

from cabinet.board import Board
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.font import spans
from cabinet.frontend.xray.geometry import BOTTOM
from cabinet.frontend.xray.marks import SHADES
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH

Span = tuple[str, int]


def _wave_line(board: Board) -> list[Span]:
    wave, fright, elroy = board.wave, board.fright.frames_left, board.elroy
    mode, shade = ("SCATTER", palette.GREEN) if wave.scatter else ("CHASE", palette.YELLOW)
    left = "FOREVER" if wave.frames_left is None else wave.frames_left
    stage = f"ELROY {elroy.stage}"
    if elroy.dots_to_next is not None:
        stage += f", NEXT IN {elroy.dots_to_next}" if elroy.dots_to_next else ", NEXT IS DUE"
    return [
        (f"WAVE {wave.number} {mode} {left}", shade),
        (f"FRIGHT {fright}", palette.SKY if fright else palette.GREY),
        (stage, palette.WHITE if elroy.stage else palette.GREY),
    ]


def _house_line(board: Board) -> list[Span]:
    house = board.house
    waiting = [
        (f"{ghost.name.upper()} {count.value}/{count.limit}", SHADES[ghost.name])
        for ghost, count in zip(board.ghosts, house.dots, strict=True)
        if count is not None
    ]
    if not waiting:
        return [("NO GHOST IS WAITING", palette.GREY)]
    kind, idle = "SHARED" if house.shared else "DOTS", f"IDLE {house.idle.value}/{house.idle.limit}"
    return [(kind, palette.GREY), *waiting, (idle, palette.GREY)]


def draw_timers(canvas: Canvas, board: Board) -> None:
    canvas.rect(0, BOTTOM, WIDTH, HEIGHT - BOTTOM, palette.BLACK)
    spans(canvas, 2, BOTTOM + 2, _wave_line(board), gap=6)
    spans(canvas, 2, BOTTOM + 9, _house_line(board), gap=4)
