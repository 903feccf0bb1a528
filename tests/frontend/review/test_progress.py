"""Progress. Each game here is lost standing at the first wall, unless it says otherwise."""

import pytest

from cabinet import Game, Phase, Settings, Switch
from cabinet.formats.saved_game import Score
from cabinet.frontend.review import progress
from cabinet.frontend.ui.panel import Plot

pytestmark = pytest.mark.slow


def lost(*ways):
    """A game of one life for each player, who holds that way throughout."""
    game = Game.start(Settings(lives=1), players=len(ways))
    while game.board.phase is not Phase.GAME_OVER or game.board.player < len(ways):
        game.step(ways[game.board.player - 1])
    return game.replay


def read(cabinet):
    cabinet.choose("My games", "Progress")
    return cabinet.until(lambda _: not cabinet.shows("Reading"), limit=100_000)


def plots(cabinet):
    return {each.label: each.values for each in cabinet.panel.words if isinstance(each, Plot)}


@pytest.fixture
def player(cabinet):
    cabinet.add_game(lost(Switch.LEFT))
    cabinet.add_game(lost(Switch.LEFT))
    return cabinet


def test_with_no_games_it_says_how_to_get_some(cabinet):
    assert read(cabinet).shows("Finish a game")


def test_someone_who_never_left_level_1_sees_scores_dots_and_their_commonest_death(player):
    assert plots(read(player)) == {"Score": (70, 70), "Dots eaten on level 1": (7, 7)}
    assert player.shows("70 70 70 +0") and player.shows("Standing still: 2 of your last 2 deaths")


def test_the_commonest_kind_opens_those_deaths(player):
    assert read(player).answer("See those deaths").title == "Death 1 of 2"
    assert player.touch("Next", "Answer").shows("caught you standing still")
    assert player.tap("esc").title == "Progress"


def test_practice_is_left_out(player):
    player.choose("Practice", "Practise level 1").until(lambda board: board.steerable)
    player.tap("right").update(300).touch("Leave")
    assert player.library.practice()
    assert plots(read(player))["Score"] == (70, 70)


def test_deaths_after_the_score_that_counted_are_left_out(player):
    """An earlier release saved a game and the practice that followed it in one file."""
    player.library.rewrite(player.library.played()[0]._replace(scores=(Score(30, 1),)))
    assert read(player).shows("1 of your last 1 death.")


def test_two_players_each_have_their_own_scores_and_deaths(cabinet):
    cabinet.add_game(lost(Switch.LEFT, Switch.NONE))
    read(cabinet)
    for whose in ("player 1", "player 2"):
        assert cabinet.shows(f"1 game of {whose}") and cabinet.shows("1 of your last 1 death.")
        assert cabinet.answer("See those deaths").title == f"Death 1 of 1, {whose}"
        cabinet.tap("esc").answer("Games").until(lambda _: not cabinet.shows("Reading"))


def test_a_game_is_played_through_only_once(player, open_cabinet, monkeypatch):
    words = read(player).texts()
    player.app.save()
    monkeypatch.delattr(progress, "History")
    assert read(open_cabinet()).texts() == words


def test_a_spoilt_cache_does_no_harm(player):
    words = read(player).texts()
    keys = player.saves.read_cache("deaths-2")
    for spoilt in ([1], dict.fromkeys(keys, 7), dict.fromkeys(keys, (("a", 1, 2, 3),))):
        player.saves.write_cache("deaths-2", spoilt)
        assert read(player).texts() == words


def test_thousands_of_games_share_fifty_bars_and_the_figures_are_the_latest(player, monkeypatch):
    game = player.library.played()[0]
    games = [game._replace(saved=n, scores=(Score(n, 1),)) for n in range(5000)]
    monkeypatch.setattr(player.library, "played", lambda: games)
    player.ui.opener("progress")()
    bars = plots(player)["Score"]
    assert (len(bars), bars[0], bars[-1]) == (50, 49.5, 4949.5)
    assert player.shows("4,999 4,999 4,994 +10")
