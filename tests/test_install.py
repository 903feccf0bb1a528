"""Installed outside the checkout, it plays."""

import shutil
import subprocess
import sys

import pytest

from tests.desktop import ROOT, open_window, wait_in_recording


def pip(*words):
    offline = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")
    subprocess.run([sys.executable, "-m", "pip", *words, *offline], check=True, timeout=300)


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    if request.param == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (source,) = tmp_path.glob("cabinet_arcade-*-py3-none-any.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    pip("install", source, "--target", tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.slow
def test_the_installed_command_plays_in_a_window(display, installed, tmp_path):
    path = tmp_path / "game.replay"
    assert (installed / "cabinet" / "resources.pyxres").exists()
    options = {"command": [installed / "bin" / "cabinet"], "cwd": tmp_path}
    with open_window(display, "--record", path, PYTHONPATH=str(installed), **options) as window:
        wait_in_recording(path, lambda board: board.frame, "the first save")
        window.xdotool("key", "Return")
        assert wait_in_recording(path, lambda b: b.in_game and b.score, "a dot").lives == 3
