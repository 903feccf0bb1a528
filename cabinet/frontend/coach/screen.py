"""The coach's game. It has a board of its own, so nothing done here touches the player's game."""

import textwrap
from typing import Final

from cabinet.board import Board, screen
from cabinet.frontend.coach import hints as coach_hints
from cabinet.frontend.coach.progress import SPEEDS, choice, choose
from cabinet.frontend.coach.session import CoachSession, Stage
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.play.playback import changed_speed
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.strip import STRIP_Y, ButtonLine
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH

_LEAVE: Final = Button(Action.MENU, "Leave")
_GO_BACK: Final = Button(Action.JUMP_BACK, "Go back")
_RESTART: Final = Button(Action.RETRY, "Restart")
_SPEED: Final = (Button(Action.SLOWER, "Slower"), Button(Action.FASTER, "Faster"))
_GO_ON: Final = {Stage.WAITING: "Go", Stage.FAULT: "Go back", Stage.PASSED: "Again"}
_BUTTONS_Y: Final = 277
_SMALL_PRINT: Final = 48
"""Characters in a line of a message."""


class CoachScreen(Screen):
    def __init__(self, ui: Ui, session: CoachSession) -> None:
        self.session = session
        self._ui = ui
        self._buttons = ButtonLine(_BUTTONS_Y, (_LEAVE, _GO_BACK, _RESTART, *_SPEED))

    @property
    def sounding(self) -> Board | None:
        return self.session.run.board if self.session.stage is Stage.PLAYING else None

    def press(self, press: Press) -> None:
        session = self.session
        match press:
            case Steer():
                session.steer(press)
            case Click():
                self.press(self._buttons.action_at(press) or Action.CONFIRM)
            case Action.FREEZE | Action.PLAY_OR_PAUSE if session.stage is Stage.PLAYING:
                session.pause()
            case Action.CONFIRM | Action.FREEZE | Action.PLAY_OR_PAUSE:
                session.go_on()
            case Action.JUMP_BACK | Action.REWIND:
                session.go_back()
            case Action.RETRY:
                session.restart()
            case Action.SLOWER | Action.FASTER:
                self._change_speed(1 if press is Action.FASTER else -1)
            case Action.XRAY:
                self._ui.view.toggle_xray()
            case Action.MENU | Action.BACK:
                self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        self.session.stick.held = held.direction
        self.session.update(frames)

    def pause(self) -> None:
        self.session.pause()

    def panel(self) -> Panel:
        label = _GO_ON.get(self.session.stage)
        first = Button(Action.FREEZE, "Pause") if label is None else Button(Action.CONFIRM, label)
        return Panel(buttons=(_LEAVE, first, _RESTART, *_SPEED))

    def draw(self, canvas: Canvas) -> None:
        ui, session = self._ui, self.session
        run, stage = session.run, session.stage
        ui.view.draw(canvas, run.board, 0)
        ui.view.draw_xray(canvas, run.board, explain=False)
        if stage in (Stage.WAITING, Stage.READY, Stage.PLAYING):
            coach_hints.draw_hints(canvas, run, session.hints)
        self._draw_strip(canvas)
        canvas.rect(0, HEIGHT - 16, WIDTH, 16, palette.BLACK)
        self._buttons.draw(canvas, ui.controls)
        row = run.board.pacman_tile[1]
        if stage is Stage.FAULT and run.fault is not None:
            row = run.fault.leg.turn_tile[1]
            coach_hints.draw_turn(canvas, run.fault.leg, palette.RED)
            canvas.circle_outline(*coach_hints.centre(run.fault.leg.turn_tile), 11, palette.WHITE)
        if stage is Stage.READY:
            font.large_centred(canvas, 160, "READY!", screen.YELLOW)
        elif stage is not Stage.PLAYING:
            _draw_message(canvas, 36 if row > 17 else 200, *self._message())

    def _change_speed(self, notches: int) -> None:
        store = self._ui.store
        choose(store, "speed", changed_speed(SPEEDS, choice(store, "speed"), notches))

    def _draw_strip(self, canvas: Canvas) -> None:
        session = self.session
        turns = session.course.turns
        parts = [
            (f"LEVEL {session.course.level}", palette.WHITE),
            (f"TURN {min(session.turn, turns)}/{turns}", palette.GREEN),
            (f"SPEED x{SPEEDS[choice(self._ui.store, 'speed')]}", palette.YELLOW),
        ]
        late = session.run.forgiven
        if late is not None and late.frames and session.turn <= late.turn + 3:
            parts.append((f"TURN {late.turn}: {late.frames} LATE, SAFE", palette.ORANGE))
        canvas.rect(0, STRIP_Y, WIDTH, 8, palette.NAVY)
        font.spans(canvas, 2, STRIP_Y + 1, parts, gap=6)
        canvas.rect(72, 0, 88, 16, palette.BLACK)
        font.large_centred(canvas, 0, "COACH", screen.WHITE)
        font.centred(canvas, 9, "NO HIGH SCORE", palette.GREY)

    def _message(self) -> tuple[tuple[str, ...], list[str]]:
        """Lines for large letters, and paragraphs of small print."""
        session, controls = self.session, self._ui.controls
        is_touch = controls.device is Device.TOUCH
        press = "Tap" if is_touch else f"Press {controls.name(Action.CONFIRM) or 'play'}"
        if session.stage is Stage.PREPARING:
            return ("ONE MOMENT",), []
        if session.stage is Stage.UNPLAYABLE:
            return ("NOTHING TO PRACTISE",), ["Pac-Man does not get this far with the pattern."]
        if session.stage is Stage.WAITING:
            verb = "Swipe" if is_touch else "Steer"
            return (f"{verb.upper()} TO GO",), [f"{verb} early, and Pac-Man turns on time."]
        if (fault := session.run.fault) is not None:
            return fault.headline, [fault.consequence, f"{press} to go back to just before it."]
        if session.section is not None:
            title = f"SECTION {session.section + 1} PASSED"
        else:
            title = "LEVEL CLEARED" if session.course.clears else "THE PATTERN ENDS HERE"
        return (title,), [f"{press} to play it again."]


def _draw_message(canvas: Canvas, top: int, large: tuple[str, ...], small: list[str]) -> None:
    lines = [line for text in small for line in textwrap.wrap(text.upper(), _SMALL_PRINT)]
    height = 12 * len(large) + 8 * len(lines) + 8
    canvas.rect(8, top, WIDTH - 16, height, palette.BLACK)
    canvas.rect_outline(8, top, WIDTH - 16, height, palette.WHITE)
    for place, line in enumerate(large):
        font.large_centred(canvas, top + 6 + 12 * place, line, screen.YELLOW)
    for place, line in enumerate(lines):
        font.centred(canvas, top + 6 + 12 * len(large) + 8 * place, line, palette.WHITE)
