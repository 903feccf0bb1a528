"""What a home cabinet and a kiosk share: the board runs, and a finished game enters the top ten."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from cabinet.board import Board, Phase, Rules
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Held
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.saved_games import high_score
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.initials import ask_for_initials
from cabinet.frontend.ui.screens.strip import STRIP_Y
from cabinet.frontend.ui.screens.top_ten import draw_top_ten
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH
from cabinet.replay import MAX_FRAMES

_TOP_TEN_FRAMES: Final = 6 * FPS
_IDLE_AFTER: Final = 60 * FPS


class BoardScreen(Screen):
    def __init__(self, ui: Ui, current: CurrentGame, open_menu: Callable[[], None]) -> None:
        self._ui = ui
        self._current = current
        self._open_menu = open_menu
        self._top_ten_frames = 0
        """After the demo game, the top ten covers the board for this many more frames."""

    @property
    def sounding(self) -> Board | None:
        playback = self._current.session.playback
        return None if playback.frozen or playback.rewound_for else self._current.session.board

    @property
    def player(self) -> int | None:
        board = self._current.session.board
        is_table = self._ui.preferences[options.COCKTAIL] and board.in_game and board.players == 2
        return board.player if is_table else None

    @property
    def is_idle(self) -> bool:
        return self._current.session.idle_frames > _IDLE_AFTER and not self._current.has_credit

    def update(self, frames: int, held: Held) -> None:
        current = self._current
        session = current.session
        session.practice.stick.held = held.direction
        self._top_ten_frames = 0 if session.buttons.busy else max(self._top_ten_frames - frames, 0)
        if self._top_ten_frames or (not session.board.in_game and self._ask_for_initials()):
            return
        board = session.board
        frame, was_demo = board.frame, board.phase is Phase.GAME_OVER and not board.in_game
        current.run(frames, self._ui.preferences[options.TURN_ASSIST])
        if frame <= MAX_FRAMES < board.frame:
            self._ui.notices.warn("A GAME IS SAVED FOR 24 HOURS, AND THIS ONE IS LONGER")
        if not board.in_game:
            self._ask_for_initials()
            if was_demo and board.phase is Phase.ROLL_CALL and session.idle_frames > 10 * FPS:
                has_scores = bool(self._ui.library.top_ten(top_ten_key(current.settings)))
                self._top_ten_frames = _TOP_TEN_FRAMES * has_scores

    def draw(self, canvas: Canvas) -> None:
        current = self._current
        if self._top_ten_frames:
            draw_top_ten(canvas, self._ui, top_ten_key(current.settings))
        else:
            self._ui.view.draw(canvas, current.session.board, high_score(self._ui, current))
            self._draw_over_board(canvas)
            if self._ui.saves.has_unsaved:
                font.label(canvas, WIDTH, HEIGHT - 7, "NOT SAVED", palette.RED)

    def _draw_over_board(self, canvas: Canvas) -> None:
        """Draw the labels that stay on screen during a game."""
        session = self._current.session
        rules = session.board.settings.rules
        if session.is_running and not session.counts_for_high_score:
            font.label(canvas, 0, STRIP_Y + 1, self._what_counts(), palette.GREY)
        if session.is_running and session.board.players == 2 and not session.playback.frozen:
            font.centred(canvas, STRIP_Y + 1, f"PLAYER {session.board.player}", palette.CYAN)
        if session.is_running and rules != Rules():
            only_chip = replace(rules, speed_up=False) == Rules()
            sign = "SPEED-UP CHIP" if only_chip else "RULES CHANGED"
            font.label(canvas, WIDTH, STRIP_Y + 1, sign, palette.PINK)

    def _what_counts(self) -> str:
        """The label of a game that has stopped counting."""
        points = self._current.session.standing_points
        return f"ONLY {points} COUNTS" if points else "NO HIGH SCORE"

    def _ask_for_initials(self) -> bool:
        return ask_for_initials(self._ui, self._current)

    def _start(self, players: int) -> None:
        """Press a start button, and say so if that needs more credits."""
        current = self._current
        session = current.session
        if session.is_running or self._ask_for_initials():
            return
        board = session.board
        is_paid = board.credits >= players or session.buttons.busy or board.coins_pending
        if current.is_free_play:
            current.play(players)
        elif is_paid:
            current.start(players)
        else:
            self._say_credits_are_needed(players)

    def _say_credits_are_needed(self, players: int) -> None:
        need = "TWO PLAYERS NEED TWO CREDITS" if players == 2 else "A GAME NEEDS A CREDIT"
        key = "" if self._ui.is_kiosk else self._ui.controls.name(Action.COIN)
        self._ui.notices.say(f"{need}: {key} PUTS IN A COIN" if key else need)
