"""What the cabinet is started with: its platform, and what a command line or a link asks for."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cabinet.board import Settings
from cabinet.frontend.saves.files import Storage

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Platform(NamedTuple):
    """What differs between the desktop and the web."""

    storage: Storage
    report: Callable[[str], None]
    """Takes the full line of a warning."""
    quit: Callable[[], None] | None = None
    is_page: bool = False
    writer: "Executor | None" = None
    """A thread that writes files, so that a slow disk delays no frame."""
    save_file: Callable[[str, bytes], object] | None = None
    """Gives the player a file, and returns its path or name. Raises OSError."""
    share: Callable[[], object] | None = None
    """Opens the page's dialog for links, downloads and uploads."""
    clock: Callable[[], float] = time.perf_counter
    now: Callable[[], float] = time.time

    @property
    def rotations(self) -> tuple[int, ...]:
        """A page's canvas cannot change its shape, and a phone turns by itself."""
        return (0, 180) if self.is_page else (0, 90, 180, 270)


class Launch(NamedTuple):
    adjust: Callable[[Settings], Settings] = lambda stored: stored
    """Lays this run's settings over the stored ones."""
    options: Mapping[str, Any] = {}
    """Options for this run only, by name. The menu can still change them."""
    generated_maze: tuple[str, int] | None = None
    """The style and seed of the maze that `adjust` chooses, so that the screen can name it."""
    xray: str | None = None
    pilot: str | None = None
    """With either of these, and no `open_screen`, the cabinet opens in practice."""
    open_screen: Callable[[Any], object] | None = None
    """Called with the `Ui` at the start, to open a screen over the title."""
    record: Path | None = None
    is_kiosk: bool = False
    handover: str = ""
    """What `App.handover` returned in the process that this one replaces."""
