"""The first screen: attract mode, the player's game, and practice on it."""

from collections.abc import Callable
from typing import Final

from cabinet.board import Phase
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.saved_games import unfinished_game
from cabinet.frontend.ui.screens.board_screen import BoardScreen
from cabinet.frontend.ui.screens.confirm import confirm_leaving_game
from cabinet.frontend.ui.screens.pause import PauseScreen, continue_game
from cabinet.frontend.ui.screens.strip import BOTTOM_WALL_Y, ButtonLine, draw_strip
from cabinet.frontend.ui.screens.title import draw_title
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette

_MENU: Final = Button(Action.MENU, "Menu")
_JUMP_BACK: Final = Button(Action.JUMP_BACK, "Rewind", repeats=True)
_STEP_BACK: Final = Button(Action.STEP_BACK, "Back", repeats=True)
_STEP_ON: Final = Button(Action.STEP_ON, "Step", repeats=True)
_MARK: Final = Button(Action.MARK, "Mark")
_RETRY: Final = Button(Action.RETRY, "Retry")
_XRAY: Final = Button(Action.XRAY, "X-ray")
_GO: Final = Button(Action.FREEZE, "Go")


class PlayScreen(BoardScreen):
    def __init__(self, ui: Ui, current: CurrentGame, open_menu: Callable[[], None]) -> None:
        super().__init__(ui, current, open_menu)
        ghost = Button(Action.GHOST, "Ghost")
        self._top_line = ButtonLine(0, (_GO, _JUMP_BACK, _STEP_BACK, _STEP_ON, _XRAY, ghost, _MENU))
        self._bottom_line = ButtonLine(
            BOTTOM_WALL_Y,
            (
                Button(Action.SLOWER, "Slower"),
                Button(Action.FASTER, "Faster"),
                _MARK,
                _RETRY,
                Button(Action.NEXT_LEVEL, "Skip"),
                Button(Action.PILOT, "Pilot"),
            ),
        )

    def press(self, press: Press) -> None:
        current = self._current
        session = current.session
        match press:
            case Steer():
                session.steer(press)
            case Click():
                self._click(press)
            case Action.MENU:
                self._open_menu()
            case Action.PLAY_OR_PAUSE if session.is_running and not session.playback.frozen:
                self._open_menu()
            case Action.CONFIRM | Action.PLAY_OR_PAUSE:
                self._confirm()
            case Action.NEW_GAME:
                confirm_leaving_game(self._ui, current, "NEW GAME", self._new_game)
            case Action.COIN if session.is_running or not self._ask_for_initials():
                current.coin()
            case Action.START1 | Action.START2:
                self._start(1 if press is Action.START1 else 2)
            case Action.XRAY:
                self._ui.view.toggle_xray()
            case Action.GHOST:
                self._ui.notices.say(f"X-RAY: {self._ui.view.next_ghost()}".upper())
            case Action.PILOT:
                current.set_pilot(current.pilot_name if session.practice.pilot is None else None)
            case Action():
                self._practise(press)

    def update(self, frames: int, held: Held) -> None:
        session = self._current.session
        if held.rewinding:
            session.go_back(session.playback.frames_to_rewind(frames))
        else:
            super().update(frames, held)

    def pause(self) -> None:
        session = self._current.session
        if session.is_running and not session.playback.frozen:
            self._ui.stack.push(PauseScreen(self._ui, self._current))

    def panel(self) -> Panel:
        session = self._current.session
        if session.playback.frozen:
            buttons = [_GO, _JUMP_BACK, _STEP_BACK, _STEP_ON, _MARK, _RETRY, _XRAY]
        elif session.is_running and not session.counts_for_high_score:
            buttons = [Button(Action.FREEZE, "Freeze"), _JUMP_BACK, _MARK, _RETRY]
        elif self._has_just_died():
            buttons = [_JUMP_BACK]
        else:
            can_continue = unfinished_game(self._ui, self._current) is not None
            buttons = [Button(Action.NEW_GAME, "New game")] if can_continue else []
        return Panel(buttons=(_MENU, *buttons))

    def _draw_over_board(self, canvas: Canvas) -> None:
        ui, session = self._ui, self._current.session
        board, practice, playback = session.board, session.practice, session.playback
        plan = getattr(practice.pilot, "plan", ())
        ui.view.draw_xray(canvas, board, explain=playback.frozen, plan=plan)
        is_stopped = playback.frozen or playback.rewound_for
        is_practice = playback.speed != 1 or practice.pilot is not None or ui.view.xray
        if is_stopped or (board.in_game and is_practice):
            wish = practice.stick.direction if playback.frozen else None
            draw_strip(canvas, session.timeline, playback, self._state(), wish)
        elif board.in_game:
            super()._draw_over_board(canvas)
        else:
            draw_title(canvas, ui, self._current)
        if playback.frozen:
            self._top_line.draw(canvas, ui.controls)
            if ui.view.xray is None:
                self._bottom_line.draw(canvas, ui.controls)
        elif self._has_just_died() and ui.stack.top is self and (hint := self._rewind_hint()):
            font.centred(canvas, BOTTOM_WALL_Y + 1, hint, palette.YELLOW)

    def _state(self) -> str:
        session = self._current.session
        if session.practice.pilot is not None:
            return "AUTOPILOT"
        return "NO HIGH SCORE" if session.is_running and not session.counts_for_high_score else ""

    def _has_just_died(self) -> bool:
        board = self._current.session.board
        return board.in_game and (board.dying or board.phase in (Phase.LIFE_LOST, Phase.GAME_OVER))

    def _rewind_hint(self) -> str:
        controls = self._ui.controls
        key = controls.name(Action.REWIND)
        how = "TAP REWIND" if controls.device is Device.TOUCH else key and f"HOLD {key} TO REWIND"
        cost = " (NO HIGH SCORE THEN)" if self._current.session.counts_for_high_score else ""
        return how and f"{how} AND TRY AGAIN{cost}"

    def _click(self, click: Click) -> None:
        session = self._current.session
        if session.playback.frozen:
            action = self._top_line.action_at(click) or self._bottom_line.action_at(click)
            self.press(action or Action.CONFIRM)
        elif not session.is_running:
            self.press(Action.CONFIRM)
        # In play, a tap is most likely a swipe that fell short.
        elif self._ui.controls.device is not Device.TOUCH:
            self._open_menu()

    def _confirm(self) -> None:
        current = self._current
        session = current.session
        if session.is_running:
            session.playback.frozen = False
        elif not self._ask_for_initials():
            is_title = not (session.board.in_game or session.buttons.busy)
            if is_title and (game := unfinished_game(self._ui, current)) is not None:
                continue_game(self._ui, current, game)
            else:
                current.play()

    def _new_game(self) -> None:
        self._ui.stack.close_all()
        self._current.new_game(1)

    def _practise(self, action: Action) -> None:
        session, say = self._current.session, self._ui.notices.say
        match action:
            case Action.FREEZE:
                session.freeze(not session.playback.frozen)
            case Action.STEP_BACK:
                session.freeze(True)
                session.go_back(1)
            case Action.JUMP_BACK if session.attempt is not None:
                session.freeze(True)
                session.jump_back()
            case Action.STEP_ON:
                session.step_on(self._ui.preferences[options.TURN_ASSIST])
            case Action.SLOWER | Action.FASTER if session.is_running:
                session.playback.change_speed(1 if action is Action.FASTER else -1)
            case Action.MARK if session.is_running:
                session.mark()
                say("MARKED")
            case Action.MARK:
                say("THERE IS NO GAME TO MARK")
            case Action.RETRY:
                say("BACK AT THE MARK" if session.has_mark else "MARK A MOMENT FIRST")
                session.retry()
            case Action.NEXT_LEVEL:
                session.skip_level()
