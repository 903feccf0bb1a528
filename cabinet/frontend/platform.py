"""What differs between the desktop and the web, and between one run and the next."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cabinet.board import Settings
from cabinet.frontend.storage import Storage
from cabinet.frontend.timeline import Timeline


@dataclass(frozen=True)
class Platform:
    storage: Storage
    report: Callable[[str], None]
    """Takes the full line of a warning."""
    quit: Callable[[], None] | None = None
    pilot_budget: int | None = None
    is_page: bool = False
    clock: Callable[[], float] = time.perf_counter
    now: Callable[[], float] = time.time

    @property
    def rotations(self) -> tuple[int, ...]:
        """A page's canvas cannot change its shape, and a phone turns by itself."""
        return (0, 180) if self.is_page else (0, 90, 180, 270)


@dataclass(frozen=True)
class Launch:
    """What a command line or a link asks for."""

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
    open_screen: Callable[[Any], None] | None = None
    """Is given the `Ui`, to push a screen of its own."""
