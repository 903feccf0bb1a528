"""The cabinet for visitors: coins, start buttons and sticks. Only a long press opens the menu."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from cabinet.board import Board, Phase, Picture, Settings, screen
from cabinet.frontend.app import App
from cabinet.frontend.arcade import Arcade
from cabinet.frontend.context import Ui, with_text
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.input.bindings import STEERING
from cabinet.frontend.input.reader import Inputs
from cabinet.frontend.play import sides
from cabinet.frontend.play.game import GameScreen
from cabinet.frontend.play.initials import InitialsScreen
from cabinet.frontend.play.menu import open_main_menu
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Panel, Sides
from cabinet.frontend.ui.screen import Control, Screen, key_only
from cabinet.render.monitor import FPS

LONG_PRESS: Final = 5 * FPS
_MENU_TIMEOUT: Final = 120 * FPS
_INITIALS_TIMEOUT: Final = 30 * FPS
_TOP_TEN_FRAMES: Final = 6 * FPS
_BOTH_STARTS: Final = (Action.START1, Action.START2)


class _AttractingArcade(Arcade):
    def board_settings(self) -> Settings:
        """The arcade's free play has no attract mode, so it is imitated with coins."""
        if self.settings.coinage == "free":
            return replace(self.settings, coinage=Settings().coinage)
        return self.settings


def _is_free(ui: Ui) -> bool:
    return ui.arcade.settings.coinage == "free"


def _coin_slot(ui: Ui) -> Control:
    return key_only(ui.arcade.coin, Action.COIN, when=not _is_free(ui))


class _Attract(Screen):
    """After each game, the demo's too, it shows the top ten, which needs no room at the sides."""

    is_menu = False

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._top_ten_frames = 0

    @property
    def sounding(self) -> Board:
        return self._ui.arcade.board

    def controls(self) -> Sequence[Control]:
        return [
            key_only(lambda: self._start(1), Action.START1, Action.CONFIRM, Action.PLAY_OR_PAUSE),
            key_only(lambda: self._start(2), Action.START2),
            _coin_slot(self._ui),
        ]

    def panel(self) -> Panel:
        ui = self._ui
        top_ten = sides.top_ten(ui, ui.arcade.top_ten_key)
        if self._top_ten_frames > 0 and ui.arcade.board.phase is Phase.ROLL_CALL:
            return Panel(words=top_ten, is_wide=True)
        return Panel(sides=Sides(sides.how_to_play(ui), top_ten))

    def update(self, frames: int, held: Held) -> None:
        ui, arcade = self._ui, self._ui.arcade
        if arcade.board.phase is Phase.GAME_OVER and ui.library.top_ten(arcade.top_ten_key):
            self._top_ten_frames = _TOP_TEN_FRAMES
        elif self._top_ten_frames > 0 and not arcade.unspent_coins:
            self._top_ten_frames -= frames
            return
        arcade.run(frames, None)

    def draw(self, canvas: Canvas) -> None:
        ui, board = self._ui, self._ui.arcade.board
        picture = ui.picture(board, best=ui.library.high_score(ui.arcade.top_ten_key))
        if not board.in_game and not board.credits:
            hint = "PRESS START" if _is_free(ui) else "INSERT COIN"
            picture = with_text(picture, 9, 2, hint, screen.YELLOW)
        if _is_free(ui) and not board.in_game:
            picture = with_text(picture, 2, 35, "FREE PLAY", screen.WHITE)
        ui.draw(canvas, picture)

    def _start(self, players: int) -> None:
        ui = self._ui
        if _is_free(ui) or ui.arcade.count_credits() >= players:
            self._top_ten_frames = 0
            ui.arcade.play(players, ("AAA", "AAA"))
            ui.stack.push(_VisitorsGame(ui))
        else:
            ui.notices.say("Two players need two credits." if players == 2 else "Insert a coin.")


class _VisitorsGame(GameScreen):
    """It has no buttons, and it stands still only under the owner's menu."""

    def controls(self) -> Sequence[Control]:
        return [_coin_slot(self._ui)]

    def update(self, frames: int, held: Held) -> None:
        # The owner's press on both start buttons has also started a game, which waits.
        self._resume()
        if not self._ui.input.is_down(*_BOTH_STARTS) or any(self._timeline.board.points_by_player):
            super().update(frames, held)

    def finish(self) -> None:
        ui = self._ui
        ui.stack.pop()
        for entry in reversed(self._game.entries()):
            if ui.library.place(entry):
                ui.stack.push(_VisitorsInitials(ui, entry))

    def _picture(self) -> Picture:
        board = self._timeline.board
        return self._ui.picture(board, best=max(self._best, *board.points_by_player))


class _VisitorsInitials(InitialsScreen):
    """The arcade's way: start goes from letter to letter, and the letters stand however it ends."""

    def __init__(self, ui: Ui, entry: Entry) -> None:
        super().__init__(ui, entry, is_remembered=False)
        self._uses_stick = True

    @property
    def player(self) -> int | None:
        is_table = self._ui.options.cocktail and len(self._entry.game.scores) == 2
        return self._entry.player if is_table else None

    def controls(self) -> Sequence[Control]:
        return [each for each in super().controls() if not each.is_shown]

    def _is_panel_button(self, key: str) -> bool:
        action = self._ui.input.bindings.action(key)
        is_stick = action in STEERING and self.player is not None
        return is_stick or (key.isdigit() and action is not None) or super()._is_panel_button(key)


class Kiosk(App):
    first_screen = _Attract
    game_screen = _VisitorsGame
    new_arcade = _AttractingArcade
    is_fullscreen = True
    has_arcade_buttons = True
    _held_for = 0

    @property
    def shows_pointer(self) -> bool:
        return not self._is_for_visitors

    @property
    def _is_for_visitors(self) -> bool:
        return isinstance(self.ui.stack.top, _Attract | _VisitorsGame | _VisitorsInitials)

    def update(self, inputs: Inputs) -> None:
        super().update(inputs)
        ui, top = self.ui, self.ui.stack.top
        is_held = ui.input.is_down(Action.MENU) or ui.input.is_down(*_BOTH_STARTS)
        self._held_for = self._held_for + 1 if is_held and self._is_for_visitors else 0
        if self._held_for == LONG_PRESS:
            self._open_menu()
        elif isinstance(top, _VisitorsInitials) and self._frames_since_press > _INITIALS_TIMEOUT:
            self._frames_since_press = 0
            top.finish()
        elif not self._is_for_visitors and self._frames_since_press > _MENU_TIMEOUT:
            if top.sounding is None:
                ui.stack.pop()

    def _open_menu(self) -> None:
        """A free game that only the owner's press has started is too short to have been saved."""
        ui = self.ui
        if ui.arcade.is_running and _is_free(ui) and not any(ui.arcade.board.points_by_player):
            ui.arcade.put_aside()
            ui.stack.close_all()
        open_main_menu(ui)

    def _press(self, press: Press | None) -> None:
        if not (self._is_for_visitors and press in (Action.MUTE, Action.FULLSCREEN)):
            super()._press(press)
