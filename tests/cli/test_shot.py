"""`cabinet shot`, and what `play` and `watch` refuse before a window opens.

Expected pictures are `render.image` of the same frames of a recording.
"""

import signal
import subprocess
import sys
from itertools import islice

import pytest
from PIL import Image, ImageSequence

from cabinet import render
from cabinet.cli import main
from tests.desktop import CABINET, ROOT
from tests.recordings import TRACES, first, frames_of

REPLAY = str(TRACES / "03-first-level.replay")
RED = (255, 0, 0)


@pytest.fixture
def shot(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def take(name, *flags):
        command = [*CABINET, "shot", REPLAY, "-o", name, *flags]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
        return Image.open(tmp_path / name)

    return take


def test_a_shot_is_the_screen_as_that_frame_ends(shot):
    image = shot("a.png", "--frame", "400", "--scale", "3").convert("RGB")
    blinky = first(3, lambda board: board.frame == 401).ghost("blinky")
    assert image.size == (672, 864)
    edges = [image.getpixel((3 * (blinky.x + x), 3 * (blinky.y + 3))) for x in (-7, -6, 7, 8)]
    assert [pixel == RED for pixel in edges] == [False, True, True, False]


def test_a_clip_lasts_as_long_as_its_frames_and_can_show_the_xray(shot):
    clip = shot("a.gif", "--frames", "400:459", "--xray", "blinky")
    assert clip.convert("RGB").getpixel((200, 24)) == RED  # The box of Blinky's scatter target.
    milliseconds = 0
    for index in range(clip.n_frames):
        clip.seek(index)
        milliseconds += clip.info["duration"]
    assert (clip.size, milliseconds) == ((224, 288), 1000)


@pytest.mark.slow
@pytest.mark.parametrize("scale", [1, 3])
def test_every_picture_of_a_clip_is_the_screen_of_its_frame(tmp_path, scale):
    path = tmp_path / "a.gif"
    assert main(["shot", REPLAY, "--frames", "0:420", "-o", str(path), f"--scale={scale}"]) == 0
    with Image.open(path) as clip:
        assert clip.info["loop"] == 0
        boards = islice(frames_of(3), 0, 421, 3)
        for picture, board in zip(ImageSequence.Iterator(clip), boards, strict=True):
            assert picture.convert("RGB").reduce(scale).tobytes() == render.image(board).tobytes()


def test_a_file_that_was_there_is_kept_beside_the_new_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_bytes(b"a photograph")
    assert main(["shot", "best", "--frame", "400", "-o", "a.png"]) == 0
    assert capsys.readouterr().err == "a.png: the old file is kept as a.old-1.png\n"
    assert (tmp_path / "a.old-1.png").read_bytes() == b"a photograph"
    assert Image.open(tmp_path / "a.png").size == (224, 288)


INTERRUPTED = """
import signal, sys
from cabinet.cli import main
from cabinet.frontend.xray import marks

marks.draw_xray = lambda *_, **__: (print("drawn"), signal.raise_signal(int(sys.argv[1])))
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_signal_ends_it_at_once_with_pyxel_started_and_changes_no_file(tmp_path, number):
    path = tmp_path / "a.gif"
    path.write_bytes(b"an old clip")
    words = [str(int(number)), "shot", REPLAY, "--frames", "400:900", "--xray", "-o", str(path)]
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, *words], cwd=ROOT, capture_output=True, timeout=60
    )
    assert done.returncode in (130, 143)
    assert (done.stdout.split(), done.stderr) == ([b"drawn"], b"")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"an old clip")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["shot", REPLAY, "--frame", "999999", "-o", "a.png"], "there is no frame 999999"),
        (["shot", REPLAY, "--frame", "1", "-o", "a.gif"], "writes a .png"),
        (["shot", REPLAY, "--frame", "1", "-o", "no/a.png"], "folder does not exist"),
        (["shot", REPLAY, "--frames", "9:3", "-o", "a.gif"], "ends before it begins"),
        (["shot", REPLAY, "--frames", "0:99999", "-o", "a.gif"], "at most a minute"),
        (["shot", "none.replay", "--frame", "1", "-o", "a.png"], "none.replay: "),
        (["watch", REPLAY, "--frame", "999999"], "there is no frame 999999"),
        (["watch", "none.replay"], "none.replay: No such file"),
        (["--record", "no/game.replay"], "folder does not exist"),
        (["--record", "."], "Is a directory"),
        (["--level", "257"], "level must be 1 to 256"),
        (["--autopilot", "ace"], "'ace'"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert list(tmp_path.iterdir()) == []
