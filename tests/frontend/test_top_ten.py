"""Initials, the top ten, the cocktail table and the kiosk."""

import pytest

from cabinet import Phase, Settings, Switch
from cabinet.formats.state_json import Record
from cabinet.frontend.actions import Choose, Click
from cabinet.frontend.platform import Launch
from cabinet.frontend.records import score_key
from cabinet.frontend.screens.kiosk import KioskScreen

KEY = score_key(Settings(lives=1))


@pytest.fixture
def asked(open_cabinet):
    return open_cabinet(lives=1).play().lose()


def initials(cabinet):
    return [record.initials for record in cabinet.store.records.table(KEY).values()]


@pytest.mark.parametrize(
    "presses",
    [
        ("up", "right", "down", "down", "down", "right", "up", "up", "up", "1"),
        ("b", "x", "backspace", "z", "d", "enter"),
        (Click(50, 130), Click(130, 220), Click(110, 130), Click(155, 95)),
        (Choose(0), *[Choose(1, -1)] * 3, *[Choose(2)] * 3, Choose(3)),
    ],
    ids=["stick", "keys", "canvas", "page"],
)
def test_initials_are_entered_by_any_device_and_outlast_a_kill(asked, open_cabinet, presses):
    for press in presses:
        asked.tap(press) if isinstance(press, str) else asked.touch(press)
    assert asked.shows("TOP TEN") and asked.shows(" 1 BZD")
    assert initials(open_cabinet()) == ["BZD"]


def test_a_record_has_its_level_and_date_and_can_be_watched(asked, open_cabinet):
    score = asked.tap("enter").board.score
    cabinet = open_cabinet(lives=1).choose("MY GAMES", "TOP TEN")
    assert cabinet.app.panel().rows[0].detail.startswith("LEVEL 1  2027-")
    viewer = cabinet.tap("enter").answer("WATCH").top
    cabinet.until(lambda _: not viewer.timeline.has_future)
    assert (viewer.timeline.board.score, viewer.timeline.board.phase) == (score, Phase.GAME_OVER)


def test_only_ten_stay_and_a_score_past_a_million_is_whole(open_cabinet):
    cabinet = open_cabinet(lives=1)
    for place in range(12):
        cabinet.store.offer(str(place), Record(KEY, 3_333_360 - 10 * place, 256, game=str(place)))
    assert cabinet.play().lose().update().title == ""
    cabinet.choose("MY GAMES", "TOP TEN")
    assert (len(cabinet.labels), cabinet.labels[0].split()) == (11, ["1", "---", "3333360"])


def test_an_old_high_score_is_in_the_top_ten_and_can_be_signed(open_cabinet, home):
    home.mkdir()
    (home / "cabinet.json").write_text(f'{{"version": 1, "scores": {{"{KEY}": 990}}}}')
    cabinet = open_cabinet(lives=1).choose("MY GAMES", "TOP TEN", " 1 ---      990")
    cabinet.answer("ENTER INITIALS").tap(*"pac", "enter")
    assert initials(open_cabinet()) == ["PAC"]


def test_the_top_ten_shows_after_the_demo_and_a_coin_ends_it(asked):
    asked.tap("enter", "enter").until(lambda _: asked.shows("TOP TEN"), limit=8000)
    assert asked.tap("5").update(30).board.credits == 1
    assert not asked.shows("TOP TEN")


def test_at_a_cocktail_table_each_player_has_a_stick_and_the_picture(open_cabinet):
    cabinet = open_cabinet(lives=1).choose("OPTIONS", "SCREEN", "COCKTAIL").answer("ROTATION")
    cabinet.store.choose("turn_assist", False)
    cabinet.choose("NEW GAME FOR TWO")
    for player, turns, own, other in ((1, 1, "left", "a"), (2, 3, "a", "left")):
        cabinet.until(lambda board, p=player: board.player == p and board.steerable)
        assert cabinet.app.quarter_turns == turns
        assert cabinet.tap(own).last_switches == Switch.LEFT
        assert cabinet.tap(other).last_switches == Switch.NONE
    assert (cabinet.lose().title, cabinet.app.quarter_turns) == ("PLAYER 1'S INITIALS", 1)
    assert (cabinet.tap(*"one", "1").title, cabinet.app.quarter_turns) == ("PLAYER 2'S INITIALS", 3)
    assert initials(cabinet.tap(*"two", "2")) == ["ONE", "TWO"]


@pytest.mark.parametrize(
    ("degrees", "place"), [(90, (287 - 110, 208)), (180, (15, 287 - 110)), (270, (110, 15))]
)
def test_the_pointer_turns_with_the_screen(cabinet, degrees, place):
    cabinet.store.choose("rotation", degrees)
    assert cabinet.tap("esc").row_y("LEVEL") == 110
    assert cabinet.click(*place).current.settings.level == 2


def test_a_swipe_turns_with_the_screen(cabinet):
    cabinet.store.choose("rotation", 180)
    assert cabinet.play().swipe("left").last_switches == Switch.RIGHT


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
    cabinet.tap("2").until(lambda board: board.in_game).lose().tap("up", "1", "2")
    assert sorted(initials(cabinet)) == ["AAA", "BAA"]
    assert isinstance(cabinet.update(700).top, KioskScreen)


def test_abandoned_initials_give_way_and_a_coin_put_in_meanwhile_counts(kiosk):
    cabinet = kiosk(lives=1).tap("5").update(30).tap("1").until(lambda b: b.in_game).lose()
    assert cabinet.tap("5").update(2500).board.credits == 1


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
