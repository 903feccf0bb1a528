"""What is drawn beside the maze in practice and replays: the strip, and lines of key hints."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from cabinet.board import DX, DY, Board, Direction, Phase, Switch, screen
from cabinet.frontend.input.actions import Action, Click, Device
from cabinet.frontend.input.controls import Controls
from cabinet.frontend.play.playback import SPEEDS, Playback
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.font import LETTER
from cabinet.frontend.ui.panel import Button
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

STRIP_Y: Final = 16
BOTTOM_WALL_Y: Final = 265
_LINE_HEIGHT: Final = 8


def keep_score_in_view(canvas: Canvas, board: Board) -> None:
    """The board blanks the scores between levels, and drops their millions."""
    if board.phase in (Phase.CLEARED, Phase.INTERMISSION) or board.points != board.score:
        canvas.text(0 if board.player == 1 else 152, 8, f"{board.points:02}".rjust(7), screen.WHITE)


def draw_strip(
    canvas: Canvas,
    timeline: Timeline,
    playback: Playback,
    state: str,
    stick: Direction | None = None,
) -> None:
    """The level, the last frame's number, the speed, a `state`, and the last frame's stick."""
    board = timeline.board
    keep_score_in_view(canvas, board)
    motion = "REWIND" if playback.rewound_for else "FROZEN" if playback.frozen else "SPEED"
    canvas.rect(0, STRIP_Y, WIDTH, _LINE_HEIGHT, palette.NAVY)
    parts = [
        (f"LEVEL {board.level}", palette.WHITE),
        (f"FRAME {max(board.frame - 1, 0)}", palette.GREY),
        (f"{motion} x{SPEEDS[playback.speed]}", palette.YELLOW),
        (state, palette.CYAN),
    ]
    font.spans(canvas, 2, STRIP_Y + 1, parts, gap=6)
    last = next(timeline.replay.frames(max(board.frame - 1, 0), board.frame), Switch.NONE)
    switches = stick.switch if stick else last
    for way in Direction:
        shade = palette.YELLOW if switches & way.switch else palette.DARK_GREY
        canvas.rect(WIDTH - 8 + 3 * DX[way.value], STRIP_Y + 3 + 2 * DY[way.value], 3, 2, shade)


class ButtonLine:
    """Actions side by side, each with the player's own key. They can be clicked too.

    It is not drawn on a touch screen, where the page shows larger buttons.
    """

    def __init__(
        self,
        y: int,
        buttons: Sequence[Button],
        label: Callable[[Button], str] = lambda button: button.label,
    ) -> None:
        """Places go by the declared labels, so that no button moves when `label` changes one."""
        self._y = y
        self._label = label
        self._buttons = buttons
        self._drawn: list[tuple[range, Action]] = []

    def draw(self, canvas: Canvas, controls: Controls) -> None:
        self._drawn = []
        if controls.device is Device.TOUCH:
            return
        canvas.rect(0, self._y, WIDTH, _LINE_HEIGHT, palette.BLACK)
        for x, key, button in self._layout(controls):
            label = self._label(button).upper()
            if key:
                canvas.rect(x - 1, self._y, LETTER * len(key) + 1, 7, palette.YELLOW)
                canvas.small_text(x, self._y + 1, key, palette.BLACK)
            canvas.small_text(x + LETTER * len(key) + 2, self._y + 1, label, palette.WHITE)
            right = x + LETTER * len(key + button.label) + 4
            self._drawn.append((range(x - 2, right), button.action))

    def action_at(self, click: Click) -> Action | None:
        """The action under a click, going by where the buttons were last drawn."""
        if not 0 <= click.y - self._y < _LINE_HEIGHT:
            return None
        return next((action for across, action in self._drawn if click.x in across), None)

    def _layout(self, controls: Controls) -> Iterator[tuple[int, str, Button]]:
        """Leaves out actions that the device has no button for, and any that do not fit."""
        named = [(controls.name(button.action), button) for button in self._buttons]
        named = [(key, button) for key, button in named if key or controls.device is Device.KEYS]
        widths = [LETTER * len(key + button.label) + 6 for key, button in named]
        while (spare := WIDTH - sum(widths)) < 0:
            widths.pop()
        x = 2
        for (key, button), width in zip(named, widths, strict=False):
            yield x, key, button
            x += width + spare // max(len(widths) - 1, 1)
