"""The desktop: a real window, a folder for saved state, and every way of being closed."""

import atexit
import faulthandler
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

import pyxel

from cabinet.formats.files import InputError, printable
from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch
from cabinet.frontend.pacing import CLOCK_STOPS_AFTER, must_restart
from cabinet.frontend.platform import Platform
from cabinet.frontend.saves.folder import Folder, home
from cabinet.frontend.start import start
from cabinet.host.focus import Focus
from cabinet.host.loop import Host, freeze_heap
from cabinet.pilot import PilotError
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH

_NO_DISPLAY: Final = "there is no display to open a window on (`trace` and `shot` need none)"
_HANDOVER: Final = "CABINET_HANDOVER"
"""The variable that names the file which a restarting process leaves for its successor."""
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


def _restart(app: App) -> None:
    """Start again in this process, which `pyxel.reset` would end, and hand over what is in play.

    If there is nowhere to put that, a restart that would lose unsaved games is put off.
    """
    memory = Path("/dev/shm")  # It has room even when the disk is full.
    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="cabinet-", dir=memory if memory.is_dir() else None, delete=False
        ) as file:
            os.environ[_HANDOVER] = file.name
            file.write(app.handover())
    except OSError:
        _take_handover()
        if app.ui.saves.has_unsaved:
            return
    os.execv(sys.executable, sys.orig_argv)


def _take_handover() -> str:
    text = ""
    if name := os.environ.pop(_HANDOVER, ""):
        with suppress(OSError):
            text = Path(name).read_text("utf-8")
            Path(name).unlink()
    return text


def _save_at_exit(app: App) -> None:
    app.save()
    if app.ui.saves.has_unsaved:
        _report("cabinet: storage refused the latest play, which is lost")


def _run(host: Host) -> None:
    app, focus = host.app, Focus()
    began = time.monotonic()
    # No Python runs while the window is minimised, so the restart comes when it is restored. If
    # Pyxel's clock stops first, the window would hang, so a timer that needs no Python exits.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faulthandler.dump_traceback_later(CLOCK_STOPS_AFTER, file=nowhere, exit=True)

    def update() -> None:
        if focus.was_just_lost():
            app.pause()
        elif pyxel.btnp(pyxel.KEY_ALT):
            app.save()  # Pyxel's Alt+R starts the program again without warning.
        host.update()
        if app.has_arcade_buttons and pyxel.btn(pyxel.KEY_ALT):
            pyxel.set_btn(pyxel.KEY_ALT, False)
        if must_restart(time.monotonic() - began, is_idle=app.is_idle):
            _restart(app)

    def guarded(part: Callable[[], None]) -> Callable[[], None]:
        """After an exception Pyxel exits without running `atexit`."""

        def run() -> None:
            try:
                part()
            except PilotError as error:
                app.save()
                print(error, "The game so far is under My games.", sep="\n", file=sys.stderr)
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
    app = start(platform, replace(launch or Launch(), handover=_take_handover()))
    host = Host(app)
    pyxel.icon([row.replace(".", "0").replace("#", f"{palette.YELLOW:x}") for row in _ICON], 8, 0)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    atexit.register(_save_at_exit, app)
    freeze_heap()
    _run(host)
