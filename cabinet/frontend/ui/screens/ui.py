"""What every screen is handed."""

from dataclasses import dataclass

from cabinet.frontend.input.controls import Controls
from cabinet.frontend.platform import Platform
from cabinet.frontend.saves.store import Store
from cabinet.frontend.ui.board_view import BoardView
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.screens.base import Stack


@dataclass(frozen=True)
class Ui:
    platform: Platform
    stack: Stack
    controls: Controls
    notices: Notices
    store: Store
    view: BoardView
