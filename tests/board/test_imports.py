"""What a game loads. The page compiles every module that the title screen imports."""

import subprocess
import sys

import pytest

import cabinet
from cabinet import board
from tests.desktop import ROOT

NOT_FOR_A_GAME = ("staging", "insight", "explain", "trace", "maze.", "mazes", "images", "mame_inp")


@pytest.mark.slow
def test_playing_a_game_and_reading_it_back_load_no_tool():
    script = (
        "import sys; from cabinet import Game, Replay;"
        "game = Game.start(); game.board.picture(); Replay.parse(str(game.replay));"
        "print(*[name for name in sys.modules if name.startswith('cabinet')])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "cabinet.board.machine" in loaded
    assert [name for name in loaded if any(word in name for word in NOT_FOR_A_GAME)] == []


@pytest.mark.parametrize("module", [cabinet, board], ids=lambda module: module.__name__)
def test_every_public_name_is_there_and_no_other_is_made_up(module):
    assert all(hasattr(module, name) for name in module.__all__)
    assert not hasattr(module, "GhostForecast")
