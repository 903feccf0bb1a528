"""What is drawn over a paused game. In the arcade's maze it hides no actor and no dot."""

from cabinet.board import Board, screen
from cabinet.frontend.input.actions import Device
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.screens.strip import STRIP_Y, keep_score_in_view
from cabinet.render import palette


def draw_paused(canvas: Canvas, board: Board, device: Device) -> None:
    keep_score_in_view(canvas, board)
    canvas.rect(86, STRIP_Y, 52, 8, palette.BLACK)
    font.large_centred(canvas, STRIP_Y, "PAUSED", screen.YELLOW)
    _draw_box(canvas, 0, 110, str(board.level), "LEVEL", is_large_first=False)
    how = "SWIPE" if device is Device.TOUCH else "STEER"
    _draw_box(canvas, 184, 110, how, "TO GO ON")
    if board.players == 2:
        _draw_box(canvas, 0, 158, str(board.player), "PLAYER", is_large_first=False)


def _draw_box(
    canvas: Canvas, x: int, y: int, large: str, small: str, *, is_large_first: bool = True
) -> None:
    """Two lines in one of the arcade maze's four empty side boxes."""
    large_y, small_y = (y + 2, y + 13) if is_large_first else (y + 10, y + 2)
    canvas.rect(x, y, 40, 20, palette.BLACK)
    canvas.text(x + 20 - 4 * len(large), large_y, large, screen.YELLOW)
    canvas.small_text(x + 21 - 2 * len(small), small_y, small, palette.WHITE)
