"""The cabinet for visitors, and one that is left on. Values follow from docs/guide/owner.md."""

import pytest

from cabinet import Phase
from cabinet.frontend import arcade
from cabinet.frontend.input.actions import Action
from cabinet.frontend.launch import Launch


def names(cabinet):
    return sorted(entry.name for table in cabinet.library.top_tens().values() for entry in table)


def lose(cabinet):
    return cabinet.until(lambda _: cabinet.panel.is_keyboard, limit=20_000)


@pytest.fixture
def kiosk(open_cabinet):
    return lambda **settings: open_cabinet(launch=Launch(is_kiosk=True), **settings).update(10)


def test_a_visitor_needs_a_coin_and_reaches_nothing_but_the_game(kiosk):
    cabinet = kiosk()
    assert "INSERT COIN" in cabinet.row_of_tiles(2) and cabinet.app.is_fullscreen
    assert not cabinet.tap("enter", "1", "f2", "o").send(Action.TAP).update(100).board.in_game
    assert cabinet.tap("5", "2").shows("Two players need two credits")
    game = cabinet.tap("1").until(lambda board: board.steerable).top
    cabinet.tap(*"prfb,.-=klnxgotme", "esc", "f11", "f2", "pad start", "pad back", "pad b")
    cabinet.app.pause()
    assert (cabinet.update().top, cabinet.labels, cabinet.app.shows_pointer) == (game, [], False)
    assert cabinet.app.sounding is cabinet.board


@pytest.mark.slow
def test_a_free_kiosk_has_attract_mode_and_needs_only_a_stick_and_start(kiosk):
    cabinet = kiosk(coinage="free", lives=1)
    assert cabinet.board.phase is Phase.ROLL_CALL and "PRESS START" in cabinet.row_of_tiles(2)
    lose(cabinet.tap("2")).tap("up", *"111222")
    assert names(cabinet) == ["AAA", "BAA"]
    assert cabinet.until(lambda _: cabinet.panel.is_wide).shows("BAA")
    assert not cabinet.update(400).panel.is_wide
    assert cabinet.until(lambda board: board.phase is Phase.PARADE).tap("1").board.in_game


def test_abandoned_initials_stand_and_a_coin_put_in_meanwhile_counts(kiosk):
    cabinet = lose(kiosk(lives=1).tap("5", "1")).tap("down", "5")
    assert (cabinet.update(2000).board.credits, names(cabinet)) == (1, ["AA"])


@pytest.mark.parametrize("held", [("esc",), ("1", "2")])
@pytest.mark.parametrize("coinage", ["1/1", "free"])
def test_the_owners_long_press_opens_the_menu_and_leaves_no_game(kiosk, held, coinage):
    cabinet = kiosk(coinage=coinage)
    cabinet.press(*held)
    assert cabinet.update(290).title == ""
    assert (cabinet.update(20).title, cabinet.library.games()) == ("Menu", [])
    cabinet.release(*held)
    assert cabinet.answer("Settings").update(1400, seconds=0.09).ui.stack.depth == 1


@pytest.mark.slow
@pytest.mark.parametrize("coinage", ["1/1", "free"])
def test_a_cabinet_left_on_stops_filling_its_replay_and_can_restart(open_cabinet, coinage):
    cabinet = open_cabinet(coinage=coinage).update(9000, seconds=0.09)
    assert cabinet.app.is_idle and cabinet.board.frame < 45_000
    assert not cabinet.play().app.is_idle


def test_an_odd_coin_outlasts_the_restart_of_a_board_whose_replay_is_long(kiosk, monkeypatch):
    monkeypatch.setattr(arcade, "MAX_FRAMES", 1000)
    cabinet = kiosk(coinage="2/1").tap("5").update(600).tap("5").update(60)
    assert (cabinet.board.credits, cabinet.board.frame < 100) == (1, True)
