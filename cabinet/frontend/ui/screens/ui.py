"""What every screen is handed."""

from dataclasses import dataclass

from cabinet.frontend.input.controls import Controls
from cabinet.frontend.platform import Platform
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.saves import Saves
from cabinet.frontend.ui.board_view import BoardView
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.screens.base import Stack


@dataclass(frozen=True)
class Ui:
    platform: Platform
    stack: Stack
    controls: Controls
    notices: Notices
    saves: Saves
    view: BoardView
    is_kiosk: bool

    @property
    def preferences(self) -> Preferences:
        return self.saves.preferences

    @property
    def library(self) -> Library:
        return self.saves.library
