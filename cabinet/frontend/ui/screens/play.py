"""The first screen: attract mode, the player's game, and practice on it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cabinet.board import Phase, screen
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.review import open_review
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Hint, Panel
from cabinet.frontend.ui.saved_games import game_at_title
from cabinet.frontend.ui.screens import play_buttons
from cabinet.frontend.ui.screens.board_screen import BoardScreen
from cabinet.frontend.ui.screens.confirm import confirm_ending_score, confirm_leaving_game
from cabinet.frontend.ui.screens.pause import draw_paused
from cabinet.frontend.ui.screens.starting import continue_game, start_new_game
from cabinet.frontend.ui.screens.strip import BOTTOM_WALL_Y, ButtonLine, draw_strip
from cabinet.frontend.ui.screens.title import draw_title, review_hint
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS

_ENDS_SCORE: Final = {
    Action.JUMP_BACK: "REWIND",
    Action.STEP_BACK: "STEP BACK",
    Action.STEP_ON: "STEP ON",
    Action.SLOWER: "SLOW DOWN",
    Action.FASTER: "SPEED UP",
    Action.RETRY: "RETRY",
    Action.NEXT_LEVEL: "SKIP THE LEVEL",
    Action.PILOT: "USE THE AUTOPILOT",
}
"""The presses that stop a score from counting, each with the answer that agrees to it."""
_REVIEW_HINT_Y: Final = 208
_DELIBERATE_HOLD: Final = FPS // 3
"""While a score counts, the rewind key acts only once it has been down for this many frames."""


class PlayScreen(BoardScreen):
    buttons = (*play_buttons.ALWAYS, *play_buttons.FOR_STEPPING)
    hints = (
        Hint((Action.CONFIRM,), "plays."),
        Hint((Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT), "steer."),
        Hint((Action.MENU,), "opens the menu."),
    )

    def __init__(self, ui: Ui, current: CurrentGame, open_menu: Callable[[], None]) -> None:
        super().__init__(ui, current, open_menu)
        self._top_line = ButtonLine(0, play_buttons.TOP_LINE)
        self._bottom_line = ButtonLine(BOTTOM_WALL_Y, play_buttons.BOTTOM_LINE)
        self._rewind_held_for = 0

    def label(self, button: Button) -> str:
        session = self._current.session
        if button is not play_buttons.PAUSE or self._is_moving:
            return button.label
        return "Go on" if session.is_running or game_at_title(self._ui, self._current) else "Play"

    def allows(self, action: Action) -> bool:
        """While a game that counts is being steered, only Pause and Menu can be pressed."""
        session = self._current.session
        is_scoring = self._is_moving and session.counts_for_high_score
        match action:
            case Action.NEW_GAME if session.is_running:
                return session.playback.frozen
            case Action.NEW_GAME:
                return game_at_title(self._ui, self._current) is not None
            case Action.JUMP_BACK:
                return session.attempt is not None and (not is_scoring or self._has_just_died)
            case Action.PLAY_OR_PAUSE:
                return session.is_running or not session.board.in_game
            case Action.MARK:
                return session.is_running and not is_scoring
            case Action.RETRY:
                return session.has_mark and not is_scoring
            case Action.REVIEW:
                return session.has_finished_game
        return True

    def panel(self) -> Panel:
        """The row for stepping opens above the others, and leaves them where they are."""
        panel = super().panel()
        if self._current.session.is_stepping:
            return panel
        return panel._replace(buttons=panel.buttons[: len(play_buttons.ALWAYS)])

    def press(self, press: Press) -> None:
        ui, current = self._ui, self._current
        session = current.session
        match press:
            case Steer(_, swiped_from):
                if swiped_from is not None or not session.is_stepping:
                    session.resume()
                session.steer(press)
            case Click():
                self._click(press)
            case Action.MENU:
                self.pause()
                self._open_menu()
            case Action.PLAY_OR_PAUSE if self._is_moving:
                session.pause()
            case Action.CONFIRM | Action.PLAY_OR_PAUSE:
                self._play()
            case Action.NEW_GAME:
                self.pause()
                confirm_leaving_game(ui, current, "NEW GAME", partial(start_new_game, ui, current))
            case Action.COIN if session.is_running or not self._ask_for_initials():
                current.coin()
            case Action.START1 | Action.START2:
                self._start(1 if press is Action.START1 else 2)
            case Action.REVIEW if session.attempt is not None and session.has_finished_game:
                open_review(ui, session.timeline.recording().copy(), session.attempt.start)
            case Action.XRAY:
                ui.view.toggle_xray()
            case Action.GHOST:
                ui.notices.say(f"X-RAY: {ui.view.next_ghost()}".upper())
            case Action.RETRY if not session.has_mark:
                ui.notices.say("MARK A MOMENT FIRST")
            case Action() if press in _ENDS_SCORE:
                act = partial(self._practise, press)
                confirm_ending_score(ui, current, press, _ENDS_SCORE[press], act)
            case Action():
                self._practise(press)

    def update(self, frames: int, held: Held) -> None:
        session = self._current.session
        was_brushed = self._rewind_held_for and not held.rewinding
        self._rewind_held_for = self._rewind_held_for + max(frames, 1) if held.rewinding else 0
        is_at_stake = session.has_score_at_stake
        if held.rewinding and (self._rewind_held_for > _DELIBERATE_HOLD or not is_at_stake):
            session.go_back(session.playback.frames_to_rewind(frames))
            return
        if was_brushed and is_at_stake:
            self._ui.notices.say(self._rewind_hint())
        super().update(frames, held)

    def pause(self) -> None:
        if self._is_moving:
            self._current.session.pause()

    @property
    def _is_moving(self) -> bool:
        session = self._current.session
        return session.is_running and not session.playback.frozen

    @property
    def _has_just_died(self) -> bool:
        board = self._current.session.board
        return board.in_game and (board.dying or board.phase in (Phase.LIFE_LOST, Phase.GAME_OVER))

    def _draw_over_board(self, canvas: Canvas) -> None:
        ui, session = self._ui, self._current.session
        board, practice, playback = session.board, session.practice, session.playback
        plan = getattr(practice.pilot, "plan", ())
        ui.view.draw_xray(canvas, board, explain=playback.frozen, plan=plan)
        is_practice = playback.speed != 1 or practice.pilot is not None or ui.view.xray
        if playback.frozen and not session.is_stepping:
            super()._draw_over_board(canvas)
            draw_paused(canvas, board, ui.controls.device)
        elif playback.frozen or playback.rewound_for or (board.in_game and is_practice):
            wish = practice.stick.direction if playback.frozen else None
            draw_strip(canvas, session.timeline, playback, self._state(), wish)
        elif not board.in_game:
            draw_title(canvas, ui, self._current)
        elif session.has_finished_game:
            font.large_label(canvas, _REVIEW_HINT_Y, review_hint(ui.controls), screen.YELLOW)
        else:
            super()._draw_over_board(canvas)
        if playback.frozen:
            self._top_line.draw(canvas, ui.controls)
            if ui.view.xray is None:
                self._bottom_line.draw(canvas, ui.controls)
        elif self._has_just_died and (hint := self._rewind_hint()):
            font.centred(canvas, BOTTOM_WALL_Y + 1, hint, palette.YELLOW)

    def _state(self) -> str:
        session = self._current.session
        if session.practice.pilot is not None:
            return "AUTOPILOT"
        return (
            self._what_counts() if session.is_running and not session.counts_for_high_score else ""
        )

    def _rewind_hint(self) -> str:
        controls = self._ui.controls
        key = controls.name(Action.REWIND)
        how = "TAP REWIND" if controls.device is Device.TOUCH else key and f"HOLD {key} TO REWIND"
        cost = " (SCORING THEN STOPS)" if self._current.session.counts_for_high_score else ""
        return how and f"{how} AND TRY AGAIN{cost}"

    def _click(self, click: Click) -> None:
        session = self._current.session
        is_touch = self._ui.controls.device is Device.TOUCH
        action = self._top_line.action_at(click) or self._bottom_line.action_at(click)
        if action is not None and session.playback.frozen:
            self.press(action)
        elif session.playback.frozen or not session.board.in_game:
            self._play()
        # Until GAME OVER has gone, a tap is most likely a swipe that fell short.
        elif not is_touch:
            self.press(Action.MENU if session.is_running else Action.CONFIRM)

    def _play(self) -> None:
        current = self._current
        session = current.session
        if session.is_running:
            session.resume()
        elif not self._ask_for_initials():
            is_title = not (session.board.in_game or session.buttons.busy)
            if is_title and (game := game_at_title(self._ui, current)) is not None:
                continue_game(self._ui, current, game)
            else:
                current.play()

    def _practise(self, action: Action) -> None:
        current, say = self._current, self._ui.notices.say
        session = current.session
        match action:
            case Action.FREEZE if session.playback.frozen:
                session.resume()
            case Action.FREEZE:
                session.pause(for_stepping=True)
            case Action.STEP_BACK:
                session.pause(for_stepping=True)
                session.go_back(1)
            case Action.JUMP_BACK if session.attempt is not None:
                session.pause(for_stepping=session.is_stepping)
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
                say("BACK AT THE MARK")
                session.pause(for_stepping=session.is_stepping)
                session.retry()
            case Action.NEXT_LEVEL:
                session.skip_level()
            case Action.PILOT:
                current.set_pilot(current.pilot_name if session.practice.pilot is None else None)
