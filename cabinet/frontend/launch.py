"""What a command line or a link asks of one run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.board import Settings
from cabinet.frontend.options import Option
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.ui.screens.ui import Ui


class Handover(NamedTuple):
    """What a process that restarts itself passes on."""

    coins: int
    game: str | None
    """The file of the running game."""
    unsaved: list[Any]
    """The files that storage has refused."""


@dataclass(frozen=True)
class Launch:
    adjust: Callable[[Settings], Settings] = lambda stored: stored
    """Lays this run's settings over the stored ones."""
    options: Mapping[Option[Any], Any] = field(default_factory=dict)
    """Options for this run only. The menu can still change them."""
    dealt_maze: tuple[str, int] | None = None
    """The style and seed of the maze that `adjust` chooses, so that the screen can name it."""
    xray: str | None = None
    pilot: str | None = None
    watch: Timeline | None = None
    """A replay to open the viewer on, at the timeline's present."""
    frame: int | None = None
    """The frame at which the viewer starts, frozen."""
    record: Path | None = None
    is_kiosk: bool = False
    open_screen: Callable[[Ui], None] | None = None
    """Called at the start, to open a screen over the board."""
    handover: str = ""
    """What `App.handover` returned in the process that this one replaces."""
