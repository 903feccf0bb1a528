"""The real window under Xvfb, with real key presses and signals."""

import json
import os
import signal
import subprocess
import sys

import pytest

from cabinet import Direction, Game, Replay, Settings
from tests.desktop import CABINET, ROOT, open_window, wait_for, wait_in_recording
from tests.recordings import TRACES


def started(path):
    return wait_in_recording(path, lambda board: board.frame, "the first save")


def test_a_person_plays_by_the_keys_and_a_kill_loses_neither_score_nor_game(
    display, tmp_path, home
):
    path = tmp_path / "game.replay"
    with open_window(display, "--record", path, "--lives", "5") as window:
        started(path)
        assert "224x288" in window.xdotool("getwindowgeometry", window.id)
        window.xdotool("key", "5", "1", "keydown", "Right")
        wait_in_recording(path, lambda b: b.in_game and b.pacman.tile == (21, 26), "the corner")
        window.xdotool("keyup", "Right", "key", "w")
        board = wait_in_recording(path, lambda b: b.pacman.heading is Direction.UP, "the turn")
        assert board.score >= 70

        def saved():
            return max(json.loads((home / "cabinet.json").read_text())["scores"].values())

        wait_for(lambda: saved() >= board.score, "the high score")
        window.process.kill()
        window.process.wait()
    assert saved() >= board.score
    assert Replay.load(path).settings == Settings(lives=5)
    assert Game.from_replay(Replay.load(home / "last-game.replay")).board.in_game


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
            window.xdotool("key", "--delay", "200", "Escape", "Up", "Return")
        else:
            window.process.send_signal(getattr(signal, ending))
        assert (window.process.wait(30), window.process.stderr.read()) == (0, "")
    assert len(Replay.load(path)) >= 30


def test_watch_opens_at_a_frame_and_a_key_takes_over(display, tmp_path, home):
    source, path = TRACES / "03-first-level.replay", tmp_path / "mine.replay"
    with open_window(display, "watch", source, "--frame", 900, "--record", path) as window:
        wait_for(lambda: window.xdotool("key", "t") or path.exists(), "taking over")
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
