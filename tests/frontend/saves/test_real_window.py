"""A whole game in a real window, with real keys and a real kill."""

import sys

import pytest

from cabinet.frontend.saves.folder import open_home
from tests.desktop import open_window, wait_for
from tests.frontend.saves.playing import top_ten

pytestmark = pytest.mark.slow


def test_a_game_is_played_killed_continued_and_entered_in_the_top_ten(display, open_cabinet):
    def unfinished():
        return open_cabinet().library.unfinished()

    with open_window(display, "--lives", "1") as window:
        window.xdotool("key", "F2")
        wait_for(lambda: unfinished() and unfinished().score, "some points")
        window.process.kill()
    killed = unfinished()
    with open_window(display) as window:
        window.xdotool("key", "--delay", "400", "Down", "Return")
        wait_for(lambda: window.xdotool("key", "Left") or not unfinished(), "GAME OVER", 120)
        window.process.kill()
    assert [game.id for game in open_cabinet().library.games()] == [killed.id]
    assert top_ten(open_cabinet()) == [("1UP", 70)]


def test_closing_the_window_keeps_what_storage_has_refused(display, open_cabinet, home):
    home.write_text("A file, where the folder should be.")
    with open_window(display) as window:
        window.xdotool("key", "F2")
        next(line for line in window.process.stderr if "not saved yet" in line)
        window.xdotool("key", "alt+F4")
        assert "is kept in" in window.process.stderr.read()
    home.unlink()
    open_cabinet(storage=open_home()).update()
    assert (len(open_cabinet().library.played()), open_home().stashed()) == (1, [])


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
