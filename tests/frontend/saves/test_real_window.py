"""A whole game in a real window, with real keys and a real kill."""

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
