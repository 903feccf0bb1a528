"""The cabinet for visitors, and a cabinet that is left on."""

import pytest

from cabinet import Phase
from cabinet.frontend.launch import Launch
from cabinet.frontend.play import current_game
from cabinet.frontend.ui.screens.kiosk import KioskScreen


def initials(cabinet):
    return [e.score.initials for table in cabinet.library.top_tens().values() for e in table]


@pytest.fixture
def kiosk(open_cabinet):
    return lambda **settings: open_cabinet(launch=Launch(is_kiosk=True), **settings).update(10)


def test_a_visitor_needs_a_coin_and_reaches_nothing_but_the_game(kiosk):
    cabinet = kiosk()
    assert cabinet.shows("INSERT COIN") and cabinet.app.is_fullscreen
    assert not cabinet.tap("enter", "1", "f2", "o", "click").update(100).board.in_game
    cabinet.tap("5").update(30).tap("1").until(lambda board: board.steerable)
    cabinet.tap(*"prfb,.-=klnxgotm", "esc", "f11", "f2", "pad start", "pad back").click(9, 9)
    cabinet.app.pause()
    assert isinstance(cabinet.top, KioskScreen) and cabinet.session.counts_for_high_score
    assert (cabinet.ui.view.xray, cabinet.app.shows_pointer) == (None, False)
    assert cabinet.app.sounding is cabinet.board


def test_a_free_kiosk_has_attract_mode_and_needs_only_a_stick_and_start(kiosk):
    cabinet = kiosk(coinage="free", lives=1)
    assert (cabinet.board.phase, cabinet.shows("PRESS START")) == (Phase.ROLL_CALL, True)
    cabinet.tap("2").until(lambda board: board.in_game).lose().tap("up", *"111222")
    assert sorted(initials(cabinet)) == ["AAA", "BAA"]
    assert isinstance(cabinet.update(700).top, KioskScreen)


def test_abandoned_initials_give_way_and_a_coin_put_in_meanwhile_counts(kiosk):
    cabinet = kiosk(lives=1).tap("5").update(30).tap("1").until(lambda b: b.in_game).lose()
    assert cabinet.tap("5").update(2500).board.credits == 1
    assert initials(cabinet) == ["AAA"]


@pytest.mark.parametrize("names", [("esc",), ("1", "2")])
def test_the_owner_opens_the_menu_by_a_long_press(kiosk, names):
    cabinet = kiosk()
    cabinet.press(*names)
    assert cabinet.update(290).title == ""
    assert cabinet.update(20).title == "CABINET"


@pytest.mark.parametrize("coinage", ["1/1", "free"])
def test_a_cabinet_left_on_stops_filling_its_replay_and_can_restart(open_cabinet, coinage):
    cabinet = open_cabinet(coinage=coinage).update(9000, seconds=0.09)
    assert cabinet.app.is_idle and cabinet.board.frame < 45_000
    assert not cabinet.play().app.is_idle


def test_the_owners_press_leaves_no_game_behind_and_an_abandoned_menu_closes(kiosk):
    cabinet = kiosk(coinage="free")
    cabinet.press("1", "2")
    assert "PRACTICE" not in cabinet.update(310).labels
    assert (cabinet.library.games(), initials(cabinet)) == ([], [])
    assert isinstance(cabinet.update(1400, seconds=0.09).top, KioskScreen)


def test_an_odd_coin_outlasts_the_restart_of_a_board_whose_replay_is_long(kiosk, monkeypatch):
    monkeypatch.setattr(current_game, "MAX_FRAMES", 1000)
    cabinet = kiosk(coinage="2/1").tap("5").update(600).tap("5").update(60)
    assert (cabinet.board.credits, cabinet.board.frame < 100) == (1, True)
