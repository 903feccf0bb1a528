"""Writing and comparing traces. Expected rows come from the board's trace 02-hands-off."""

import csv
import io
import lzma
from pathlib import Path

import pytest

from cabinet import Replay, trace
from cabinet.trace import COLUMNS, Difference, TraceError, compare

TRACES = Path(__file__).parent / "traces"
REPLAY = Replay.load(TRACES / "02-hands-off.replay")
RECORDED = list(
    csv.reader(lzma.decompress((TRACES / "02-hands-off.csv.xz").read_bytes()).decode().split())
)
# Ten rows of early play, with every cell filled.
TABLE = [RECORDED[0], *[row for row in RECORDED[1:] if all(row)][40:50]]
FRAME = int(TABLE[3][0])


def text(table, delimiter=",", cell="{}"):
    return "".join(delimiter.join(map(cell.format, row)) + "\n" for row in table)


def changed(column, value):
    table = [list(row) for row in TABLE]
    table[3][COLUMNS.index(column)] = value
    return table


@pytest.fixture
def check(tmp_path):
    def check(content, every=1):
        path = tmp_path / "trace.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return compare(REPLAY, path, every, partial=True)

    return check


def written(every=1):
    out = io.StringIO()
    trace.write(REPLAY, out, every)
    return out.getvalue().splitlines()


def test_a_written_trace_has_the_recorded_header_and_rows():
    lines = written()
    assert len(lines) == len(REPLAY) + 1
    assert lines[0] == ",".join(TABLE[0])
    assert all(lines[int(row[0]) + 1] == ",".join(row) for row in TABLE[1:])


def test_every_keeps_the_frames_that_it_divides():
    assert written(61)[1:] == written()[1::61]


def test_a_packed_recording_matches():
    assert compare(REPLAY, TRACES / "02-hands-off.csv.xz") is None


def test_the_first_difference_is_given_with_both_values(check):
    table = changed("pinky_x", "999")
    table[3][-1] = table[5][-1] = "eyes"
    difference = check(text(table))
    actual = int(TABLE[3][COLUMNS.index("pinky_x")])
    assert difference == Difference(FRAME, "pinky_x", 999, actual)
    assert str(difference) == f"frame {FRAME}, pinky_x: expected 999, got {actual}"


@pytest.mark.parametrize("column", COLUMNS[1:])
def test_every_column_is_compared(check, column):
    value = TABLE[3][COLUMNS.index(column)]
    wrong = "999" if value.isdigit() else {"normal": "blue", "up": "down"}.get(value, "up")
    assert check(text(changed(column, wrong))).column == column


def test_an_empty_cell_is_not_compared(check):
    assert check(text(changed("score", ""))) is None


def test_every_compares_only_the_frames_that_it_divides(check):
    table = text(changed("score", "999"))
    assert check(table, every=FRAME).frame == FRAME
    assert check(table, every=FRAME + 1) is None


SAVED = {
    "semicolons": lambda table: "sep=;\n" + text(table, ";"),
    "unicode text": lambda table: text(table, "\t").replace("\n", "\r\n").encode("utf-16"),
    "quoted": lambda table: "\ufeff" + text(table, ", ", '"{}"'),
    "capitals": lambda table: text(table).upper(),
    "a title": lambda table: "My game,,\n\n" + text(table) + ",,,\n\n# the end\n",
    "empty columns": lambda table: text([["", *row, "", ""] for row in table]),
    "other order": lambda table: text([row[::-1] for row in table]),
    "fewer columns": lambda table: text([row[:6] for row in table]),
    "decimals": lambda table: text([[c + ".0" * c.isdigit() for c in row] for row in table]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_trace_from_a_spreadsheet_reads_like_a_clean_one(check, form):
    assert check(SAVED[form](TABLE)) is None
    assert check(SAVED[form](changed("score", "999")))[:3] == (FRAME, "score", 999)


@pytest.mark.parametrize("cell", ["9,020", "9.020", "9\xa0020", "9,020.00", "9.020,00", "9020,0"])
def test_numbers_may_have_their_thousands_marked(check, cell):
    assert check(text(changed("score", cell), ";")).expected == 9020


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: not a trace"),
        (str(REPLAY), ":1: not a trace"),
        ("frame,score\n", "nothing to compare"),
        ("frame,score\n1,\n", "nothing to compare"),
        ("frame,scroe\n1,0\n", ":1: unknown column 'scroe': try 'score'"),
        ("frame,score,score\n1,0,0\n", ":1: 'score' is one of two score columns"),
        ("frame,score\n\n1,1.5\n", ":3: score must be a whole number, not '1.5'"),
        ("frame,inky_dir\n1,north\n", ":2: inky_dir must be one of right, down, left, up"),
        ("frame,score\n1,0,7\n", ":2: cell '7' is under no column"),
        ("frame,score\n1,0\n#REF!,0\n", ":3: frame must be a whole number"),
        ("frame,score\n,0\n", ":2: the row has no frame"),
        ("frame,score\n-1,0\n", ":2: frame -1 comes before frame 0"),
        ("frame,score\n2,0\n2,0\n", ":3: frame 2 comes after frame 2"),
        ('frame,score\n1,"0\n2,0\n', ":2: bad CSV"),
        ('frame,score\n1,"0\n' + '","\n' * 1000, ":2: bad CSV: a quoted cell must end"),
        ("frame,score\n1,0" + "," * 300, ":2: the row has more than the limit of 256 cells"),
        ("frame,score\n" + "\n" * 100_001, ":100002: over 100,000 lines are blank"),
        ("\n" * 100 + "frame,score\n1,0\n", ":1: not a trace"),
        ("frame,inky_x\n1,111.500\n", ":2: inky_x must be a whole number"),
        (f"frame,score\n1,0\n{len(REPLAY)},0\n", f":3: frame {len(REPLAY)} is past the end"),
    ],
    ids=lambda value: value[:40],
)
def test_a_malformed_trace_never_passes(check, content, message):
    with pytest.raises(TraceError) as raised:
        check(content)
    assert message in str(raised.value)


def test_every_cannot_skip_a_bad_cell_or_the_whole_trace(check):
    with pytest.raises(TraceError, match="whole number"):
        check("frame,score\n0,0\n1,oops\n", every=2)
    with pytest.raises(TraceError, match="on a frame that 2 divides"):
        check("frame,score\n1,0\n", every=2)


def saved(tmp_path, table, delimiter=","):
    (tmp_path / "part.csv").write_text(text(table, delimiter))
    return tmp_path / "part.csv"


@pytest.mark.parametrize("style", [".1f", ".2f", "f", ".18e"])
@pytest.mark.parametrize("point", ".,")
def test_whole_numbers_may_have_any_number_of_decimals(tmp_path, style, point):
    table = [
        [format(int(cell), style).replace(".", point) if cell.isdigit() else cell for cell in row]
        for row in TABLE
    ]
    assert compare(REPLAY, saved(tmp_path, table, ";"), partial=True) is None


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("delimiter", ";\t")
def test_a_number_that_could_be_3_or_3000_is_refused(check, mark, delimiter):
    with pytest.raises(TraceError, match=f":4: score '3{mark}000' could be 3 or 3000"):
        check(text(changed("score", f"3{mark}000"), delimiter))


@pytest.mark.parametrize(("cell", "number"), [("3.000", 3), ('"3,000"', 3000)])
def test_where_commas_separate_the_cells_the_decimal_mark_is_a_point(check, cell, number):
    assert check(text(changed("score", cell))).expected == number


@pytest.mark.parametrize("count", [1, 2, 10])
def test_a_trace_that_stops_during_play_differs_unless_a_part_is_asked_for(tmp_path, count):
    path = saved(tmp_path, TABLE[: count + 1])
    assert compare(REPLAY, path)[:2] == (int(TABLE[count][0]) + 1, "frame")
    assert trace.check(REPLAY, path, partial=True) == (None, count, len(REPLAY), 26)


def test_a_trace_may_lack_the_replays_last_frame_but_not_its_last_two(tmp_path):
    replay = REPLAY.copy()
    replay.truncate(FRAME)
    table = [line.split(",") for line in written(1)[: FRAME + 1]]
    assert compare(replay, saved(tmp_path, table[:-1])) is None
    assert compare(replay, saved(tmp_path, table[:-2]))[:2] == (FRAME - 2, "frame")


def test_a_trace_may_stop_when_the_game_is_over(tmp_path):
    rows = [row for row in RECORDED[1:] if row[COLUMNS.index("lives")]]
    assert int(rows[-1][0]) < len(REPLAY) - 1000
    assert compare(REPLAY, saved(tmp_path, [RECORDED[0], *rows])) is None


def test_a_sampled_trace_may_stop_when_its_next_row_would_be_past_the_end(tmp_path):
    replay = REPLAY.copy()
    replay.truncate(FRAME + 50)
    table = [line.split(",") for line in written(100)[: len(replay) // 100 + 2]]
    assert compare(replay, saved(tmp_path, table)) is None
    assert compare(REPLAY, saved(tmp_path, table)).column == "frame"
