"""A copy of the checkout, and a Python that has Pyxel and no other package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyxel

from tests.desktop import ROOT


def make_clone(parent):
    clone = parent / "cabinet"
    shutil.copytree(ROOT / "cabinet", clone / "cabinet")
    for file in ROOT.glob("resources.pyx*"):
        shutil.copy(file, clone)
    return clone


def run_pyxel(folder, *words, script=("-m", "pyxel")):
    """Run one of Pyxel's commands in a folder, and give its output."""
    only = folder.parent / "only-pyxel"
    if not only.exists():
        shutil.copytree(Path(pyxel.__file__).parent, only / "pyxel")
    env = os.environ | {"PYTHONPATH": str(only), "TMPDIR": str(only), "SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, "-S", "-P", *script, *words]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=180)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
