"""What a command line or a link asks of one run."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cabinet.board import Settings
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.ui.screens.ui import Ui


@dataclass(frozen=True)
class Launch:
    adjust: Callable[[Settings], Settings] = lambda stored: stored
    """Lays this run's settings over the stored ones."""
    dealt_maze: tuple[str, int] | None = None
    """The style and seed of the maze that `adjust` chooses, so that the screen can name it."""
    xray: str | None = None
    pilot: str | None = None
    watch: Timeline | None = None
    """A replay to open the viewer on, at the timeline's present."""
    frame: int | None = None
    """Go there first, and freeze."""
    record: Path | None = None
    is_kiosk: bool = False
    open_screen: Callable[[Ui], None] | None = None
    """It pushes a screen of its own."""
