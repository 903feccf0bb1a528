"""Clones' logs. The expected values are written out here, from the manual's tables."""

import pytest

from cabinet.formats import clone_log
from cabinet.formats.files import split_lines
from cabinet.formats.trace_csv import TraceError


def read(text):
    return clone_log.read(split_lines(text, "clone.csv", limit=1 << 20), "clone.csv")


def first_row(text):
    trace = read(text)
    return {"frame": trace.frames[0], **{name: cells[0] for name, cells in trace.columns.items()}}


@pytest.mark.parametrize(
    "text",
    [
        "frame,pacman_x,blinky_y,blinky_dir\n7,111.5,116,left\n",
        "Ghost 1 Heading;Ghost 1 Y (px);Pac-Man X (px);Tick\r\nL;116;111,5;7\r\n",
        "My clone: frame by frame, with the score\n\nf\tx\tg0.y\tg0.dir\n7\t111.5\t116\tW\n",
        "# step  player_x  y_red  red_direction\n  7.0  1.115e+02  116  Direction.LEFT\n",
        '"frame" | "pacX" | "BlinkyPosY" | "blinky_facing" |\n7 | 111.5 | 116 | Left |\n',
    ],
)
def test_names_words_and_separators_are_read_as_people_write_them(text):
    assert first_row(text) == {"frame": 7, "pacman_x": 111.5, "blinky_y": 116, "blinky_dir": "left"}


def test_looks_fruit_and_missing_values_are_read():
    row = first_row("red_mode,pink_state,inky_look,clyde_x,fruit\nCHASE,scared,eaten,NaN,cherry\n")
    assert list(row.values()) == [0, "normal", "blue", "eyes", None, 1]


def test_a_column_that_cannot_be_understood_is_left_out_and_named():
    trace = read("frame,fps,pacman_dir,score\n0,60,2,0\n1,60,left,10\n")
    assert trace.columns == {"score": [0, 10]}
    assert trace.left_out == ["'fps'", "'pacman_dir' ('2' is not understood)"]


@pytest.mark.parametrize("length", range(1, 20))
def test_a_last_row_that_is_cut_short_is_dropped_and_not_its_column(length):
    log = read(
        "frame,x,red_dir,red_look\n10,-1,up,blue\n" + '11,-2,"left",normal'[: length - 1] + "\n"
    )
    assert log.columns == {"pacman_x": [-1], "blinky_dir": ["up"], "blinky_look": ["blue"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: not a trace"),
        ("a,b\n1,2\n", ":1: not a trace"),
        ("frame,x\n", "nothing to compare"),
        ("frame,x,pac_x\n", ":1: 'x' is one of two pacman_x columns"),
        ("frame,x\n0,inf\n", ":2: pacman_x must be a number of pixels, not 'inf'"),
        ("frame,x\n0,111,5\n", ":2: cell '5' is under no column"),
        ("frame,x\n1,0\n0,0\n2,0\n", ":3: frame 0 comes after frame 1"),
        ("frame,x\n0,1\n1,1\n2,1\n3,1\n4,1\n", ":5: the scorecard takes no more than 3 rows"),
    ],
)
def test_an_error_is_named_with_its_line(monkeypatch, text, message):
    monkeypatch.setattr(clone_log, "MAX_ROWS", 3)
    with pytest.raises(TraceError, match=message):
        read(text)
