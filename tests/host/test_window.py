"""The real window under Xvfb, with real key presses and signals."""

import os
import signal
import subprocess
import sys

import pytest

from cabinet import Direction, Replay, Settings
from tests.desktop import CABINET, ROOT, open_window, virtual_display, wait_for, wait_in_recording
from tests.recordings import TRACES
from tests.rig import Cabinet

pytestmark = pytest.mark.slow


def saved_games(home):
    """As a new run would find them, without opening a window."""
    return Cabinet(home).library.games()


def started(path):
    return wait_in_recording(path, lambda board: board.frame, "the first save")


def test_a_person_plays_by_the_keys_and_a_kill_loses_neither_score_nor_game(
    display, tmp_path, home
):
    path = tmp_path / "game.replay"
    with open_window(display, "--record", path, "--lives", "5") as window:
        started(path)
        assert "512x288" in window.xdotool("getwindowgeometry", window.id)
        window.xdotool("key", "5", "1", "keydown", "Right")
        wait_in_recording(path, lambda b: b.in_game and b.pacman.tile == (21, 26), "the corner")
        window.xdotool("keyup", "Right", "key", "w")
        board = wait_in_recording(path, lambda b: b.pacman.heading is Direction.UP, "the turn")
        assert board.score >= 70
        wait_for(lambda: saved_games(home)[0].score >= board.score, "the score")
        window.process.kill()
        window.process.wait()
    again = Cabinet(home, lives=5)
    assert again.library.high_score(again.arcade.top_ten_key) >= board.score
    left = Replay.load(path)
    assert left.settings == Settings(lives=5)
    with open_window(display, "--record", path) as window:
        wait_for((tmp_path / "game.old-1.replay").exists, "the old recording to be kept")
        window.xdotool("key", "--delay", "200", "Down", "Return")
        back = wait_in_recording(path, lambda board: board.in_game, "the game to come back")
    assert (back.frame, back.settings) == (saved_games(home)[0].frame, Settings(lives=5))
    assert Replay.load(tmp_path / "game.old-1.replay") == left


@pytest.fixture(scope="module")
def full_hd():
    with virtual_display("1920x1080") as name:
        yield name


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ("", "1536x864"),
        ("--scale 2", "1024x576"),
        ("--rotation 90", "1152x896"),
        ("--fullscreen", "1920x1080"),
    ],
)
def test_the_window_opens_at_the_largest_whole_scale_that_fits_or_as_asked(full_hd, flags, size):
    with open_window(full_hd, *flags.split()) as window:
        wait_for(lambda: size in window.xdotool("getwindowgeometry", window.id), size)


@pytest.mark.parametrize(
    ("monitor", "flags", "size"),
    [("1080x1920", "", "896x1152"), ("800x700", "--scale 2", "448x576")],
)
def test_where_the_sides_do_not_fit_the_window_is_the_board_alone(monitor, flags, size):
    with virtual_display(monitor) as display, open_window(display, *flags.split()) as window:
        wait_for(lambda: size in window.xdotool("getwindowgeometry", window.id), size)


# SDL's virtual pads: one is there at the start, and one is plugged in later and pressed.
TWO_PADS = """
import ctypes, pyxel
from cabinet.host.devices import Devices
from cabinet.host.display import open_window
sdl = ctypes.CDLL("libSDL2-2.0.so.0")
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
sdl.SDL_InitSubSystem(0x2000)
plug_in = lambda: ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))
first = plug_in()
open_window(1)
pyxel.flip()
devices = Devices()
for pad in (plug_in(), first):
    pyxel.flip()
    sdl.SDL_JoystickSetVirtualButton(pad, 0, 1)
    while not (pressed := devices.read().pressed):
        pyxel.flip()
    print(*pressed, flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test reach Pyxel's SDL")
def test_a_second_pad_that_is_plugged_in_later_is_player_twos(display):
    env = os.environ | {"DISPLAY": display, "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}
    said = subprocess.check_output([sys.executable, "-c", TWO_PADS], cwd=ROOT, env=env, timeout=60)
    assert said.decode().splitlines() == ["PAD2 A", "PAD1 A"]


def test_a_game_pauses_when_another_window_takes_the_focus(display, tmp_path, home):
    path, other = tmp_path / "game.replay", tmp_path / "other.replay"
    with open_window(display, "--record", path) as window:
        started(path)
        window.xdotool("key", "Return")
        wait_in_recording(path, lambda board: board.in_game, "the game")
        with open_window(display, "--record", other, CABINET_HOME=str(tmp_path / "other")):
            started(other)
            frames = len(Replay.load(path))
            wait_in_recording(other, lambda board: board.frame > 180, "two more seconds")
        assert len(Replay.load(path)) == frames
        window.xdotool("windowactivate", "--sync", window.id, "key", "Right")
        wait_in_recording(path, lambda board: board.frame > frames, "the game to go on")


def test_after_a_long_run_the_same_process_starts_again_with_the_game_saved(
    display, tmp_path, home
):
    # A day is no time at all to the first run, and as long as ever to the second.
    script = f"""
import pathlib, cabinet.cli, cabinet.host.window as window
second_run = pathlib.Path({str(tmp_path / "ran")!r}).exists()
pathlib.Path({str(tmp_path / "ran")!r}).touch()
frames = iter(range(10**9))
if not second_run:
    window.must_restart = lambda *_, **__: next(frames) > 100
cabinet.cli.main(["--record", "game.replay", *["--autopilot"] * (not second_run)])
"""
    command, options = (sys.executable, "-c", script), {"cwd": tmp_path, "PYTHONPATH": str(ROOT)}
    with open_window(display, command=command, **options) as window:
        wait_for((tmp_path / "game.old-1.replay").exists, "the second run")
        assert window.process.poll() is None
    assert saved_games(home)[0].frame == len(Replay.load(tmp_path / "game.old-1.replay")) > 50


def test_on_windows_the_restart_quotes_words_that_have_spaces(cabinet, monkeypatch):
    from cabinet.host import window

    lines = []
    monkeypatch.setattr(os, "execv", lambda _, words: lines.append(" ".join(words)))
    monkeypatch.setattr(sys, "orig_argv", [r"C:\My Games\python.exe", "-m", "cabinet"])
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        window._restart(cabinet.app)
    assert os.environ.pop("CABINET_HANDOVER")
    assert lines == [r'"C:\My Games\python.exe" -m cabinet']


def test_in_a_kiosk_alt_is_a_fire_button_and_restarts_nothing(display, tmp_path):
    path = tmp_path / "game.replay"
    with open_window(display, "--kiosk", "--record", path) as window:
        started(path)
        window.xdotool("keydown", "alt", "key", "5")
        wait_in_recording(path, lambda board: board.credits, "a coin")
        window.xdotool("key", "r", "keyup", "alt", "key", "5")
        assert wait_in_recording(path, lambda board: board.credits == 2, "a second coin")
        assert window.process.poll() is None


def test_a_users_pilot_that_raises_shows_its_traceback_and_its_game_is_saved(
    display, tmp_path, home
):
    (tmp_path / "mine.py").write_text("def fly(board):\n    return 1 // (board.frame < 200)\n")
    options = {"cwd": tmp_path, "PYTHONPATH": str(ROOT)}
    with open_window(display, "--autopilot", "mine:fly", **options) as window:
        assert window.process.wait(30) == 1
        said = window.process.stderr.read()
    assert 'mine.py", line 2' in said and "frame 200" in said and "host" not in said
    assert saved_games(home)[0].frame == 200


@pytest.mark.parametrize("ending", ["close", "quit", "SIGINT", "SIGTERM", "SIGHUP"])
def test_the_recording_is_on_disk_however_the_window_ends(display, tmp_path, ending):
    path = tmp_path / "game.replay"
    # A relative name, and no audio device.
    with open_window(
        display, "--record", path.name, cwd=tmp_path, PYTHONPATH=str(ROOT), SDL_AUDIODRIVER="none"
    ) as window:
        started(path)
        path.unlink()
        if ending == "close":
            window.xdotool("key", "alt+F4")
        elif ending == "quit":
            window.xdotool("key", "--delay", "200", "Escape", "Up", "Up", "Return")
        else:
            window.process.send_signal(getattr(signal, ending))
        assert (window.process.wait(30), window.process.stderr.read()) == (0, "")
    assert len(Replay.load(path)) >= 18


def test_watch_opens_at_a_frame_and_steering_takes_over(display, tmp_path, home):
    source, path = TRACES / "03-first-level.replay", tmp_path / "mine.replay"
    with open_window(display, "watch", source, "--frame", 900, "--record", path) as window:
        wait_for(lambda: window.xdotool("key", "Left") or path.exists(), "taking over")
    assert list(Replay.load(path).frames(0, 901)) == list(Replay.load(source).frames(0, 901))


def test_the_autopilot_flag_starts_a_game_and_plays_it(display, tmp_path):
    path = tmp_path / "game.replay"
    with open_window(display, "--autopilot", "greedy", "--xray", "--record", path):
        assert wait_in_recording(path, lambda b: b.in_game and b.dots_eaten > 10, "dots").score


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_exits_and_spares_an_old_recording(tmp_path):
    path = tmp_path / "old.replay"
    path.write_text("precious")
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    done = subprocess.run(
        [*CABINET, "--record", path], cwd=ROOT, env=env, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr.count("\n"), path.read_text()) == (2, 1, "precious")
    assert "no display" in done.stderr
