"""What differs between the desktop and the web."""

import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass

from cabinet.frontend.saves.storage import Storage


@dataclass(frozen=True)
class Platform:
    storage: Storage
    report: Callable[[str], None]
    """Takes the full line of a warning."""
    quit: Callable[[], None] | None = None
    pilot_budget: int | None = None
    is_page: bool = False
    writer: Executor | None = None
    """A thread that writes files, so that a slow disk delays no frame."""
    save_file: Callable[[str, bytes], object] | None = None
    """Gives the player a file, and returns its path or name. Raises OSError."""
    clock: Callable[[], float] = time.perf_counter
    now: Callable[[], float] = time.time

    @property
    def rotations(self) -> tuple[int, ...]:
        """A page's canvas cannot change its shape, and a phone turns by itself."""
        return (0, 180) if self.is_page else (0, 90, 180, 270)
