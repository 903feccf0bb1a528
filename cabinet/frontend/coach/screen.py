"""The coach's game. It has a board of its own, so nothing done here touches the player's game.

The words stand above and below the maze, and never over it.
"""

from math import ceil
from typing import Final

from cabinet.board import Board
from cabinet.frontend.coach import overlay
from cabinet.frontend.coach.messages import Message, message
from cabinet.frontend.coach.progress import SPEEDS, Hints, choose
from cabinet.frontend.coach.session import CoachSession, Stage
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.play.playback import changed_speed
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.strip import ButtonLine
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.patterns.route import SPLIT_SCREEN
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH

_LEAVE: Final = Button(Action.MENU, "Leave")
_PAUSE: Final = Button(Action.FREEZE, "Pause")
_RESTART: Final = Button(Action.RETRY, "Restart")
_SPEED: Final = (Button(Action.SLOWER, "Slower"), Button(Action.FASTER, "Faster"))
_XRAY: Final = Button(Action.XRAY, "X-ray")
_MAZE_TOP: Final = 24
_STRIP_Y: Final = HEIGHT - 16
_BUTTONS_Y: Final = HEIGHT - 8
_BAR_WIDTH: Final = 48


class CoachScreen(Screen):
    def __init__(self, ui: Ui, session: CoachSession) -> None:
        self.session = session
        self._ui = ui
        self._buttons = ButtonLine(_BUTTONS_Y, (_LEAVE, _PAUSE, _RESTART, *_SPEED, _XRAY))

    @property
    def sounding(self) -> Board | None:
        session = self.session
        is_moving = session.stage is Stage.PLAYING and not session.is_holding_board
        return session.run.board if is_moving else None

    def press(self, press: Press) -> None:
        session = self.session
        match press:
            case Steer():
                session.steer(press.direction)
            case Click():
                self.press(self._buttons.action_at(press) or Action.CONFIRM)
            case Action.FREEZE:
                session.pause()
            case Action.PLAY_OR_PAUSE if session.stage is Stage.PLAYING:
                session.pause()
            case Action.CONFIRM | Action.PLAY_OR_PAUSE:
                session.go_on()
            case Action.JUMP_BACK | Action.REWIND:
                session.go_back()
            case Action.RETRY:
                session.restart()
            case Action.SLOWER | Action.FASTER:
                speed = changed_speed(SPEEDS, session.speed, 1 if press is Action.FASTER else -1)
                choose(self._ui.preferences, "speed", speed)
            case Action.XRAY:
                self._ui.view.toggle_xray()
            case Action.MENU | Action.BACK:
                self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        self.session.update(frames)

    def pause(self) -> None:
        self.session.pause()

    def panel(self) -> Panel:
        """A tap on the game goes on after a slip or a pass, so that needs no button."""
        pause = _PAUSE._replace(is_enabled=self.session.stage is Stage.PLAYING)
        return Panel(buttons=(_LEAVE, pause, _RESTART, *_SPEED, _XRAY))

    def draw(self, canvas: Canvas) -> None:
        ui, session = self._ui, self.session
        run = session.run
        board = run.board if run.slip is None else run.slip.board
        ui.view.draw(canvas, board, 0)
        ui.view.draw_xray(canvas, board, explain=False)
        canvas.rect(0, 0, WIDTH, 16, palette.BLACK)
        if board.level == SPLIT_SCREEN and session.hints is Hints.ROUTE:
            overlay.draw_split_screen(canvas, board)
        said = message(session, is_touch=ui.controls.device is Device.TOUCH)
        self._draw_message(canvas, said)
        if run.slip is not None:
            overlay.draw_slip(canvas, run, run.slip)
        elif session.stage in (Stage.WAITING, Stage.PLAYING):
            self._draw_hints(canvas)
        canvas.rect(0, _STRIP_Y, WIDTH, 16, palette.BLACK)
        self._draw_strip(canvas, board)
        if said.prompt:
            self._draw_prompt(canvas, said.prompt)
        else:
            self._buttons.draw(canvas, ui.controls)

    def _draw_hints(self, canvas: Canvas) -> None:
        session = self.session
        run, cue, hints = session.run, session.cue, session.hints
        if hints is Hints.ROUTE and run.is_playing:
            overlay.draw_route(canvas, run, run.index, run.place + 1)
        if overlay.is_cue_shown(run, cue, hints):
            overlay.draw_cue(canvas, run, cue, is_waiting=session.stage is Stage.WAITING)

    def _draw_message(self, canvas: Canvas, said: Message) -> None:
        font.large_centred(canvas, 1, said.headline, said.colour)
        for row, line in enumerate(said.lines):
            font.centred(canvas, _MAZE_TOP - 14 + 7 * row, line.upper(), palette.WHITE)

    def _draw_prompt(self, canvas: Canvas, prompt: str) -> None:
        controls = self._ui.controls
        key = controls.name(Action.CONFIRM) or "play"
        words = f"Tap {prompt}" if controls.device is Device.TOUCH else f"Press {key} {prompt}"
        canvas.rect(0, _BUTTONS_Y, WIDTH, 8, palette.YELLOW)
        x = (WIDTH - font.LETTER * len(words)) // 2
        canvas.small_text(x, _BUTTONS_Y + 2, words.upper(), palette.BLACK)

    def _draw_strip(self, canvas: Canvas, board: Board) -> None:
        session = self.session
        course, passes = session.course, session.progress.passes
        part = "ALL" if session.section is None else f"SECTION {session.section + 1}"
        parts = [
            (f"LEVEL {course.level} {part}", palette.WHITE),
            (f"TURN {session.turn}", palette.GREEN),
            (f"x{SPEEDS[session.speed]}", palette.YELLOW),
            (f"{board.points:,}", palette.WHITE),
        ]
        canvas.rect(0, _STRIP_Y, WIDTH, 8, palette.NAVY)
        font.spans(canvas, 2, _STRIP_Y + 1, parts, gap=6)
        # A column for each section, which fills as it is learnt.
        pitch = max(_BAR_WIDTH // len(passes), 2)
        for section, each in enumerate(passes[: _BAR_WIDTH // 2]):
            x, height = WIDTH - _BAR_WIDTH + pitch * section, ceil(6 * each.share)
            canvas.rect(x, _STRIP_Y + 1, pitch - 1, 6, palette.DARK_GREY)
            canvas.rect(x, _STRIP_Y + 7 - height, pitch - 1, height, palette.GREEN)
