"""MAME's recordings.

The files in `mame/` were written by MAME 0.251 as it ran the original program on scripted input.
Each trace beside them is what MAME's memory held. `wolfmame.inp` is a recording of MAME 0.276 with
the header that WolfMAME's source writes, and `older-port-order.inp` is that game with its ports
reordered.
"""

import io
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet import Game, Replay, ReplayError, Rules, Settings, Switch, mazes, trace
from cabinet.formats import mame_inp
from cabinet.replay import open_replay

FOLDER = Path(__file__).parent / "mame"
FACTORY = (FOLDER / "factory.inp").read_bytes()
SHORT = Replay(runs=[(9, Switch.UP)]).to_mame()
RECORD = struct.Struct("<iqI8I")
SECONDS, SPEED, DSW1, IN0, PRESSED0, IN1 = 0, 2, 3, 7, 8, 9
SETTINGS = {
    "factory": Settings(),
    "switches": Settings(coinage="free", lives=5, bonus=20000, difficulty="hard"),
    "upright-two": Settings(lives=1),
    "cocktail-two": Settings(lives=1),
    "speed-up": Settings(rules=Rules(speed_up=True)),
}


def records(content):
    return [list(record) for record in RECORD.iter_unpack(zlib.decompress(content[64:]))]


def changed(field, value, start, stop=None):
    """The factory recording, with one field changed in a range of records."""
    rows = records(FACTORY)
    for row in rows[start:stop]:
        row[field] = value
    return FACTORY[:64] + zlib.compress(b"".join(RECORD.pack(*row) for row in rows), 1)


def with_header(at, new):
    return FACTORY[:at] + new + FACTORY[at + len(new) :]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("name", SETTINGS)
def test_a_recording_plays_as_it_did_on_mame_and_survives_being_written_again(name):
    replay = Replay.load(FOLDER / f"{name}.inp")
    assert (replay.settings, replay.warning) == (SETTINGS[name], None)
    assert trace.compare(replay, FOLDER / f"{name}.csv.xz") is None
    assert Replay.from_bytes(replay.to_mame()) == replay


@pytest.mark.parametrize("name", ["factory", "speed-up"])
def test_the_set_and_each_records_time_and_ports_are_what_mame_writes(name):
    theirs = (FOLDER / f"{name}.inp").read_bytes()
    ours = Replay.from_bytes(theirs).to_mame()
    assert (ours[:8], ours[16:32]) == (theirs[:8], theirs[16:32])
    assert records(ours) == [[*row[:SPEED], 1 << 20, *row[DSW1:]] for row in records(theirs)]


@given(
    st.fixed_dictionaries(
        {
            name: st.sampled_from(setting.choices)
            for name, setting in Settings.parameters.items()
            if name != "level"
        }
    ),
    st.booleans(),
    st.lists(st.tuples(st.integers(1, 5), st.integers(0, 255)), max_size=20),
)
def test_any_game_that_mame_can_play_survives_the_round_trip(switches, speed_up, runs):
    replay = Replay(Settings(**switches, rules=Rules(speed_up=speed_up)), runs)
    assert Replay.from_bytes(replay.to_mame()) == replay


def test_a_replay_is_saved_for_mame_by_its_ending_and_known_by_its_content(tmp_path):
    replay = Game.start(players=2).replay
    replay.save(tmp_path / "GAME.INP")
    assert (tmp_path / "GAME.INP").read_bytes().startswith(b"MAMEINP\0")
    assert Replay.load((tmp_path / "GAME.INP").rename(tmp_path / "download")) == replay
    (tmp_path / "text.inp").write_text(str(replay))
    assert Replay.load(tmp_path / "text.inp") == replay


def test_a_large_recording_opens_where_a_large_replay_would_stay_on_disk(tmp_path):
    unpacked = zlib.decompress(Replay(runs=[(30_000, Switch.UP)]).to_mame()[64:])
    (tmp_path / "large.inp").write_bytes(FACTORY[:64] + zlib.compress(unpacked, 0))
    assert list(open_replay(tmp_path / "large.inp")) == [Switch.UP] * 30_000


@pytest.mark.parametrize(
    ("replay", "why"),
    [
        (Replay(Settings(level=5)), "starts on level 5"),
        (Game.stage().replay, "a staged game"),
        (Replay(Settings(maze=mazes.generate(1))), "another maze"),
        (Replay(Settings(rules=Rules(ghosts=2, up_bug=False))), "other rules: ghosts, up_bug"),
    ],
)
def test_what_mame_cannot_play_is_not_written(replay, why, tmp_path):
    with pytest.raises(ValueError, match=f"^MAME cannot play .*{why}"):
        replay.to_mame()
    with pytest.raises(ReplayError, match=why):
        replay.save(tmp_path / "game.inp")
    assert not (tmp_path / "game.inp").exists()


REFUSED = {
    "the set 'puckman'": lambda: with_header(20, b"puckman"),
    "an older format, version 2.0": lambda: with_header(16, b"\2"),
    "a newer format, version 4.0": lambda: with_header(16, b"\4"),
    "one MAME recording .*, not 0": lambda: zipped({"notes.txt": b""}),
    "one MAME recording .*, not 2": lambda: zipped({"a.inp": FACTORY, "b.inp": FACTORY}),
    "unusual compression": lambda: zipped({"a.inp": FACTORY}, zipfile.ZIP_BZIP2),
    "the zip is damaged": lambda: zipped({"a.inp": FACTORY})[:-100],
    "no MAMEINP mark": lambda: zipped({"a.inp": zipped({"a.inp": FACTORY})}),
    "unknown switch is used in the self-test": lambda: changed(IN1, 0, 0),
    "one in an older format": lambda: b"pacman".ljust(32, b"\0") + bytes(100),
    "service mode switch is on in the self-test": lambda: changed(IN1, 0xEF, 0),
    "service credit switch is pressed at frame 5": lambda: changed(PRESSED0, 0x80, 300, 303),
    "DIP switches are moved at frame 705": lambda: changed(DSW1, 0xCD, 1000),
    "DIP switches are moved at frame 5,": lambda: changed(DSW1, 0xCD, 0, 300),
    "DIP switches are moved in the self-test": lambda: changed(IN1, 0x7F, 100),
    "an unknown switch": lambda: changed(IN0, 0xFE, 0),
    "record 400 is out of sync": lambda: changed(SECONDS, 99, 400),
    "damaged": lambda: FACTORY[:-1] + bytes([FACTORY[-1] ^ 1]),
    "cut short in its header": lambda: FACTORY[:40],
    "cut short before its first record": lambda: FACTORY[:64],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_vouched_for_is_refused_by_name(cause):
    with pytest.raises(ReplayError, match=f"^game.inp: .*{cause}"):
        Replay.from_bytes(REFUSED[cause](), "game.inp")


def test_wolfmames_header_and_an_older_order_of_the_ports_give_the_same_game():
    wolf = (FOLDER / "wolfmame.inp").read_bytes()
    game = Replay.from_bytes(FACTORY[:64] + wolf[64:])
    assert (len(game), game.warning) == (3001, None)
    assert Replay.from_bytes(wolf) == Replay.load(FOLDER / "older-port-order.inp") == game


def test_a_zip_opens_as_the_one_recording_in_it(tmp_path):
    files = {"inp/GAME.INP": FACTORY, "__MACOSX/inp/._GAME.INP": b"", "game.wlf": b"notes"}
    (tmp_path / "score.zip").write_bytes(zipped(files))
    assert open_replay(tmp_path / "score.zip") == Replay.from_bytes(FACTORY)


@given(st.integers(4, 700), st.binary(max_size=1))
def test_a_damaged_zip_is_read_or_refused_and_never_crashes(at, byte):
    whole = zipped({"a.inp": SHORT})
    at = -(at % 90) - 2 if at % 2 else at  # Half the time in the directory at its end.
    try:
        replay = Replay.from_bytes(whole[:at] + byte + whole[at + 1 :], "a.zip")
    except ReplayError as error:
        assert str(error).startswith("a.zip: ")
    else:
        assert replay == Replay.from_bytes(SHORT) or replay.warning


@pytest.mark.parametrize("kept", [4096, 20_000, 33_333, len(FACTORY) - 2])
@pytest.mark.parametrize("zeros", [1, 200_000])
def test_a_tail_of_zeros_opens_as_a_cut_file_does(kept, zeros):
    cut, padded = (Replay.from_bytes(FACTORY[:kept] + bytes(n)) for n in (0, zeros))
    assert (padded, padded.warning) == (cut, cut.warning)
    assert "cut short" in cut.warning


def test_a_whole_recording_is_whole_though_it_ends_in_zeros():
    files = (Replay(runs=[(frames, Switch.UP)]).to_mame() for frames in range(2000))
    ends_in_zero = next(content for content in files if content.endswith(b"\0"))
    assert Replay.from_bytes(ends_in_zero).warning is None
    assert Replay.from_bytes(FACTORY + bytes(999)).warning is None


def test_the_self_test_ignores_every_control():
    assert Replay.from_bytes(changed(PRESSED0, 0xEF, 0, 295)) == Replay.from_bytes(FACTORY)


@pytest.mark.parametrize("kept", [20_000, len(FACTORY) - 2])
def test_a_recording_that_is_cut_short_opens_as_far_as_it_is_whole_and_says_so(kept, caplog):
    frames = len(zlib.decompressobj().decompress(FACTORY[64:kept])) // RECORD.size - 295
    replay = Replay.from_bytes(FACTORY[:kept], "cut.inp")
    assert list(replay) == list(Replay.from_bytes(FACTORY).frames(0, frames))
    line = f"cut.inp: the recording is cut short, and only its first {frames:,} frames open"
    assert [replay.warning] == caplog.messages == [line]


def test_a_recording_past_the_limit_is_refused_without_being_read_to_its_end(monkeypatch):
    content = FACTORY[:64] + zlib.compress(zlib.decompress(FACTORY[64:]), 0)
    file = io.BufferedReader(io.BytesIO(content))
    monkeypatch.setattr(mame_inp, "MAX_FRAMES", 1000)
    with pytest.raises(ReplayError, match="longer than the limit of 24 hours"):
        mame_inp.read(file, "long.inp")
    assert file.tell() < len(content) / 2


@given(st.integers(0, 2999), st.integers(0, 255), st.integers(0, 3000))
def test_a_damaged_recording_is_read_or_refused_and_never_crashes(at, byte, kept):
    try:
        replay = Replay.from_bytes(with_header(at, bytes([byte]))[:kept], "game.inp")
    except ReplayError as error:
        line = str(error)
    else:
        line = replay.warning
    assert line.startswith("game.inp: ")
    assert line.isprintable()


def save_for_mame(cabinet):
    cabinet.choose("My games")
    game = next(label for label in cabinet.labels if any(map(str.isdigit, label)))
    cabinet.answer(game, "Save for MAME")


@pytest.mark.slow
def test_a_saved_game_with_credits_two_players_and_a_cocktail_table_survives(open_cabinet):
    cabinet = open_cabinet(lives=1, coinage="1/2")
    cabinet.preferences.set_option("cocktail", True)
    cabinet.tap(*"552")
    cabinet.until(lambda board: board.player == 2 and board.steerable).tap("d").update(90)
    played = cabinet.tap("esc").board
    save_for_mame(cabinet)

    (content,) = cabinet.saved_files.values()
    board = Game.from_replay(Replay.from_bytes(content)).board
    assert trace.row(board) == trace.row(played)
    assert (board.player, board.points_by_player) == (2, played.points_by_player)


@pytest.mark.slow
def test_my_games_says_once_that_mame_cannot_play_a_game(open_cabinet):
    cabinet = open_cabinet(level=5).play().update(90)
    save_for_mame(cabinet)
    (said,) = [text for text in cabinet.texts() if "cannot play" in text]
    assert said == "MAME cannot play a game that starts on level 5: it starts on 1."
