"""Initials, the top ten and the cocktail table."""

import pytest

from cabinet import Phase, Replay, Settings, Switch
from cabinet.formats.saved_game import Score, Status
from cabinet.frontend import options
from cabinet.frontend.input.actions import Choose, Click
from cabinet.frontend.saves.top_ten import top_ten_key

KEY = top_ten_key(Settings(lives=1))


@pytest.fixture
def asked(open_cabinet):
    return open_cabinet(lives=1).play().lose()


def initials(cabinet):
    return [entry.score.initials for entry in cabinet.library.top_ten(KEY)]


@pytest.mark.parametrize(
    "presses",
    [
        ("up", "right", *["down"] * 13, "right", "up", "up", "up", "1"),
        ("b", "x", "backspace", "z", "d", "enter"),
        (Click(50, 130), Click(50, 200), Click(100, 130), Click(200, 230)),
        (Choose(1), Choose(0), Choose(38), Choose(25), Choose(3), Choose(39)),
    ],
    ids=["stick", "keys", "canvas", "page"],
)
def test_initials_are_entered_by_any_device_and_outlast_a_kill(asked, open_cabinet, presses):
    for press in presses:
        asked.tap(press) if isinstance(press, str) else asked.touch(press)
    assert asked.shows("TOP TEN") and asked.shows(" 1 BZD")
    assert initials(open_cabinet()) == ["BZD"]


@pytest.mark.parametrize("typed", ["r2d", "155"])
def test_digits_can_be_typed(asked, typed):
    assert initials(asked.tap(*typed, "enter")) == [typed.upper()]


def test_a_game_for_two_says_whose_turn_it_is_and_lists_both_scores(open_cabinet):
    cabinet = open_cabinet(lives=1).choose("NEW GAME FOR TWO").update(300)
    assert cabinet.shows("PLAYER 1")
    cabinet.until(lambda board: board.player == 2 and board.steerable).update(30)
    assert cabinet.shows("PLAYER 2") and cabinet.tap("pad start").shows("2 PLAYER")
    first, second = cabinet.board.points_by_player
    cabinet.app.save()
    again = open_cabinet(lives=1).update(5)
    assert first != second and again.shows(f"1UP {first}  2UP {second}")
    assert again.choose("MY GAMES").labels[2].split() == [str(first), "VS", str(second)]


def test_a_record_has_its_level_and_date_and_can_be_watched(asked, open_cabinet):
    score = asked.tap("esc").board.score
    cabinet = open_cabinet(lives=1).choose("MY GAMES", "TOP TEN")
    assert cabinet.app.panel().rows[0].detail.startswith("LEVEL 1  2027-")
    viewer = cabinet.tap("enter").answer("WATCH").top
    cabinet.until(lambda _: not viewer.timeline.has_future)
    assert (viewer.timeline.board.score, viewer.timeline.board.phase) == (score, Phase.GAME_OVER)


def test_initials_can_be_corrected(asked, open_cabinet):
    asked.tap("enter", "enter", "enter", "enter").choose("MY GAMES", "TOP TEN").tap("enter")
    asked.answer("ENTER INITIALS").tap(*"bob", "enter")
    assert initials(open_cabinet()) == ["BOB"]


def test_an_old_high_score_outlasts_a_game_that_passes_through_it(open_cabinet, home):
    home.mkdir()
    (home / "cabinet.json").write_text(f'{{"version": 1, "scores": {{"{KEY}": 70}}}}')
    open_cabinet(lives=1).play().update(200).tap("esc", "esc", "up").lose()
    assert [entry.score.points for entry in open_cabinet().library.top_ten(KEY)][1:] == [70]


def test_only_ten_stay_and_a_score_past_a_million_is_whole(open_cabinet):
    cabinet = open_cabinet(lives=1)
    for place in range(12):
        scores = (Score(3_333_360 - 10 * place, 256, ""),)
        info = cabinet.library.new_game(KEY)._replace(status=Status.OVER, scores=scores)
        cabinet.library.save(info, Replay())
    assert cabinet.play().lose().update().title == ""
    assert "3333360" in cabinet.texts()
    cabinet.choose("MY GAMES", "TOP TEN")
    assert (len(cabinet.labels), cabinet.labels[0].split()) == (11, ["1", "---", "3333360"])


def test_an_old_high_score_is_in_the_top_ten_and_can_be_signed(open_cabinet, home):
    home.mkdir()
    (home / "cabinet.json").write_text(f'{{"version": 1, "scores": {{"{KEY}": 990}}}}')
    cabinet = open_cabinet(lives=1).choose("MY GAMES", "TOP TEN", " 1 ---      990")
    cabinet.answer("ENTER INITIALS").tap(*"pac", "enter")
    assert initials(open_cabinet()) == ["PAC"]


def test_the_top_ten_shows_after_the_demo_and_a_coin_ends_it(asked):
    asked.tap("esc", "enter").until(lambda _: asked.shows("TOP TEN"), limit=8000)
    assert asked.tap("5").update(30).board.credits == 1
    assert not asked.shows("TOP TEN")


def test_at_a_cocktail_table_each_player_has_a_stick_and_the_picture(open_cabinet):
    cabinet = open_cabinet(lives=1).choose("OPTIONS", "SCREEN", "COCKTAIL").answer("ROTATION")
    cabinet.preferences[options.TURN_ASSIST] = False
    cabinet.choose("NEW GAME FOR TWO")
    for player, turns, own, other in ((1, 1, "left", "a"), (2, 3, "a", "left")):
        cabinet.until(lambda board, p=player: board.player == p and board.steerable)
        assert cabinet.app.quarter_turns == turns
        assert cabinet.tap(own).last_switches == Switch.LEFT
        assert cabinet.tap(other).last_switches == Switch.NONE
    assert (cabinet.lose().title, cabinet.app.quarter_turns) == ("PLAYER 1'S INITIALS", 1)
    assert (cabinet.tap("up", *"111").title, cabinet.app.quarter_turns) == (
        "PLAYER 2'S INITIALS",
        3,
    )
    assert initials(cabinet.tap(*"wwdw22")) == ["BAA", "CBA"]


@pytest.mark.parametrize(
    ("degrees", "place"), [(90, (287 - 110, 208)), (180, (15, 287 - 110)), (270, (110, 15))]
)
def test_the_pointer_turns_with_the_screen(cabinet, degrees, place):
    cabinet.preferences[options.ROTATION] = degrees
    assert cabinet.tap("esc").row_y("LEVEL") == 110
    assert cabinet.click(*place).current.settings.level == 2


def test_a_swipe_turns_with_the_screen(cabinet):
    cabinet.preferences[options.ROTATION] = 180
    assert cabinet.play().swipe("left").last_switches == Switch.RIGHT
