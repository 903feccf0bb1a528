"""What every screen is handed."""

from dataclasses import dataclass

from cabinet.frontend.board_view import BoardView
from cabinet.frontend.controls import Controls
from cabinet.frontend.notices import Notices
from cabinet.frontend.platform import Platform
from cabinet.frontend.screens.base import Stack
from cabinet.frontend.store import Store


@dataclass(frozen=True)
class Ui:
    platform: Platform
    stack: Stack
    controls: Controls
    notices: Notices
    store: Store
    view: BoardView
