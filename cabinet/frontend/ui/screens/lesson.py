"""A lesson being shown. It has boards of its own, so it never touches the player's game."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Final

from cabinet.board import Board, Direction, Icon, Picture, screen
from cabinet.frontend.input.actions import Action, Click, Held, Press, Steer
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.lessons import Step
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.strip import BOTTOM_WALL_Y, ButtonLine
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.xray import XRay
from cabinet.frontend.xray.marks import tile_box
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH

_COLUMNS: Final = WIDTH // 8
_LINE_HEIGHT: Final = 9
_CAPTION_HEIGHT: Final = 3 * _LINE_HEIGHT
_FRAMES_PER_WORD: Final = 24
"""150 words a minute."""
_REST: Final = 3 * FPS // 2
"""Frames at the end of a step in which nothing moves."""
_PAUSE: Final = Button(Action.FREEZE, "Pause")
_FINISH: Final = Button(Action.CONFIRM, "Finish")
_SHADING: Final = (
    (palette.GREEN, "GREEN: GHOSTS CANNOT TURN UP HERE"),
    (palette.TEAL, "TEAL: GHOSTS SLOW DOWN HERE"),
)


class LessonScreen(Screen):
    """Plays the steps in order. While paused, choosing a step plays only that step."""

    buttons = (Button(Action.LEFT, "Back"), _PAUSE, _FINISH, Button(Action.MENU, "Leave"))

    def __init__(self, ui: Ui, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.is_paused = False
        self._ui = ui
        self._line = ButtonLine(BOTTOM_WALL_Y, self.buttons, self.label)
        self._begin(0)

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def sounding(self) -> Board | None:
        is_running = self._is_playing and self.step.frames and self._elapsed < self._action_frames
        return self.board if is_running else None

    def press(self, press: Press) -> None:
        match press:
            case Click():
                self.press(self._line.action_at(press) or Action.RIGHT)
            case Steer(Direction.LEFT) | Action.LEFT | Action.STEP_BACK | Action.REWIND:
                self._begin(max(self.index - 1, 0))
            case Action.CONFIRM if self._is_last:
                self._ui.stack.pop()
            case Steer(Direction.RIGHT) | Action.RIGHT | Action.STEP_ON | Action.CONFIRM:
                if not self._is_last:
                    self._begin(self.index + 1)
            case Action.FREEZE | Action.PLAY_OR_PAUSE:
                self.is_paused = not self.is_paused
                self._is_playing = not self.is_paused
            case Action.MENU | Action.BACK:
                self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        if not self._is_playing:
            return
        self._elapsed += frames
        while self.board.frame - self.step.board.frame < self._share_of(self.step.frames):
            self.board.step(self.step.stick)
        if self._elapsed >= self._action_frames + _REST and not (self.is_paused or self._is_last):
            self._begin(self.index + 1)

    def pause(self) -> None:
        self.is_paused, self._is_playing = True, False

    def draw(self, canvas: Canvas) -> None:
        if self.step.icons is None:
            self._ui.view.draw(canvas, self.board)
            XRay().draw(canvas, self.board, self.step.ghost, clocks=False)
            _draw_legend(canvas)
        else:
            before = len(self.steps[self.index - 1].icons or ()) if self.index else 0
            drawn = before + self._share_of(len(self.step.icons) - before)
            _draw_fruit_counter(canvas, self.board.picture(steady=True), self.step.icons[:drawn])
        canvas.rect(0, 0, WIDTH, _CAPTION_HEIGHT, palette.NAVY)
        for place, line in enumerate(wrap(self.step.caption, _COLUMNS, break_on_hyphens=False)):
            font.large_centred(canvas, _LINE_HEIGHT * place, line, screen.WHITE)
        self._draw_progress(canvas)
        self._line.draw(canvas, self._ui.controls)

    def panel(self) -> Panel:
        return super().panel()._replace(title=self._place, lines=(self.step.caption,))

    def label(self, button: Button) -> str:
        if button is _PAUSE and self.is_paused:
            return "Play"
        return "Next" if button is _FINISH and not self._is_last else button.label

    @property
    def _is_last(self) -> bool:
        return self.index == len(self.steps) - 1

    @property
    def _place(self) -> str:
        return f"{self.index + 1} OF {len(self.steps)}"

    @property
    def _action_frames(self) -> int:
        """The step's action is slowed to last as long as its caption takes to read."""
        return _FRAMES_PER_WORD * len(self.step.caption.split())

    def _share_of(self, total: int) -> int:
        return min(total * self._elapsed // self._action_frames, total)

    def _begin(self, index: int) -> None:
        self.index = index
        self.board = self.step.board.copy()
        self._elapsed = 0
        self._is_playing = True

    def _draw_progress(self, canvas: Canvas) -> None:
        share = min(self._elapsed / (self._action_frames + _REST), 1)
        width = round(WIDTH * (self.index + share) / len(self.steps))
        canvas.rect(0, _CAPTION_HEIGHT - 1, width, 1, palette.YELLOW)
        words = f"{self._place}: PAUSED" if self.is_paused else self._place
        font.centred(canvas, _CAPTION_HEIGHT + 1, words, palette.YELLOW)


def _draw_legend(canvas: Canvas) -> None:
    """What the X-ray's shading means, in place of the lives and the fruit."""
    canvas.rect(0, HEIGHT - 16, WIDTH, 16, palette.BLACK)
    for place, (shade, meaning) in enumerate(_SHADING):
        y = HEIGHT - 15 + 8 * place
        canvas.dither(0.25)
        canvas.rect(32, y, 16, 7, shade)
        canvas.dither(1)
        canvas.small_text(54, y + 1, meaning, palette.WHITE)


def _draw_fruit_counter(canvas: Canvas, picture: Picture, icons: Sequence[Icon]) -> None:
    """The icons so far, a box on the last of them, and the loop's counter."""
    tiles, colours = bytearray(picture.tiles), bytearray(picture.colours)
    for icon in icons:
        for (col, row), cell in icon.items():
            tiles[_COLUMNS * row + col], colours[_COLUMNS * row + col] = cell
    canvas.picture(Picture(bytes(tiles), bytes(colours), ()))
    if icons:
        for tile in icons[-1]:
            canvas.rect_outline(*tile_box(tile), palette.YELLOW)
        drawn = min(len(icons), 256)  # The last seven are blanks, drawn after the loop.
        font.label(canvas, 2, 131, f"DRAWN {drawn}", palette.WHITE)
        font.label(canvas, 2, 139, f"COUNTER {-drawn & 255}", palette.YELLOW)
