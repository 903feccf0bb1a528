"""Checkpoints save playing a long game through, and a wrong one does no harm."""

import pytest

from cabinet import Board, Game, Replay, Settings, Switch
from cabinet.frontend.play import checkpoints
from cabinet.frontend.play.timeline import CHECKPOINT_EVERY, Timeline
from cabinet.pilot import best_game
from tests.recordings import recording

LENGTH = 2 * CHECKPOINT_EVERY + 500


@pytest.fixture(scope="module")
def played():
    replay = recording(7)
    replay.truncate(LENGTH)
    timeline = Timeline(replay)
    timeline.seek(LENGTH)
    assert len(timeline.checkpoints) == 2
    return timeline


@pytest.fixture
def steps(monkeypatch):
    """The frames that any board is stepped through."""
    frames, step = [], Board.step
    counted = lambda board, switches=0: (frames.append(board.frame), step(board, switches))  # noqa: E731
    monkeypatch.setattr(Board, "step", counted)
    return frames


def test_a_restored_timeline_is_as_one_that_was_played_through(played):
    timeline = checkpoints.timeline_of(played.replay.copy(), checkpoints.write(played))
    assert timeline.explored == 2 * CHECKPOINT_EVERY
    for frame in (LENGTH, 2 * CHECKPOINT_EVERY - 1, 100, CHECKPOINT_EVERY + 1):
        timeline.seek(frame)
        assert timeline.board == Game.from_replay(played.replay, frame).board
    assert timeline.level_starts == played.level_starts


def test_only_the_checkpoints_before_a_change_of_input_are_used(played):
    frames = list(played.replay)
    frames[CHECKPOINT_EVERY] ^= Switch.UP
    text, runs = checkpoints.write(played), [(1, each) for each in frames]
    assert (
        checkpoints.timeline_of(Replay(played.replay.settings, runs), text).explored
        == CHECKPOINT_EVERY
    )
    assert checkpoints.timeline_of(Replay(Settings(lives=2), runs), text).explored == 0


def test_a_damaged_cache_never_gives_a_wrong_board(played):
    text = checkpoints.write(played)
    for at in range(0, len(text), 97):
        for damaged in (text[:at], f"{text[:at]}~{text[at + 1 :]}"):
            timeline = checkpoints.timeline_of(played.replay, damaged)
            assert timeline.checkpoints == played.checkpoints[: len(timeline.checkpoints)]
            assert timeline.level_starts == played.level_starts_until(timeline.explored)


def test_a_long_game_is_continued_from_its_last_checkpoint(open_cabinet, home, played, steps):
    first = open_cabinet()
    first.add_game(played.replay.copy())
    first.tap("enter").wait_for_seek().app.save()
    assert "cabinet-checkpoints" not in first.saves.export()
    steps.clear()
    again = open_cabinet().tap("enter").wait_for_seek()
    assert (again.board, len(steps) < 600) == (played.board, True)
    again.library.delete(again.library.games()[0])
    assert list((home / "cache").iterdir()) == []


def test_the_best_games_checkpoints_are_up_to_date():
    best = best_game()
    timeline = checkpoints.timeline_of(best)
    remake = "run: python -m tests.remake_checkpoints"
    assert len(timeline.checkpoints) == len(best) // CHECKPOINT_EVERY, remake
    for shipped in (timeline.checkpoints[0], timeline.checkpoints[-1]):
        board = Board.from_bytes(shipped.board, best.settings)
        timeline.seek(board.frame - 1)
        timeline.board.step(next(best.frames(board.frame - 1)))
        assert timeline.board == board, remake
