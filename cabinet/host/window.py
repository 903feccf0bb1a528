"""The desktop: a real window, a folder for saved state, and every way of being closed."""

import atexit
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

import pyxel

from cabinet.formats.files import InputError, printable
from cabinet.frontend.launch import Launch
from cabinet.frontend.pacing import LONGEST_RUN, must_restart
from cabinet.frontend.platform import Platform
from cabinet.frontend.saves.folder import Folder, home
from cabinet.frontend.start import start
from cabinet.host.focus import Focus
from cabinet.host.loop import Host, freeze_heap
from cabinet.pilot import PilotError
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH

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


def open_window() -> None:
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


def _report(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def _restart() -> None:
    """In the same process, which `pyxel.reset` would end."""
    os.execv(sys.executable, sys.orig_argv)


def _run(host: Host) -> None:
    app, focus = host.app, Focus()
    began = time.monotonic()
    # A minimised window gets no updates, and so has nothing left to save.
    when_minimised = threading.Timer(LONGEST_RUN + 60, _restart)
    when_minimised.daemon = True
    when_minimised.start()

    def update() -> None:
        if focus.was_just_lost():
            app.pause()
        elif pyxel.btnp(pyxel.KEY_ALT):
            app.save()  # Pyxel's Alt+R starts the program again without warning.
        host.update()
        if app.has_arcade_buttons and pyxel.btn(pyxel.KEY_ALT):
            pyxel.set_btn(pyxel.KEY_ALT, False)
        if must_restart(time.monotonic() - began, is_idle=app.is_idle):
            app.save()
            _restart()

    def guarded(part: Callable[[], None]) -> Callable[[], None]:
        """After an exception Pyxel exits without running `atexit`."""

        def run() -> None:
            try:
                part()
            except PilotError as fault:
                app.save()
                print(fault, "The game so far is under My games.", sep="\n", file=sys.stderr)
                sys.stderr.flush()
                os._exit(1)  # Pyxel would print a traceback of its own.
            except BaseException:
                app.save()
                raise

        return run

    pyxel.run(guarded(update), guarded(host.draw))


def play(launch: Launch | None = None) -> None:
    """Open the cabinet, and run it until the process ends."""
    # SDL turns a signal that has no handler into a request to quit, which it hears even while
    # the window is minimised and no Python runs.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    folder = Path.cwd()
    open_window()
    os.chdir(folder)  # Pyxel has left it, but the user's paths and a restart need it.
    platform = Platform(Folder(home()), _report, pyxel.quit, writer=ThreadPoolExecutor(1))
    app = start(platform, launch or Launch())
    host = Host(app)
    pyxel.icon([row.replace(".", "0").replace("#", f"{palette.YELLOW:x}") for row in _ICON], 8, 0)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    atexit.register(app.save)
    freeze_heap()
    _run(host)
