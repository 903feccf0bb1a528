"""Whole visits to the real window, by real keys, a real mouse and SDL's virtual pad."""

import json
import signal
import sys

import pytest

from tests.desktop import open_window, wait_for
from tests.rig import Cabinet

pytestmark = pytest.mark.slow

# The cabinet at twenty times its speed. It writes down what it shows, and SIGUSR1 taps a pad's A.
WATCHED = """
import ctypes, json, pathlib, signal, sys
import pyxel
from cabinet.cli import main
from cabinet.formats.files import write_atomic
from cabinet.frontend.pacing import Pacer
from cabinet.host.panel_host import PanelHost

sdl = ctypes.CDLL("libSDL2-2.0.so.0")
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
sdl.SDL_InitSubSystem(0x2000)
pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))
taps, shown, draw = [], [], PanelHost.draw
signal.signal(signal.SIGUSR1, lambda *_: taps.append(1))
Pacer.due = lambda *_, **__: int(sys.argv[2])

def watch(host):
    draw(host)
    sdl.SDL_JoystickSetVirtualButton(pad, 0, taps.pop() if taps else 0)
    labels = [button.label for button in host.app.panel().buttons]
    spots = [spot for spot in host.spots if spot.patch.control is not None]
    places = {labels[patch.control]: (x + 9, y + 5) for x, y, patch in spots}
    shown.append([len(host.app.ui.library.played()), places])
    if shown[-14:] == shown[-1:] * 14 != shown[-15:-1]:
        write_atomic(pathlib.Path(sys.argv[1]), json.dumps(shown[-1]), sync=False)

PanelHost.draw = watch
main(sys.argv[3:])
"""


def watched(display, path, speed, *flags, **variables):
    command = (sys.executable, "-c", WATCHED, path, str(speed))
    return open_window(display, *flags, command=command, **variables)


def wait_for_button(path, label, games=None):
    """Gives its place, once it has been there for a moment."""

    def find():
        played, places = json.loads(path.read_text()) if path.exists() else (0, {})
        return games in (None, played) and places.get(label)

    return wait_for(find, f"{label}, after {games} games")


def click(window, place):
    window.xdotool(
        "mousemove", "--window", window.id, *map(str, place), "sleep", "0.4", "click", "1"
    )


@pytest.mark.parametrize("device", ["keys", "mouse", "pad"])
def test_five_games_in_a_row_take_one_press_each(display, tmp_path, home, device):
    path = tmp_path / "shown.json"
    with watched(display, path, 20, "--lives", 1, "--scale", 1) as window:
        for game in range(5):
            place = wait_for_button(path, "Play again" if game else "Play", game)
            if device == "keys":
                window.xdotool("key", "Return")
            elif device == "mouse":
                click(window, place)
            else:
                window.process.send_signal(signal.SIGUSR1)
        wait_for_button(path, "Play again", 5)
    library = Cabinet(home, lives=1).library
    assert len(library.top_ten(library.played()[0].settings)) == 5


def test_a_click_that_brings_back_the_focus_does_not_resume(display, tmp_path):
    path, other = tmp_path / "shown.json", tmp_path / "other.json"
    with watched(display, path, 1, "--scale", 1) as window:
        click(window, wait_for_button(path, "Play"))
        wait_for_button(path, "Pause")
        window.xdotool("windowmove", window.id, "280", "30")
        flags = "--scale", 1, "--rotation", 90
        with watched(display, other, 1, *flags, CABINET_HOME=str(tmp_path / "other")) as second:
            second.xdotool("windowmove", second.id, "0", "350")
            click(window, wait_for_button(path, "Resume"))
            wait_for(lambda: window.xdotool("getactivewindow").strip() == window.id, "the focus")
            window.xdotool("sleep", "1", "key", "m")
            click(window, wait_for_button(path, "Unmute") and wait_for_button(path, "Resume"))
            wait_for_button(path, "Pause")
