"""The bar over a replay, which shows where it is and can be dragged."""

from collections.abc import Sequence
from typing import Final

from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.ui.canvas import Canvas
from cabinet.render import palette
from cabinet.render.monitor import FPS, WIDTH

_LEFT: Final = 3
_LENGTH: Final = WIDTH - 38
_MOST_TICKS: Final = 40


def position(timeline: Timeline) -> float:
    return timeline.board.frame / max(len(timeline.replay), 1)


def share_at(x: int) -> float:
    return (x - _LEFT) / _LENGTH


def draw(canvas: Canvas, timeline: Timeline, levels: Sequence[int], deaths: Sequence[int]) -> None:
    """Red ticks mark the deaths' frames, and white ones the levels' unless there are too many."""
    reached = round(_LENGTH * position(timeline))
    canvas.rect(0, 0, WIDTH, 8, palette.BLACK)
    canvas.rect(_LEFT, 2, _LENGTH, 3, palette.DARK_GREY)
    canvas.rect(_LEFT, 2, reached, 3, palette.CYAN)
    length = max(len(timeline.replay), 1)
    for frame in levels if len(levels) <= _MOST_TICKS else ():
        canvas.rect(_LEFT + _LENGTH * frame // length, 2, 1, 3, palette.WHITE)
    for frame in deaths:
        canvas.rect(_LEFT + _LENGTH * frame // length - 1, 1, 2, 5, palette.RED)
    canvas.rect(_LEFT + reached - 1, 0, 3, 7, palette.YELLOW)
    minutes, seconds = divmod(timeline.board.frame // FPS, 60)
    clock = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    canvas.small_text(WIDTH - 4 * len(clock), 1, clock, palette.WHITE)
