"""However a log is written, it is read rightly or refused. The rows are Cabinet's own output."""

import os
import re
import subprocess
import sys

import pytest

from cabinet import Replay
from cabinet.cli import main
from cabinet.testing.scorecard import scorecard
from cabinet.trace import TraceError
from tests.testing.scorecard.samples import cabinet_log, having, recorded, write

PLAY = 305
"""The replay's first frame of play."""
REPLAY = recorded(frames=700)
ROWS = cabinet_log(REPLAY)
ACTORS = ("pacman", "blinky", "pinky", "inky", "clyde")


def positions(convert=lambda x, y: (x, y), table=ROWS[PLAY:], actors=ACTORS):
    return [
        {
            f"{actor}_{axis}": cell
            for actor in actors
            for axis, cell in zip("xy", convert(row[f"{actor}_x"], row[f"{actor}_y"]), strict=True)
        }
        for row in table
    ]


def numbered(table, first):
    return [row | {"Tick": first + number} for number, row in enumerate(table)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "offset"),
    [
        (ROWS, 0),
        (ROWS[500:], 0),
        (ROWS[::30], 0),
        (positions(), PLAY),
        (numbered(positions(), 1), PLAY - 1),
        (numbered(positions(), 1)[::10], PLAY - 1),
        (numbered(positions(), 9000), PLAY - 9000),
        (numbered(positions(table=ROWS[PLAY - 1 : PLAY]) * 100 + positions(), 0), PLAY - 100),
        ([{"frame": n, "score": row["score"]} for n, row in enumerate(ROWS[PLAY:])], PLAY),
    ],
    ids=[
        *("from power-on", "from the middle", "every 30th", "no frame column", "from play"),
        *("every 10th from play", "from any number", "after a wait", "only the score"),
    ],
)
def test_the_first_frame_of_play_is_found(judge, table, offset):
    card = judge(REPLAY, table)
    assert (card.offset, card.parting, card.faults) == (offset, None, ())


@pytest.mark.slow
@pytest.mark.parametrize("actors", [ACTORS, ("pacman",)], ids=len)
@pytest.mark.parametrize(
    ("convert", "words"),
    [
        (lambda x, y: (x + 1, y - 24), "top left at (1, -24)"),
        (lambda x, y: (2 * x, 2 * y), "at 16 pixels a tile, with y downwards"),
        (lambda x, y: (x, 288 - y), "y upwards and the screen's top left at (0, 288)"),
        (lambda x, y: (x / 8, y / 8 - 3), "in tiles, with y downwards"),
        (lambda x, y: (int(2.5 * x) + 40, int(720 - 2.5 * y)), "20 pixels a tile, with y upwards"),
    ],
)
def test_the_scale_and_origin_are_found(judge, convert, words, actors):
    card = judge(REPLAY, positions(convert, actors=actors))
    assert (card.offset, card.parting, card.faults) == (PLAY, None, ())
    assert words in card.notes[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (lambda x, y: (x // 8, y // 8), "larger than a pixel"),
        (lambda x, y: (x // 2, y // 2), "larger than a pixel"),
        (lambda x, y: (y, x), "scale (and|or) origin"),
        (lambda x, y: (x / 224, y / 288), "do not follow the maze's corridors"),
    ],
)
def test_units_that_cannot_be_judged_are_refused(judge, convert, message):
    with pytest.raises(TraceError, match=message):
        judge(None, positions(convert))


@pytest.mark.parametrize("style", [".2f", ".18e", "G"])
def test_whole_numbers_may_be_written_as_floats(judge, style):
    names = ("frame", "score", "fruit", "pacman_x")
    assert judge(REPLAY, [{n: format(row[n], style) for n in names} for row in ROWS]).agrees


def at_rate(fps, **clock):
    """Cabinet's game as a clone at another frame rate would log it, with any time columns."""
    frames = range((len(ROWS) - PLAY) * fps // 60)
    times = [{name: round(n * unit / fps, 3) for name, unit in clock.items()} for n in frames]
    return [ROWS[PLAY + n * 60 // fps] | {"frame": n} | times[n] for n in frames]


@pytest.mark.slow
@pytest.mark.parametrize("fps", [30, 50, 120])
@pytest.mark.parametrize("clock", [{}, {"time": 1}, {"Time (ms)": 1000}], ids=str)
def test_the_frame_rate_is_given_or_comes_from_a_time_column(judge, fps, clock):
    card = judge(None, at_rate(fps, **clock), fps=None if clock else fps)
    assert card.agrees
    assert f"at {fps} frames a second" in str(card)
    assert re.search(r"ghosts on level 1, 0\.9[234]\d pixels", str(card))


@pytest.mark.parametrize("fps", [30, 120])
def test_a_log_whose_rate_is_evidently_not_60_is_refused(judge, fps):
    with pytest.raises(TraceError, match="give the frame rate with --fps or a time column"):
        judge(None, at_rate(fps))
    assert "ghost speed" in having("differs", judge(None, at_rate(fps), fps=60))
    with pytest.raises(TraceError, match="a replay needs a log at 60"):
        judge(REPLAY, at_rate(fps), fps=fps)


def test_a_time_column_that_is_no_clock_is_left_out(judge):
    card = judge(None, [row | {"time": 200 - row["frame"] // 60} for row in ROWS])
    assert card.agrees
    assert "The time column is left out" in " ".join(card.notes)


def test_a_last_row_that_is_cut_short_changes_no_verdict(tmp_path):
    path = write(tmp_path / "clone.csv", ROWS)
    text, whole = path.read_text(), scorecard(None, write(tmp_path / "whole.csv", ROWS[:-1]))
    path.write_text(text[:-3])
    card = scorecard(None, path)
    assert card.results == whole.results
    assert "The last row, on line 701, is cut short and is left out." in card.notes


@pytest.mark.slow
def test_each_tolerance_forgives_just_so_much(judge):
    late = [row | {"score": old["score"]} for row, old in zip(ROWS[3:], ROWS, strict=False)]
    assert judge(REPLAY, late, frames=3).parting is None
    assert judge(REPLAY, late, frames=2).parting.detail.startswith("score is 0 in the clone")
    off = [row | {"inky_x": row["inky_x"] + 2 * (row["frame"] == 400)} for row in ROWS]
    assert judge(REPLAY, off, pixels=2).parting is None
    assert judge(REPLAY, off, pixels=1).parting[:2] == (400, 402)
    assert judge(REPLAY, positions(), offset=PLAY + 1).parting.frame < PLAY + 5


@pytest.mark.slow
def test_what_no_column_shows_is_untested(judge):
    card = judge(None, positions(table=cabinet_log(recorded(frames=3000)), actors=["pacman"]))
    assert "cornering" in having("agrees", card)
    assert {"ghost speed", "score", "up bug"} <= having("untested", card)


@pytest.mark.parametrize("rows", [1, PLAY, PLAY + 3, PLAY + 35])
def test_a_cut_off_log_never_passes(judge, rows):
    with pytest.raises(TraceError, match="too little play"):
        judge(None, ROWS[:rows])
    assert "the log has ended" in judge(REPLAY, ROWS[:rows], offset=0).parting.detail


def test_a_part_may_be_asked_for_but_must_hold_some_play(judge):
    assert judge(REPLAY, ROWS[:500], partial=True).agrees
    with pytest.raises(TraceError, match="no row falls in play"):
        judge(REPLAY, ROWS[:100], offset=0, partial=True)
    with pytest.raises(TraceError, match="ends before any play"):
        judge(Replay(runs=[(400, 0)]), ROWS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "table", "code", "printed"),
    [
        ([], ROWS, 0, "ghost speed untested: ghosts on level 1, 0.9"),
        (["game.replay"], ROWS, 0, "matches the replay for 395 frames"),
        ([], cabinet_log(REPLAY, ghost_speed=80), 1, "ghost speed differs"),
        (["game.replay"], ROWS[:600], 1, "cabinet watch game.replay --frame 600"),
        (["game.replay", "--pixels", "1"], ROWS, 0, "Of 32 behaviours"),
        (["--fps", "30"], numbered(positions()[::2], 0), 0, "Taken to run at 30 frames a second"),
        (["--hard"], ROWS, 1, "against the arcade's 1.062"),
        (["--fps", "5"], ROWS, 2, "must be a number from 20 to 500"),
        ([], [{"frame": 1, "pacman_x": "left"}], 2, "clone.csv:2: pacman_x must be a number"),
    ],
)
def test_the_command_prints_the_card(tmp_path, monkeypatch, capsys, words, table, code, printed):
    monkeypatch.chdir(tmp_path)
    REPLAY.save("game.replay")
    write(tmp_path / "clone.csv", table)
    assert main(["scorecard", *words, "clone.csv"]) == code
    assert printed in "".join(capsys.readouterr())


@pytest.mark.slow
def test_an_accented_cell_is_printed_under_an_ascii_locale(tmp_path):
    path = write(tmp_path / "clone.csv", [row | {"pacman_dir": "arri\xe8re"} for row in ROWS])
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "cabinet", "scorecard", str(path)]
    assert b"'arri\\xe8re'" in subprocess.check_output(command, env=env)
