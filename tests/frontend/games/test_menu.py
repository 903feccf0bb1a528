"""My games and the practice list. Expected values follow from docs/guide/saving.md."""

import pytest

from cabinet import Replay


@pytest.fixture
def played(open_cabinet):
    """With one finished game's page open."""
    cabinet = open_cabinet(lives=1).play().lose()
    cabinet.replay, cabinet.points = cabinet.timeline.replay, cabinet.board.points
    return cabinet.choose("My games", f"{cabinet.points} points, level 1")


def test_a_game_is_watched_from_its_start(played):
    assert played.answer("Watch").timeline.replay == played.replay
    assert played.until(lambda _: played.shows("The end")).board.points == played.points


def test_my_games_changes_one_scores_name_and_not_the_remembered_one(played):
    played.answer("Change name").tap("m", "u", "m", "enter")
    assert played.choose("My games", "Top ten").labels[0] == f"1. MUM  {played.points}"
    assert played.preferences.names[0] == "1UP"


def test_a_game_survives_the_round_trip_through_mame(played):
    assert played.answer("Save for MAME").shows("mame pacman -playback")
    (content,) = played.saved_files.values()
    assert list(Replay.from_bytes(content))[: len(played.replay)] == list(played.replay)


def test_a_game_that_mame_cannot_play_is_refused_with_the_reason_once(open_cabinet):
    cabinet = open_cabinet(lives=1, level=5).play().lose()
    cabinet.choose("My games", f"{cabinet.board.points} points, level 5", "Save for MAME")
    (notice,) = cabinet.panel.notices
    assert (notice.count("MAME cannot play"), cabinet.saved_files) == (1, {})


def test_deleting_says_what_goes_and_starts_on_the_safe_answer(played):
    assert played.answer("Delete").shows("number 1 in the top ten")
    assert [each.is_destructive for each in played.panel.buttons] == [False, True]
    assert len(played.tap("enter").library.games()) == 1
    assert played.answer("Delete", "Delete it").title == "My games"
    assert played.library.games() == []


def test_the_paused_game_cannot_be_deleted_from_under_its_board(cabinet):
    points = cabinet.play().update(100).board.points
    labels = cabinet.choose("My games", f"{points} points, level 1").labels
    assert ("Watch" in labels, "Delete" in labels, "Continue" in labels) == (True, False, False)


def test_clear_out_takes_short_practice_and_spares_marks_and_games(cabinet):
    cabinet.play().update(100).tap("p", "t", "k", "right").update(100).touch("Leave")
    assert cabinet.choose("Practice", "Clear out").shows("1 short practice run would be gone")
    cabinet.answer("Delete them")
    assert sorted(game.status for game in cabinet.library.games()) == ["mark", "unfinished"]


@pytest.mark.slow
def test_a_long_list_is_shown_a_page_at_a_time(played):
    for _ in range(52):
        played.add_game(played.replay)
    played.choose("My games")
    counts = [sum(e.group == "Games" for e in played.answer("Page").panel.buttons) for _ in "ab"]
    assert counts == [3, 50]
