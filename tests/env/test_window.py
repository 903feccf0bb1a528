"""The `human` render mode, in a real window on a virtual display."""

import subprocess
from pathlib import Path
from threading import Thread

import pytest

pytest.importorskip("gymnasium")

from PIL import ImageGrab

from cabinet.env import PacManEnv
from tests.desktop import wait_for

PACMAN_YELLOW, BLINKY_RED = (255, 255, 0), (255, 0, 0)


def windows():
    search = ["xdotool", "search", "--onlyvisible", "--class", "."]
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


@pytest.mark.slow
def test_the_window_shows_the_game_and_goes_when_the_environment_is_closed(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    here, env = Path.cwd(), PacManEnv(render_mode="human")

    def shows_the_actors():
        colours = {colour for _, colour in ImageGrab.grab(xdisplay=display).getcolors(1 << 20)}
        return {PACMAN_YELLOW, BLINKY_RED} <= colours

    try:
        env.reset(seed=0)
        assert env.step(3)[4]["episode_frame_number"] == 4
        wait_for(shows_the_actors, "the picture")
        assert (len(windows()), Path.cwd()) == (1, here)
    finally:
        env.close()
    wait_for(lambda: not windows(), "the window to close")


@pytest.mark.slow
def test_the_agent_plays_on_while_the_window_is_minimised(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    env = PacManEnv(render_mode="human")
    try:
        env.reset(seed=0)
        (window,) = wait_for(windows, "the window")
        subprocess.run(["xdotool", "windowminimize", "--sync", window], check=True)
        # A pipe holds about 25 frames, and these are 120.
        agent = Thread(target=lambda: [env.step(3) for _ in range(30)], daemon=True)
        agent.start()
        wait_for(lambda: not agent.is_alive(), "the agent's steps")
    finally:
        env.close()
