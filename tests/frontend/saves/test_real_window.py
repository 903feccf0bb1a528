"""A whole game in a real window, with real keys and a real kill."""

import sys
import time

import pytest

from tests.desktop import open_window, wait_for
from tests.frontend.saves.playing import top_ten

pytestmark = pytest.mark.slow


def test_a_game_is_played_killed_continued_and_entered_in_the_top_ten(display, open_cabinet):
    def saved(condition):
        return any(condition(game) for game in open_cabinet().library.games())

    with open_window(display, "--lives", "1") as window:
        wait_for(lambda: window.xdotool("key", "F2") or time.sleep(3) or saved(bool), "a game")
        wait_for(lambda: saved(lambda game: game.score), "some points")
        window.process.kill()
    killed = open_cabinet().library.unfinished()
    with open_window(display) as window:
        window.xdotool("sleep", "1", "key", "Down", "sleep", "0.5", "key", "Return")
        is_over = lambda: window.xdotool("key", "Left") or not open_cabinet().library.unfinished()  # noqa: E731
        wait_for(is_over, "GAME OVER", seconds=120)
        window.process.kill()
    assert open_cabinet().library.games()[0].id == killed.id
    assert top_ten(open_cabinet())[0] == ("1UP", 70)


def test_a_window_that_stays_minimised_exits_before_pyxels_clock_stops(display, open_cabinet):
    # The days are three seconds, and begin again in each update, so only minimising uses them up.
    script = """
import faulthandler, cabinet.cli, cabinet.host.window as window
set_timer, timers = faulthandler.dump_traceback_later, []
faulthandler.dump_traceback_later = lambda seconds, **how: timers.append((seconds, how))
def must_restart(*_, **__):
    ((seconds, how),) = timers
    assert 3 * 86400 < seconds <= 6.2 * 86400
    set_timer(3, **how)
window.must_restart = must_restart
cabinet.cli.main(["--autopilot"])
"""
    with open_window(display, command=(sys.executable, "-c", script)) as window:
        wait_for(lambda: any(game.score for game in open_cabinet().library.games()), "some points")
        assert window.process.poll() is None
        window.xdotool("windowminimize", window.id)
        assert (window.process.wait(30), window.process.stderr.read()) == (1, "")
    assert open_cabinet().library.games()[0].score
