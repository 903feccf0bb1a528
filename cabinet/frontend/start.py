"""Puts the cabinet together."""

from cabinet.frontend.app import App
from cabinet.frontend.input.bindings import Bindings
from cabinet.frontend.input.controls import Controls
from cabinet.frontend.launch import Launch
from cabinet.frontend.pacing import Pacer
from cabinet.frontend.platform import Platform
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.recorder import Recorder
from cabinet.frontend.saves.storage import Faults
from cabinet.frontend.saves.store import Store
from cabinet.frontend.ui.board_view import BoardView
from cabinet.frontend.ui.menus.main import MainMenu
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.screens.base import Stack
from cabinet.frontend.ui.screens.kiosk import KioskScreen
from cabinet.frontend.ui.screens.play import PlayScreen
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch import WatchScreen
from cabinet.replay import Replay


def start(platform: Platform, launch: Launch) -> App:
    notices = Notices()

    def warn(brief: str, line: str) -> None:
        notices.warn(brief)
        platform.report(line)

    faults = Faults(platform.storage, warn)
    store = Store(platform.storage, faults)
    controls = Controls(Bindings(store.choice("bindings", {})))
    ui = Ui(platform, Stack(), controls, notices, store, BoardView(store))
    current = CurrentGame(
        launch.adjust(store.settings()),
        store,
        Library(platform.storage, faults, store, platform.now, platform.writer),
        recorder=None if launch.record is None else Recorder(launch.record, platform.report, warn),
        pilot_budget=platform.pilot_budget,
        is_kiosk=launch.is_kiosk,
    )
    first_screen = KioskScreen if launch.is_kiosk else PlayScreen
    ui.stack.push(first_screen(ui, current, lambda: MainMenu(ui, current).open()))
    if launch.dealt_maze is not None:
        DealtMazes(store).add(*launch.dealt_maze)
    ui.view.show_xray(launch.xray)
    current.set_pilot(launch.pilot)
    if launch.watch is not None:
        ui.stack.push(WatchScreen(ui, current, launch.watch, freeze_at=launch.frame))
    if launch.open_screen is not None:
        launch.open_screen(ui)
    if store.option("muted"):
        notices.warn("SOUND OFF")

    def open_viewer(replay: Replay) -> None:
        ui.stack.push(WatchScreen(ui, current, Timeline(replay)))

    return App(ui, current, Pacer(platform.clock), open_viewer)
