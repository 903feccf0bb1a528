"""Golden traces, without pytest round them. Expected values follow from the manual."""

import pytest

from cabinet import Game, Switch
from cabinet.testing.golden import GoldenTrace, GoldenTraceError, file_stem


def walk(frames, way=Switch.LEFT):
    game = Game.stage()
    game.hold(way, frames)
    return game


@pytest.fixture
def check(tmp_path):
    """Checks games as one test would, and gives the names of the files that were written."""

    def check_games(*games, update=False):
        written = []
        golden = GoldenTrace(tmp_path / "golden", "test_a", update=update, on_write=written.append)
        for game in games:
            golden(game)
        return [path.name for path in written]

    return check_games


def test_a_missing_trace_fails_and_is_not_written(check, tmp_path):
    with pytest.raises(GoldenTraceError, match=r"no golden trace yet\n.*--cabinet-update"):
        check(walk(5))
    assert not (tmp_path / "golden").exists()


def test_each_call_has_a_file_and_an_update_writes_only_those_that_differ(check):
    assert check(walk(5), walk(9), update=True) == ["test_a.csv", "test_a.2.csv"]
    assert check(walk(5), walk(9)) == []
    assert check(walk(5), walk(9, Switch.RIGHT), update=True) == ["test_a.2.csv"]


@pytest.mark.parametrize(
    ("game", "message", "frame"),
    [
        (walk(12), "ends at frame 9, but the game goes on to 11", 10),
        (walk(8), "frame 8 is past the end", 7),
        (walk(8, Switch.RIGHT), "differs at frame 1, pacman_x: expected 110, got 112", 1),
    ],
)
def test_a_game_that_is_longer_shorter_or_different_fails_at_that_frame(
    check, game, message, frame
):
    check(walk(10), update=True)
    with pytest.raises(GoldenTraceError, match=message) as failure:
        check(game)
    assert failure.value.frame == frame


def test_a_trace_that_was_cut_down_in_a_spreadsheet_still_serves(check, tmp_path):
    check(walk(10), update=True)
    text = "Frame;Score\r\n0;0\r\n9;10\r\n"
    (tmp_path / "golden" / "test_a.csv").write_bytes(text.encode("utf-16"))
    assert check(walk(10), update=True) == []


def test_a_damaged_trace_fails_with_its_line_and_can_be_written_again(check, tmp_path):
    check(walk(10), update=True)
    (tmp_path / "golden" / "test_a.csv").write_text("frame,score\n<<<<<<< HEAD\n")
    with pytest.raises(GoldenTraceError, match=r"test_a\.csv:2: "):
        check(walk(10))
    assert check(walk(10), update=True) == ["test_a.csv"]


def test_a_game_without_a_frame_has_no_trace(check):
    with pytest.raises(ValueError, match="has not run a frame"):
        check(Game.stage(), update=True)


def test_tests_whose_names_differ_get_different_plain_file_names():
    tests = ["test_a[up]", "test_a[UP]", "test_a[../up]", "TestA::test_a", "é" * 300, "é" * 301]
    stems = {file_stem(test) for test in tests}
    assert len(stems) == len(tests)
    assert all(set(stem) <= set("abcdefghijklmnopqrstuvwxyz0123456789_-") for stem in stems)
