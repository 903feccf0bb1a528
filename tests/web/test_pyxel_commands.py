"""Pyxel's own commands, with only Pyxel installed. See docs/reference/pyxel.md."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import pyxel

from cabinet import Rules, Settings
from cabinet.board import ARCADE_MAZE
from cabinet.cli import main
from cabinet.render.palette import BLUE, GREEN, PEACH, RED, YELLOW
from tests.desktop import ROOT
from tests.editing import editing
from tests.rig import Cabinet
from tests.web.clone import make_clone, run_pyxel

pytestmark = pytest.mark.slow


def play(folder, home, *words):
    """Play for a few seconds and quit. Gives the colours on the screen, and the saved replay."""
    said = run_pyxel(folder, *words, script=[Path(__file__).with_name("play_headless.py")])
    library = Cabinet(home).library
    (game,) = library.games()
    assert game.scores[0].points > 70, "more than the seven dots before the first wall"
    return set(json.loads(said.splitlines()[-1])), library.load(game).replay


def paint_and_draw():
    pyxel.images[1].pset(3, 11, GREEN)  # In the dot.
    pyxel.tilemaps[0].line(14, 2, 15, 2, (0, 2))  # A gap in the top wall.


def test_pyxel_runs_a_clone_whatever_old_copy_is_in_its_package(tmp_path, home):
    clone = make_clone(tmp_path)
    (clone / "cabinet" / "resources.pyxres").write_text("left from packaging")
    colours, game = play(clone, home, "run", "cabinet/__main__.py")
    assert {BLUE, YELLOW, RED, PEACH} <= colours
    assert GREEN not in colours
    assert game.settings == Settings()


def test_pyxel_packages_an_edited_clone_and_plays_the_app_without_it(video, tmp_path, home):
    clone = make_clone(tmp_path)
    with editing(clone / "resources.pyxres"):
        paint_and_draw()
    (clone / "dist").mkdir()
    (clone / "dist" / "index.html").write_text("not for the app")
    manual = (ROOT / "docs" / "reference" / "pyxel.md").read_text("utf-8")
    words = re.search(r"cp resources.pyx\* cabinet\s+pyxel (package .*)", manual)[1].split()
    for file in clone.glob("resources.pyx*"):
        shutil.copy(file, clone / "cabinet")
    run_pyxel(clone, *words)
    with zipfile.ZipFile(clone / "cabinet.pyxapp") as app:
        taken = {name for name in app.namelist() if not (clone / name).is_file()}
    assert taken == {"cabinet/.pyxapp_startup_script"}, "all else is in the package"
    (tmp_path / "elsewhere").mkdir()
    shutil.move(clone / "cabinet.pyxapp", tmp_path / "elsewhere")
    shutil.rmtree(clone)
    colours, game = play(tmp_path / "elsewhere", home, "play", "cabinet.pyxapp")
    assert GREEN in colours
    assert game.settings.maze.rows == (ARCADE_MAZE.rows[0], f"#{'.' * 26}#", *ARCADE_MAZE.rows[2:])


def test_our_own_app_runs_alone_with_the_art_maze_and_rules_built_in(video, tmp_path, home):
    with editing(tmp_path / "mine.pyxres"):
        paint_and_draw()
    flags = ["--resources", str(tmp_path / "mine.pyxres"), "--characters", "blinky,pinky:ahead=8"]
    assert main(["web", *flags, "--ghosts", "2", "-o", str(tmp_path / "dist")]) == 0
    colours, game = play(tmp_path / "dist", home, "play", "cabinet.pyxapp")
    assert GREEN in colours
    assert game.settings.maze.rows[1] == f"#{'.' * 26}#"
    assert game.settings.rules == Rules(ghosts=2, characters=("blinky", "pinky:ahead=8"))
