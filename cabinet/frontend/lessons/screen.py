"""Learn, and the one screen on which every lesson is watched and played."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Final

from cabinet.board import MAZE_WIDTH, Board, Direction, Icon, Picture, Settings
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held, Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.lessons.script import Lesson, LessonStep, lessons
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Panel, Text
from cabinet.frontend.ui.screen import Control, Screen, key_only
from cabinet.frontend.xray.marks import centre, draw_xray, tile_box
from cabinet.game import Game
from cabinet.render import palette

_FRAMES_PER_WORD: Final = 24
"""150 words a minute."""
_REST: Final = 90
"""Frames at the end of a step in which nothing moves."""
_LEGEND: Final = Text("Green: ghosts cannot turn up. Teal: they slow down.", palette.GREY)


def open_learn(ui: Ui) -> None:
    def row(lesson: Lesson) -> Control:
        tick = " ✓" if ui.preferences.progress(f"lesson {lesson.title}") else ""
        return Control(lesson.title + tick, partial(open_lesson, ui, lesson), help=lesson.help)

    others = [
        Control("Pattern coach", ui.opener("coach"), help="Routes that clear a level every time."),
        Control("The best game", ui.opener("best game"), help="The highest score there can be."),
    ]
    ui.stack.open_menu("Learn", lambda: [*map(row, lessons()), *others], is_wide=True)


def open_lesson(ui: Ui, lesson: Lesson) -> None:
    ui.stack.push(LessonScreen(ui, lesson))


class LessonScreen(Screen):
    """Steps follow each other at reading speed. One with a goal waits until that is reached."""

    is_menu = False

    def __init__(self, ui: Ui, lesson: Lesson) -> None:
        self.steps = lesson.staged_steps()
        self.is_paused = False
        """While it is, a step that the pupil goes to is shown, and then waits."""
        self._ui = ui
        self._lesson = lesson
        self._is_shown: bool
        """Whether the step plays itself."""
        self._rested: int
        self._begin(0)

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def sounding(self) -> Board | None:
        return self.board if self._is_moving and self.step.inputs and not self._rested else None

    def controls(self) -> Sequence[Control]:
        step, last = self.step, "Puzzles" if self._lesson.theme else "Finish"
        go_on = Control("Next", partial(self._begin, self.index + 1), (Action.CONFIRM,))
        freeze = Action.FREEZE, Action.PLAY_OR_PAUSE
        return [
            Control(last, self._finish, (Action.CONFIRM,)) if self._is_last else go_on,
            Control("Back", self._go_back, (Action.STEP_BACK, Action.REWIND)),
            Control("Show me", self._show, (Action.XRAY,), when=step.goal is not None),
            Control(
                "Play" if self.is_paused else "Pause", self._freeze, freeze, when=not step.goal
            ),
            self._ui.stack.back("Leave"),
            key_only(
                go_on.effect, Action.STEP_ON, Action.TAP, when=not (self._is_last or step.goal)
            ),
            key_only(self.pause, *freeze),
        ]

    def panel(self) -> Panel:
        status = Text(f"{self.index + 1} of {len(self.steps)}. {self._status()}", palette.YELLOW)
        legend = [_LEGEND] if self.step.icons is None else []
        return Panel(self._lesson.title, (Text(self.step.words), status, *legend))

    def steer(self, steer: Steer) -> None:
        """In a lesson that is only watched, the stick turns the pages."""
        if self.step.goal is not None:
            if self._is_shown:
                self._begin(self.index)
            if not self._rested:
                self._is_moving, self.is_paused = True, False
                self._stick.push(steer)
        elif not any(step.goal for step in self.steps):
            if steer.direction is Direction.LEFT:
                self._go_back()
            elif steer.direction is Direction.RIGHT and not self._is_last:
                self._begin(self.index + 1)

    def update(self, frames: int, held: Held) -> None:
        self._stick.held = held.direction
        for _ in range(frames):
            if self._is_moving:
                self._advance()

    def pause(self) -> None:
        self.is_paused, self._is_moving = True, False

    def draw(self, canvas: Canvas) -> None:
        step, board = self.step, self.board
        if step.icons is not None:
            _draw_fruit_counter(canvas, board.picture(steady=True), _icons()[: self._drawn])
            return
        self._ui.draw_board(canvas, board, is_still=self.sounding is None)
        has_ring = step.goal == "ring"
        draw_xray(canvas, board, step.xray, is_still=False, plan=step.route if has_ring else ())
        if has_ring:
            canvas.circle_outline(*centre(step.route[-1]), 6, palette.YELLOW)

    @property
    def _is_last(self) -> bool:
        return self.index == len(self.steps) - 1

    @property
    def _length(self) -> int:
        """What is shown is slowed, to last as long as the words take to read."""
        reading = 0 if self.step.goal else _FRAMES_PER_WORD * len(self.step.words.split())
        return max(reading, len(self.step.inputs))

    @property
    def _drawn(self) -> int:
        before = self.steps[max(self.index - 1, 0)].icons or 0
        return before + ((self.step.icons or 0) - before) * self._elapsed // self._length

    def _status(self) -> str:
        if self.step.icons:
            drawn = min(self._drawn, 256)  # The last seven are blanks, drawn after the loop.
            return f"Drawn: {drawn}. Counter: {-drawn & 255}."
        if self._is_shown:
            return "Watch." if self._is_moving else "Paused."
        if self._rested:
            return "Caught! Try again." if self.board.dying else "Well done!"
        return "Go on!" if self._is_moving else f"Your turn. {self._ui.steer_verb} to start."

    def _begin(self, index: int) -> None:
        self.index = index
        self.board = self.step.board.copy()
        self._stick = Stick()
        self._is_shown = self._is_moving = self.step.goal is None
        self._elapsed = self._rested = 0

    def _advance(self) -> None:
        step, board = self.step, self.board
        if self._is_shown and self._elapsed < self._length:
            self._elapsed += 1
            played = board.frame - step.board.frame
            if played < len(step.inputs) * self._elapsed // self._length:
                board.step(step.inputs[played])
        elif not (self._is_shown or board.dying or step.is_won(board)):
            board.step(self._stick.read(board, self._ui.options.turn_assist))
        else:
            self._rested += 1
            if self._rested >= _REST and step.goal and (self._is_shown or board.dying):
                self._begin(self.index)
            elif self._rested >= _REST and not (self.is_paused or self._is_last):
                self._begin(self.index + 1)

    def _go_back(self) -> None:
        self._begin(max(self.index - 1, 0))

    def _show(self) -> None:
        self._begin(self.index)
        self._is_shown = self._is_moving = True

    def _freeze(self) -> None:
        self.is_paused = not self.is_paused
        self._is_moving = not self.is_paused

    def _finish(self) -> None:
        ui, lesson = self._ui, self._lesson
        ui.preferences.set_progress(f"lesson {lesson.title}", True)
        ui.stack.pop()
        if lesson.theme is not None:
            ui.opener("puzzles of a theme", lesson.theme)()


@cache
def _icons() -> list[Icon]:
    return Game.start(Settings(level=256)).board.fruit_counter_icons()


def _draw_fruit_counter(canvas: Canvas, picture: Picture, icons: Sequence[Icon]) -> None:
    """The icons so far, with a box on the last of them."""
    tiles, colours = bytearray(picture.tiles), bytearray(picture.colours)
    for icon in icons:
        for (col, row), cell in icon.items():
            tiles[MAZE_WIDTH * row + col], colours[MAZE_WIDTH * row + col] = cell
    canvas.picture(Picture(bytes(tiles), bytes(colours), ()))
    for tile in icons[-1] if icons else ():
        canvas.rect_outline(*tile_box(tile), palette.YELLOW)
