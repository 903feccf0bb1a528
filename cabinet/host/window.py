"""The desktop: a real window, a folder for saved state, and every way of being closed."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

import pyxel

from cabinet.board import Settings
from cabinet.formats.files import InputError, printable
from cabinet.frontend.canvas import HEIGHT, WIDTH
from cabinet.host.app import App, Platform
from cabinet.host.pacing import FPS
from cabinet.host.shelf import Folder
from cabinet.render import palette

_NO_DISPLAY: Final = "there is no display to open a window on (`trace` and `shot` need none)"
_ICON: Final = (
    "..####..",
    ".######.",
    "######..",
    "####....",
    "####....",
    "######..",
    ".######.",
    "..####..",
)


@contextmanager
def _quietly() -> Iterator[None]:
    """Pyxel fails by panicking, which prints from Rust before Python hears of it."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)


def _open_window() -> None:
    if sys.platform.startswith("linux") and "SDL_VIDEODRIVER" not in os.environ:
        # Left to choose, SDL falls back on a driver that shows nothing.
        named = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        drivers = [driver for driver, variable in named.items() if os.environ.get(variable)]
        if not drivers:
            raise InputError("cabinet", None, _NO_DISPLAY)
        os.environ["SDL_VIDEODRIVER"] = ",".join(drivers)
    try:
        with _quietly():
            pyxel.init(WIDTH, HEIGHT, "Cabinet", FPS, pyxel.KEY_NONE, capture_sec=0)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as panic:
        raise InputError("cabinet", None, f"{_NO_DISPLAY}: {panic}") from None


def _home() -> Path:
    if chosen := os.environ.get("CABINET_HOME"):
        return Path(chosen).expanduser().absolute()
    # If the folder cannot be made, go on with its usual name: the store will say so, once.
    with suppress(BaseException), _quietly():
        return Path(pyxel.user_data_dir("cabinet", "cabinet"))
    return Path(os.path.expanduser("~/.pyxel/cabinet/cabinet"))  # noqa: PTH111 - never raises


def _report(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def play(
    adjust: Callable[[Settings], Settings] = lambda settings: settings,
    prepare: Callable[[App], None] = lambda app: None,
    record: Path | None = None,
) -> None:
    """Open the cabinet, and run it until the process ends."""
    # Pyxel changes the working directory.
    home, record = _home(), record and record.absolute()
    # SDL turns a signal that has no handler into a request to quit, which it hears even while
    # the window is minimised and no Python runs.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _open_window()
    app = App(Platform(Folder(home), _report, pyxel.fullscreen, pyxel.quit), adjust, record=record)
    pyxel.icon([row.replace(".", "0").replace("#", f"{palette.YELLOW:x}") for row in _ICON], 8, 0)
    prepare(app)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    atexit.register(app.save)

    def guarded(part: Callable[[], None]) -> Callable[[], None]:
        """After an exception Pyxel exits without running `atexit`."""

        def run() -> None:
            try:
                part()
            except BaseException:
                app.save()
                raise

        return run

    pyxel.run(guarded(app.update), guarded(app.draw))
