"""Replays as values and as files. Expected values follow from the format."""

import copy
import pickle
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Replay, ReplayError, Settings, Switch
from cabinet.formats.files import MAX_LINES
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.replay import MAX_FRAMES, ReplayFile, open_replay

CLEAN = "cabinet-replay 1\nlives 5\nlevel 255\n20 -\n4 coin\n3 start1\n300 left+up\n"
GAME = Replay(
    Settings(lives=5, level=255),
    [(20, Switch.NONE), (4, Switch.COIN), (3, Switch.START1), (300, Switch.LEFT | Switch.UP)],
)
HEAD = "cabinet-replay 1\n"
TYPED = {
    "capitals": CLEAN.upper().encode(),
    "tabs": CLEAN.replace(" ", "\t").replace("\n", "\t\n\t").encode(),
    "blank lines": ("\n \n" + CLEAN.replace("\n", "\n\n")).encode(),
    "spaced plus": CLEAN.replace("left+up", "up + left").encode(),
    "no last ending": CLEAN.strip().encode(),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "comments in latin-1": ("# déjà vu\n" + CLEAN.replace("\n", "# é\n")).encode("latin-1"),
    "comments in shift-jis": ("# 表\n" + CLEAN.replace("\n", " # 迷路\n")).encode("shift-jis"),
    "word processor": CLEAN.replace(" -", "\xa0\N{EN DASH}").encode(),
    "wide digits": CLEAN.replace("4 ", "\uff14\u3000").encode(),
    "leading zeros": CLEAN.replace("\n4", "\n0000000000004").encode(),
    "a split run": CLEAN.replace("20 -", "15 -\n5 -").encode(),
}


def test_a_replay_is_written_and_read_as_the_format_says(tmp_path):
    GAME.save(tmp_path / "game.replay")
    assert (tmp_path / "game.replay").read_bytes() == CLEAN.encode()
    assert Replay.load(tmp_path / "game.replay") == Replay.parse(CLEAN) == GAME


def test_iterating_gives_one_switch_a_frame():
    frames = list(GAME)
    assert len(frames) == len(GAME) == 327
    assert frames[19:25] == [Switch.NONE, *[Switch.COIN] * 4, Switch.START1]
    assert all(isinstance(switches, Switch) for switches in frames)


@pytest.mark.parametrize("form", TYPED)
def test_a_replay_as_people_type_it_reads_like_a_clean_one(tmp_path, form):
    (tmp_path / "typed").write_bytes(TYPED[form])
    assert Replay.load(tmp_path / "typed") == GAME


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "not a replay"),
        ("# a comment\n20 left\n", 2, "not a replay: it begins with '20'"),
        ("cabinet-replay 99\nnew things\n", 1, "version 99 is newer"),
        ("cabinet-replay one\n", 1, "bad version 'one'"),
        ("cabinet-replay\n", 1, "bad version ''"),
        (HEAD + "\n5 Lfet\n", 3, "unknown switch 'Lfet'"),
        (HEAD + "5 left+-\n", 2, "unknown switch '-'"),
        (HEAD + "5 left 6 up\n", 2, "unknown switch '6'"),
        (HEAD + "5 left up\n", 2, "no + before 'up'"),
        (HEAD + "5 left+\n", 2, "missing beside the + in 'left+'"),
        (HEAD + "5\n", 2, "count '5' has no switches"),
        (HEAD + "left 5\n", 2, "no count before 'left'"),
        *((HEAD + f"{n} up\n", 2, f"bad count '{n}'") for n in ("0", "-3", "1.5", "1,000", "1_0")),
        (HEAD + "lives 4\n", 2, "lives must be 1, 2, 3 or 5, not '4'"),
        (HEAD + "level 257\n", 2, "level must be 1 to 256, not '257'"),
        (HEAD + "bonus\n", 2, "bonus must be"),
        (HEAD + "lives=5\n", 2, "bad setting 'lives=5'"),
        (HEAD + "speed 2\n", 2, "unknown setting or bad count 'speed'"),
        (HEAD + "lives 5\nlives 3\n", 3, "lives is set twice"),
        (HEAD + "5 up\nlives 5\n", 3, "setting 'lives' comes after a run"),
        (HEAD + "5 up\n" + HEAD, 3, "a file holds one replay"),
        (HEAD + f"{MAX_FRAMES} -\n1 up\n", 3, "count '1' takes the replay past the limit of 24"),
        pytest.param(HEAD + "9" * 5000 + " up\n", 2, "24 hours", id="a count of 5000 digits"),
    ],
)
def test_an_error_is_named_with_its_line_word_and_cause(text, line, cause):
    with pytest.raises(ReplayError) as raised:
        Replay.parse(text)
    assert str(raised.value).startswith(f"<replay>:{line}: ")
    assert cause in str(raised.value)
    assert len(str(raised.value)) < 160


@pytest.mark.slow
@given(st.dictionaries(st.integers(0, len(CLEAN) - 1), st.integers(0, 255), min_size=1, max_size=3))
@settings(max_examples=300)
def test_random_damage_is_read_or_refused_in_a_printable_line(damage):
    content = bytes(damage.get(at, byte) for at, byte in enumerate(CLEAN.encode()))
    try:
        text = str(Replay.from_bytes(content)).replace("\n", " ")
    except ReplayError as error:
        text = str(error)
    assert text.isprintable()


def test_every_recorded_replay_is_written_back_as_the_same_game():
    paths = list((Path(__file__).parent / "traces").glob("*.replay"))
    assert paths
    for path in paths:
        replay = Replay.load(path)
        assert Replay.parse(str(replay)) == replay


def test_any_replay_that_can_be_built_can_be_loaded():
    unusual = Settings(coinage="free", lives=1, bonus=None, difficulty="hard", level=256)
    replay = Replay(unusual, [(1, held) for held in range(256)])
    replay.append(Switch.UP, MAX_FRAMES - 256)
    assert Replay.parse(str(replay)) == replay
    longest_line = max(map(len, str(replay).splitlines())) + len("\r\n")
    assert longest_line * MAX_FRAMES < MAX_SIZE
    assert MAX_FRAMES + 1000 < MAX_LINES


@pytest.mark.parametrize(("switches", "count"), [(256, 1), (-1, 1), (0, -1), (0, MAX_FRAMES)])
def test_what_a_file_could_not_hold_is_not_appended(switches, count):
    replay = GAME.copy()
    with pytest.raises(ValueError, match=r"switches|0 or more|24 hours"):
        replay.append(switches, count)
    assert replay == GAME


def test_appending_joins_runs_of_the_same_switches():
    replay = Replay(runs=[(2, Switch.UP), (0, Switch.DOWN)])
    replay.append(Switch.UP)
    assert replay.runs == ((3, Switch.UP),)


RUNS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=6)
FRAME = st.integers(0, 200)


@pytest.mark.slow
@given(st.lists(st.tuples(RUNS, st.integers(0, 40), FRAME, FRAME, FRAME), max_size=6))
def test_recording_rewinding_seeking_and_saving_agree_with_a_plain_list(rounds):
    replay, frames = Replay(), []
    for runs, repeats, start, stop, kept in rounds:
        for count, switches in runs * repeats:
            replay.append(switches, count)
            frames += [switches] * count
        assert list(Replay.parse(str(replay))) == frames
        assert list(replay.frames(start, stop)) == frames[start:stop]
        assert list(replay.frames(start)) == frames[start:]
        replay.truncate(kept)
        del frames[kept:]
        assert replay == Replay(runs=[(1, switches) for switches in frames])


@pytest.mark.parametrize("kept", [0, 1, 255, 256, 257, 511, 512, 513])
def test_a_saved_replay_that_is_cut_and_goes_on_is_saved_without_its_old_tail(kept):
    runs = [(1, frame % 2) for frame in range(600)]
    replay = Replay(runs=runs)
    assert str(replay).count("\n") == 601
    replay.truncate(kept)
    replay.append((kept - 1) % 2, 7)
    assert str(replay) == str(Replay(runs=[*runs[:kept], (7, (kept - 1) % 2)]))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_copy_is_independent(clone):
    twin = clone(GAME)
    assert twin == GAME
    twin.truncate(10)
    assert twin != GAME
    assert str(GAME) == CLEAN


def test_playing_is_not_upset_by_a_change_to_the_replay():
    replay = GAME.copy()
    frames = iter(replay)
    replay.truncate(0)
    assert list(frames) == list(GAME)


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_day_of_frames_takes_no_more_memory_than_its_runs():
    assert peak_memory(lambda: next(iter(Replay.parse(HEAD + f"{MAX_FRAMES} up")))) < 100_000


@pytest.mark.slow
def test_a_large_file_is_played_from_disk_in_the_same_memory_however_long(tmp_path):
    def play(pairs):
        def action():
            replay = open_replay(tmp_path / "long")
            assert isinstance(replay, ReplayFile)
            assert sum(switches == Switch.UP for switches in replay) == len(replay) // 2 == pairs

        (tmp_path / "long").write_text(HEAD + ("1 up\n1 - #" + "." * 50 + "\n") * pairs)
        return peak_memory(action)

    assert play(60_000) < play(20_000) + 100_000
