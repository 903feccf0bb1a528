"""A right trace agrees, however it is written. The right rows are the board's recordings, or the
board's own output put in another style."""

from random import Random

import pytest

from cabinet import Replay
from cabinet.cli import main
from cabinet.testing.scorecard import scorecard
from cabinet.trace import TraceError
from tests.desktop import ROOT
from tests.testing.scorecard.clones import PLAY, in_their_style, recorded, rows, text

REPLAY = recorded(frames=560)
ROWS = rows(REPLAY)
THEIRS = in_their_style(ROWS)


def verdicts(card):
    return {result.behaviour: result.verdict for result in card.results}


def test_the_original_programs_recording_agrees_in_all_that_it_tests():
    card = scorecard(recorded(), ROOT / "tests/traces/03-first-level.csv.xz")
    assert card.agrees
    assert [name for name, verdict in verdicts(card).items() if verdict != "agrees"] == ["up bug"]
    assert str(card).endswith("All agrees, with 31 of 32 behaviours tested.")


def test_what_no_column_shows_is_untested(judge):
    table = [{name: row[name] for name in ("frame", "pacman_x", "pacman_y")} for row in ROWS]
    found = verdicts(judge(REPLAY, table))
    assert (found["cornering"], found["ghost speed"], found["score"]) == (
        "agrees",
        "untested",
        "untested",
    )


def renumbered(table, first):
    return [row | {"Tick": first + number} for number, row in enumerate(table)]


@pytest.mark.parametrize(
    ("table", "offset"),
    [
        (ROWS, 0),
        (ROWS[500:], 0),
        (ROWS[::30], 0),
        (THEIRS, PLAY - 1),
        (THEIRS[::10], PLAY - 1),
        (renumbered(THEIRS, 9000), PLAY - 9000),
        (renumbered(in_their_style(ROWS, PLAY - 1)[:1] * 100 + THEIRS, 0), PLAY - 100),
        ([{name: row[name] for name in ("PacX", "PacY")} for row in THEIRS], PLAY),
        ([{"frame": n, "score": row["score"]} for n, row in enumerate(ROWS[PLAY:])], PLAY),
    ],
    ids=[
        *("from power-on", "from the middle", "every 30th", "from play", "every 10th from play"),
        *("from any number", "after a wait", "no frame column", "only the score"),
    ],
)
def test_the_first_frame_of_play_is_found(judge, table, offset):
    card = judge(REPLAY, table)
    assert (card.offset, card.faults) == (offset, ())


def test_an_offset_that_is_given_is_not_second_guessed(judge):
    assert judge(REPLAY, THEIRS, offset=PLAY - 1).agrees
    assert not judge(REPLAY, THEIRS[:40], offset=PLAY + 1).agrees
    assert judge(REPLAY, THEIRS, offset=PLAY + 1, frames=2, pixels=2).agrees


def test_a_tolerance_in_pixels_forgives_just_so_many(judge):
    chance = Random(1)
    table = [row | {"pacman_x": row["pacman_x"] + chance.uniform(-2.9, 2.9)} for row in ROWS]
    assert judge(REPLAY, table, pixels=2).agrees
    assert not judge(REPLAY, table[: PLAY + 40], pixels=1).agrees


def test_a_tolerance_in_frames_forgives_just_so_many(judge):
    table = [row | {"score": late["score"]} for row, late in zip(ROWS[3:], ROWS, strict=False)]
    assert judge(REPLAY, table, frames=3).agrees
    assert verdicts(judge(REPLAY, table[: PLAY + 40], frames=2))["score"] == "differs"


def test_a_trace_or_a_replay_with_no_play_never_passes(judge):
    with pytest.raises(TraceError, match="no row falls in the replay's play"):
        judge(REPLAY, THEIRS, offset=5000)
    with pytest.raises(TraceError, match="ends before a game is played"):
        judge(Replay(runs=[(400, 0)]), THEIRS)


@pytest.mark.parametrize(
    ("table", "code", "words"),
    [
        (THEIRS, 0, ["plus (1, -24)", "Columns not compared: 'time'", "All agrees"]),
        (rows(REPLAY, ghost_speed=99), 1, ["Likely cause: ghost speed", "cabinet watch game"]),
        ([{"frame": 1, "pacman_x": "left"}], 2, ["clone.csv:2: pacman_x must be a number"]),
    ],
)
def test_the_command_prints_the_card(tmp_path, monkeypatch, capsys, table, code, words):
    monkeypatch.chdir(tmp_path)
    REPLAY.save("game.replay")
    (tmp_path / "clone.csv").write_text(text(table))
    assert main(["scorecard", "game.replay", "clone.csv"]) == code
    printed = "".join(capsys.readouterr())
    assert [word for word in words if word not in printed] == []
