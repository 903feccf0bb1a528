"""`last`, in place of a replay's file. Release 1.2 wrote the saved games."""

import shutil
from pathlib import Path

import pytest

from cabinet import Game, Replay
from cabinet.cli import main

SAVED = Path(__file__).parents[1] / "frontend/saves/stored/release-1.2/home"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    ["convert {} -o out.replay", "trace {} --every 60", "review {}", "shot {} --frame 9 -o a.png"],
)
def test_last_is_the_latest_saved_game_and_nothing_is_written_to_the_home(home, capsys, line):
    shutil.copytree(SAVED, home)
    before = files_in(home)
    assert main(line.format("last").split()) == 0
    said = capsys.readouterr()
    game, _later_practice = sorted(home.glob("games/*.replay"))
    assert main([word.format(game) for word in line.split()]) == 0
    assert capsys.readouterr() == said  # A different output would also be kept, and say so.
    assert files_in(home) == before


@pytest.mark.parametrize("command", ["watch", "review", "trace"])
def test_with_no_saved_game_last_says_so(home, capsys, command):
    assert main([command, "last"]) == 2
    assert capsys.readouterr().err == f"last: no game is saved in {home} yet: play one first\n"


def test_a_file_that_is_called_last_comes_first():
    (replay := Game.start(players=2).replay).save("last")
    assert main(["convert", "last", "-o", "out.replay"]) == 0
    assert Replay.load("out.replay") == replay
