"""Puts the cabinet together."""

import json

from cabinet.frontend import options
from cabinet.frontend.app import App
from cabinet.frontend.input.bindings import Bindings
from cabinet.frontend.input.controls import Controls
from cabinet.frontend.launch import Handover, Launch
from cabinet.frontend.pacing import Pacer
from cabinet.frontend.platform import Platform
from cabinet.frontend.play.checkpoints import timeline_of
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.recorder import Recorder
from cabinet.frontend.saves.saves import Saves
from cabinet.frontend.ui.board_view import BoardView
from cabinet.frontend.ui.menus.main import MainMenu
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.screens.base import Stack
from cabinet.frontend.ui.screens.kiosk import KioskScreen
from cabinet.frontend.ui.screens.play import PlayScreen
from cabinet.frontend.ui.screens.starting import continue_game
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch import WatchScreen
from cabinet.replay import Replay


def start(platform: Platform, launch: Launch) -> App:
    notices = Notices()

    def warn(brief: str, line: str) -> None:
        if brief:
            notices.warn(brief)
        platform.report(line)

    handover = Handover(*json.loads(launch.handover)) if launch.handover else Handover(0, None, [])
    files = Files(platform.storage, warn, platform.writer)
    files.restore(handover.unsaved)
    preferences = Preferences(files, launch.options)
    recorder = None if launch.record is None else Recorder(launch.record, warn, platform.writer)
    saves = Saves(files, preferences, platform.now, recorder)
    controls = Controls(Bindings(preferences.bindings))
    ui = Ui(platform, Stack(), controls, notices, saves, BoardView(preferences), launch.is_kiosk)
    current = CurrentGame(
        launch.adjust(preferences.settings()),
        saves.hear,
        pilot_budget=platform.pilot_budget,
        keeps_board=recorder is not None,
        always_attracts=launch.is_kiosk,
    )
    first_screen = KioskScreen if launch.is_kiosk else PlayScreen
    ui.stack.push(first_screen(ui, current, lambda: MainMenu(ui, current).open()))
    if launch.dealt_maze is not None:
        saves.dealt_mazes.add(*launch.dealt_maze)
    ui.view.show_xray(launch.xray)
    current.set_pilot(launch.pilot)
    if launch.watch is not None:
        ui.stack.push(WatchScreen(ui, current, launch.watch, freeze_at=launch.frame))
    if launch.open_screen is not None:
        launch.open_screen(ui)
    _take_over_from(handover, ui, current)
    if preferences[options.MUTED]:
        notices.warn("SOUND OFF")

    def open_viewer(replay: Replay) -> None:
        ui.stack.push(WatchScreen(ui, current, timeline_of(replay)))

    return App(ui, current, Pacer(platform.clock), open_viewer, launch.adjust)


def _take_over_from(handover: Handover, ui: Ui, current: CurrentGame) -> None:
    """A running game brings its credits with it, since its replay holds the coins."""
    game = next((game for game in ui.library.games() if game.file == handover.game), None)
    if game is not None:
        continue_game(ui, current, game)
    else:
        for _ in range(handover.coins):
            current.coin()
