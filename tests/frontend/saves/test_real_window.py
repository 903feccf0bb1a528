"""A whole game in a real window, with real keys and a real kill."""

import sys

from tests.desktop import open_window, wait_for
from tests.frontend.saves.playing import top_ten


def test_a_game_is_played_killed_continued_and_entered_in_the_top_ten(display, open_cabinet):
    def saved(window, key, condition):
        """Press a key until the game's file shows its effect."""
        window.xdotool("key", key)
        return any(condition(game) for game in open_cabinet().library.games())

    with open_window(display, "--lives", "1") as window:
        wait_for(lambda: saved(window, "Return", lambda game: game.score), "some points")
        window.process.kill()
    killed = open_cabinet().unfinished()
    with open_window(display) as window:
        wait_for(lambda: saved(window, "Return", lambda g: g.frame > killed.frame), "Continue")
        wait_for(lambda: top_ten(open_cabinet()) == [("AAA", 70)], "the initials", seconds=120)
        window.xdotool("key", "p", "a", "c")
        wait_for(lambda: top_ten(open_cabinet()) == [("PAC", 70)], "the letters")
        window.process.kill()
    assert [game.id for game in open_cabinet().library.games()] == [killed.id]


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
