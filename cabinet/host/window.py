"""The desktop: a real window, a folder for saved state, and every way of being closed."""

import atexit
import faulthandler
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final

import pyxel

from cabinet.formats.files import printable
from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.pacing import CLOCK_STOPS_AFTER, must_restart
from cabinet.frontend.saves.folder import open_home, save_new_file
from cabinet.frontend.start import start
from cabinet.host.display import focus_reader, open_window
from cabinet.host.loop import freeze_heap
from cabinet.host.panel_host import PanelHost
from cabinet.render.resources import Resources

_HANDOVER: Final = "CABINET_HANDOVER"
"""The variable in which a restarting process tells its successor what is in play."""


def _report(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def _restart(app: App) -> None:
    """Start again in this process, which `pyxel.reset` would end, and hand over what is in play.

    A restart that would lose play which could not be saved is put off.
    """
    if not app.save():
        return
    os.environ[_HANDOVER] = app.handover()
    words = sys.orig_argv
    if sys.platform == "win32":  # There, `execv` joins the words with spaces, and quotes none.
        words = [subprocess.list2cmdline([word]) for word in words]
    os.execv(sys.executable, words)


def _save_at_exit(app: App) -> None:
    if not app.save():
        _report("cabinet: storage refused the latest play, which is lost")


def _run(host: PanelHost) -> None:
    app, has_focus, had_focus = host.app, focus_reader(), False
    began = time.monotonic()
    # No Python runs while the window is minimised, so the restart comes when it is restored. If
    # Pyxel's clock stops first, the window would hang, so a timer that needs no Python exits.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faulthandler.dump_traceback_later(CLOCK_STOPS_AFTER, file=nowhere, exit=True)

    def update() -> None:
        nonlocal had_focus
        if bool(has_focus()) != had_focus:
            had_focus = not had_focus
            (host.ignore_mouse if had_focus else app.pause)()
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
            except BaseException as error:
                app.save()
                from cabinet.pilot import PilotError

                if not isinstance(error, PilotError):
                    raise
                print(error, "The game so far is under Practice.", sep="\n", file=sys.stderr)
                sys.stderr.flush()
                os._exit(1)  # Pyxel would print a traceback of its own.

        return run

    pyxel.run(guarded(update), guarded(host.draw))


def play(launch: Launch, resources: Resources | None = None, scale: int | None = None) -> None:
    """Open the cabinet, and run it until the process ends."""
    # SDL turns a signal that has no handler into a request to quit, which it hears even while
    # the window is minimised and no Python runs.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    platform = Platform(
        open_home(), _report, pyxel.quit, writer=ThreadPoolExecutor(1), save_file=save_new_file
    )
    app = start(platform, launch._replace(handover=os.environ.pop(_HANDOVER, "")))
    has_room = open_window(scale, on_its_side=app.quarter_turns % 2 == 1, with_sides=True)
    host = PanelHost(app, resources, has_room=has_room)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    atexit.register(_save_at_exit, app)
    freeze_heap()
    _run(host)
