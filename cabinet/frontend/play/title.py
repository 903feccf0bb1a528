"""The title: the board in attract mode, and the ways to start a game."""

import time
from collections.abc import Sequence

from cabinet.board import Board
from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held
from cabinet.frontend.play import sides
from cabinet.frontend.play.game import continue_game, start_game
from cabinet.frontend.play.menu import open_main_menu
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Panel, Sides
from cabinet.frontend.ui.screen import Control, Screen, key_only


def today(ui: Ui) -> int:
    """The local date as `date.toordinal` counts it. `datetime` is slow to import."""
    now = ui.platform.now()
    return int(now + time.localtime(now).tm_gmtoff) // 86_400 + 719_163


def daily_puzzle(ui: Ui) -> Control:
    """Under it is the run of days, which lasts until a whole day has been missed."""
    detail = ""
    match ui.preferences.progress("daily"):
        case [int(last), int(run)] if last >= (day := today(ui)) - 1:
            detail = f"{plural(run, 'day')} in a row{' ✓' if last >= day else ''}"
    return Control("Daily puzzle", ui.opener("puzzle", "daily"), detail=detail)


class TitleScreen(Screen):
    def __init__(self, ui: Ui) -> None:
        self._ui = ui

    @property
    def sounding(self) -> Board:
        return self._ui.arcade.board

    def controls(self) -> Sequence[Control]:
        ui = self._ui
        controls = [Control("Play", lambda: start_game(ui, 1))]
        if (game := ui.library.unfinished()) is not None:
            controls.append(
                Control("Continue", lambda: continue_game(ui, game), detail=game.summary)
            )
        return [
            *controls,
            daily_puzzle(ui),
            Control("Two players", lambda: start_game(ui, 2), (Action.START2,)),
            Control("Menu", lambda: open_main_menu(ui), (Action.MENU,)),
            key_only(lambda: start_game(ui, 1), Action.NEW_GAME, Action.TAP),
            key_only(ui.arcade.coin, Action.COIN),
        ]

    def panel(self) -> Panel:
        ui = self._ui
        return Panel(
            words=sides.changed_settings(ui, ui.arcade.settings, ui.options.game_speed),
            sides=Sides(sides.how_to_play(ui), sides.top_ten(ui, ui.arcade.top_ten_key)),
        )

    def update(self, frames: int, held: Held) -> None:
        self._ui.arcade.run(frames, None)

    def pause(self) -> None:
        """Whoever comes back from a game finds the cursor on Play."""
        if self._ui.arcade.is_running:
            self.cursor = 0

    def draw(self, canvas: Canvas) -> None:
        ui = self._ui
        best = ui.library.high_score(ui.arcade.top_ten_key)
        ui.draw(canvas, ui.picture(ui.arcade.board, is_still=ui.stack.top is not self, best=best))
