"""The replay viewer, on the board's recordings."""

from itertools import count

import pytest

from cabinet import Game, Phase
from cabinet.cli import main
from cabinet.frontend.input.actions import Action, Choose, Scrub
from cabinet.frontend.launch import Launch
from cabinet.frontend.play import seek
from cabinet.frontend.play.timeline import Timeline
from tests.recordings import TRACES, recording

LONG = 7
"""A recording of several levels."""


@pytest.fixture
def watch(open_cabinet, monkeypatch):
    """An update may seek for eight of the clock's ticks, however fast this machine is."""
    ticks = count()
    monkeypatch.setattr(seek, "perf_counter", lambda: next(ticks) / 1000)

    def open_viewer(replay, frame=None):
        cabinet = open_cabinet(launch=Launch(watch=Timeline(replay), frame=frame)).wait_for_seek()
        return cabinet, cabinet.top.timeline

    return open_viewer


def test_presses_during_a_seek_all_count(watch):
    cabinet, timeline = watch(recording(LONG), 400)
    assert cabinet.tap("n", "up", "x").top.seek is not None
    cabinet.update(200)
    assert (timeline.board.level, timeline.board.dots_eaten, cabinet.ui.view.xray) == (3, 0, "all")


def test_it_skips_back_as_well_as_forward(watch):
    cabinet, timeline = watch(recording(LONG), 999)
    for key, frame in (("right", 1300), ("left", 1000)):
        cabinet.tap(key).update(3)
        assert timeline.board.frame == frame
    cabinet.tap("up", "up", "down").update(200)
    assert timeline.board.level == 2


def test_the_timeline_is_scrubbed_by_finger_and_by_mouse(watch):
    cabinet, timeline = watch(recording(3), 0)
    length = len(timeline.replay)
    cabinet.touch(Scrub(0.5)).wait_for_seek()
    assert (timeline.board.frame, cabinet.app.panel().slider) == (round(length / 2), 0.5)
    cabinet.mouse = (50, 3)
    cabinet.press("click")
    cabinet.update(3).mouse = (500, 90)
    cabinet.wait_for_seek()
    assert timeline.board.frame == length
    cabinet.release("click")
    cabinet.update().mouse = (0, 3)
    assert cabinet.update(3).shows("THE END")


def test_a_phone_reaches_level_256_in_three_taps(watch):
    cabinet, timeline = watch(recording(13))
    cabinet.touch(Action.GO_TO_LEVEL).touch(Choose(0, -1))
    cabinet.touch(Choose(cabinet.labels.index("GO TO LEVEL 256"))).wait_for_seek()
    assert (timeline.board.level, cabinet.shows("LEVEL 256")) == (256, True)


def test_a_level_that_the_game_never_reaches_is_said_to_be_missing(watch, capsys):
    cabinet, _ = watch(recording(3))
    cabinet.tap("j", "left").answer("GO TO LEVEL 256").wait_for_seek()
    assert cabinet.shows("THIS GAME NEVER REACHES LEVEL 256")
    assert main(["watch", str(TRACES / "03-first-level.replay"), "--level", "9"]) == 2
    assert "there is no level 9: it begins on 1 and reaches" in capsys.readouterr().err


def test_a_long_seek_shows_its_progress_and_can_be_stopped(watch):
    cabinet, timeline = watch(recording(LONG))
    cabinet.touch(Scrub(1.0))
    shown = [next(t for t in cabinet.update(5).texts() if "SEEKING" in t) for _ in range(3)]
    assert shown == sorted(set(shown))
    frame = cabinet.tap("esc").top.timeline.board.frame
    cabinet.update(10)
    assert 0 < timeline.board.frame == frame < len(timeline.replay)


def test_the_level_and_the_score_are_in_view_when_frozen_between_levels_and_at_the_end(watch):
    cabinet, timeline = watch(recording(LONG), 1000)
    for wanted in (Phase.PLAY, Phase.INTERMISSION, None):
        while timeline.has_future and timeline.board.phase is not wanted:
            timeline.seek(timeline.board.frame + 50)
        board = timeline.board
        covering = [text for _, y, _, text in cabinet.draw().words if 8 <= y < 16]
        assert str(board.score) in (covering[0] if covering else cabinet.row_of_tiles(1)).split()
        assert cabinet.shows(f"LEVEL {board.level}")


def test_taking_over_plays_on_from_that_frame_in_a_game_that_sets_no_score(watch):
    cabinet, timeline = watch(recording(3), 700)
    replay = cabinet.tap("t", "enter").update(99).session.timeline.replay
    assert (len(replay), timeline.replay) == (801, recording(3))
    assert list(replay.frames(0, 701)) == list(recording(3).frames(0, 701))
    assert (len(cabinet.library.games()), cabinet.library.top_tens()) == (1, {})


def test_taking_over_during_a_seek_takes_over_where_it_ends(open_cabinet):
    cabinet = open_cabinet(launch=Launch(watch=Timeline(recording(LONG)), frame=5000)).tap("t")
    assert cabinet.until(lambda board: board.in_game).board.frame == 5001


def test_taking_over_asks_if_the_players_own_game_is_running(cabinet):
    session = cabinet.play().session
    cabinet.app.watch(recording(3))
    assert cabinet.update(400).tap("t").title == "LEAVE THIS GAME?"
    assert cabinet.tap("enter", "pad b").session is session
    assert cabinet.shows("PAUSED")


def test_a_staged_game_of_no_frames_is_shown_and_can_be_played(watch):
    cabinet, timeline = watch(Game.stage(level=5, score=1230).replay)
    assert cabinet.update(5).shows("LEVEL 5")
    assert cabinet.tap("t", "enter").lose().play().board.settings.staging is None
    assert (cabinet.library.games()[-1].level, timeline.board.frame) == (5, 0)


def test_a_finger_can_step_mark_and_play_again_from_the_end(watch):
    cabinet, timeline = watch(recording(3), 700)
    press = {button.label: button.action for button in cabinet.app.panel().buttons}
    for label in ("Mark", "Step", "Step", "Back"):
        cabinet.touch(press[label]).wait_for_seek()
    assert timeline.board.frame == 702
    assert cabinet.touch(press["To mark"]).wait_for_seek().top.timeline.board.frame == 701
    assert "Again" in cabinet.touch(Scrub(1.0)).wait_for_seek().usable
    cabinet.touch(press["Play"]).wait_for_seek().update(10)
    assert timeline.game_start < timeline.board.frame < timeline.game_start + 20


def test_the_timeline_marks_deaths_and_a_key_goes_to_the_next(watch):
    cabinet, timeline = watch(recording(2), 0)
    cabinet.tap("h").until(lambda _: timeline.board.frame > 1).wait_for_seek()
    near = timeline.board.frame
    cabinet.tap("f").until(lambda _: timeline.board.dying)
    assert 178 <= timeline.board.frame - near <= 182
    assert cabinet.app.panel().marks[0] == cabinet.app.panel().slider
    cabinet.tap("e").until(lambda _: cabinet.shows("DEATH 1/"))


def test_the_viewer_names_no_key_on_a_touch_screen(watch):
    cabinet, _ = watch(recording(3))
    assert cabinet.shows("T TAKE OVER") and not cabinet.swipe("left").shows("TAKE")


def test_going_to_a_level_and_starting_again_stay_in_the_game_being_watched(open_cabinet):
    cabinet = open_cabinet(lives=1, level=2).tap(*"55").update(60)
    for _ in range(2):
        cabinet.tap("1").until(lambda board: board.in_game).lose().update(10)
    start = cabinet.library.games()[0].start
    cabinet.choose("MY GAMES").tap("down", "down", "enter").answer("WATCH").wait_for_seek().update(
        300
    )
    timeline = cabinet.top.timeline
    cabinet.tap("j").answer("GO TO LEVEL 2")
    assert timeline.board.frame == start > 1000
    cabinet.touch(Scrub(1.0)).wait_for_seek().tap("enter")
    assert timeline.board.frame == start
