"""`cabinet shot`, and what `play` and `watch` refuse before a window opens."""

import subprocess

import pytest
from PIL import Image

from cabinet.cli import main
from tests.desktop import CABINET, ROOT
from tests.recordings import TRACES, first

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
    assert clip.convert("RGB").getpixel((200, 24)) == RED  # The box of his scatter target.
    milliseconds = 0
    for index in range(clip.n_frames):
        clip.seek(index)
        milliseconds += clip.info["duration"]
    assert (clip.size, milliseconds) == ((224, 288), 1000)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["shot", REPLAY, "--frame", "999999", "-o", "a.png"], "there is no frame 999999"),
        (["shot", REPLAY, "--frame", "1", "-o", "a.gif"], "writes a .png"),
        (["shot", REPLAY, "--frame", "1", "-o", "no/a.png"], "folder does not exist"),
        (["shot", REPLAY, "--frames", "9:3", "-o", "a.gif"], "ends before it begins"),
        (["shot", REPLAY, "--frames", "0:99999", "-o", "a.gif"], "at most a minute"),
        (["shot", "none.replay", "--frame", "1", "-o", "a.png"], "none.replay: No such file"),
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
