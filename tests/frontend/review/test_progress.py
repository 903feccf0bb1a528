"""The progress page."""

import pytest

from cabinet import Settings
from cabinet.frontend.review import habits, open_progress
from cabinet.frontend.review.progress import Bar, bars


def lose_a_game(cabinet):
    """Pac-Man runs into the first wall, and is caught standing there."""
    cabinet.play().lose()
    for _ in range(3):
        cabinet.update()
        if cabinet.ui.stack.depth > 1:
            cabinet.tap("esc")


def read_page(cabinet):
    open_progress(cabinet.ui)
    plots = cabinet.until(lambda _: cabinet.top.plots).top.plots
    cabinet.until(lambda _: plots.habits.counted == len(plots.habits.games), limit=100_000)
    return plots


@pytest.fixture
def player(open_cabinet):
    cabinet = open_cabinet(lives=1, level=21)
    lose_a_game(cabinet)
    lose_a_game(cabinet)
    return cabinet


def test_with_no_games_it_says_how_to_get_some(cabinet):
    read_page(cabinet)
    assert cabinet.shows("FINISH A GAME")


def test_it_plots_each_game_and_names_the_commonest_death(player):
    page = read_page(player)
    assert (page.scores, page.levels) == ([Bar(70, 70)] * 2, [Bar(21, 21)] * 2)
    assert player.shows("COMMONEST DEATH: STANDING STILL 2 OF YOUR LAST 2")


def test_a_game_is_played_through_only_once(player, open_cabinet, monkeypatch):
    kinds = read_page(player).habits.kinds
    player.app.save()
    monkeypatch.delattr(habits, "Survey")
    assert read_page(open_cabinet()).habits.kinds == kinds


def test_a_spoilt_cache_does_no_harm(player):
    kinds = read_page(player).habits.kinds
    keys = player.saves.cache.get("deaths-1")
    for spoilt in ([1], dict.fromkeys(keys, 7), dict.fromkeys(keys, ",no such kind")):
        player.saves.cache.put("deaths-1", spoilt)
        assert read_page(player).habits.kinds == kinds


def test_practice_games_and_those_that_count_each_have_a_page_of_their_own(player):
    player.current.settings = Settings(lives=1)
    player.current.apply_settings()
    lose_a_game(player)
    assert len(read_page(player).games) == 1
    assert not player.shows("PRACTICE")
    player.tap("right").until(lambda _: len(player.top.plots.games) == 2)
    assert player.shows("PRACTICE")


def test_thousands_of_games_share_a_screenful_of_bars():
    plotted = bars(range(5200))
    assert (len(plotted), plotted[0], plotted[-1]) == (52, Bar(49.5, 99), Bar(5149.5, 5199))
