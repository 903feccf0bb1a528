"""Eyes find the house in any maze. A staging cannot place eyes, so these set the state itself."""

import pytest

from cabinet import Game, Rules, Settings
from cabinet.board import TOP_ROW
from cabinet.board.config.layout import layout_of
from cabinet.board.machine import state_of
from cabinet.mazes import generate, parse
from tests.mazes.drawn import HALL

EYES_PATIENCE = 600
MAZES = {"corridors-0": generate(0, "corridors"), "tunnels-0": generate(0, "tunnels")}
MAZES["hall"] = parse(HALL)


def lost_eyes(maze, every=1):
    """The tiles from which eyes, put there by hand, do not reach the house."""
    start = Game.start(Settings(maze=maze, rules=Rules(ghosts=1))).board
    lost = []
    for row in range(TOP_ROW, 34):
        for col in range(1, 27, every):
            for way, (across, down) in enumerate(((1, 0), (0, 1), (-1, 0), (0, -1))):
                if maze.is_open(col, row) and maze.is_open(col + across, row + down):
                    board = start.copy()
                    life = state_of(board).life
                    ghost = life.ghosts[0]
                    ghost.x, ghost.y = 8 * col + 3, 8 * row + 4
                    ghost.ahead_col, ghost.ahead_row = col, row
                    ghost.head(way)
                    ghost.eyes, ghost.blue, life.any_eyes = 1, True, True
                    for _ in range(EYES_PATIENCE):
                        board.step()
                        if not ghost.eyes:
                            break
                    else:
                        lost.append((col, row))
    return lost


@pytest.mark.slow
@pytest.mark.parametrize("name", MAZES)
def test_eyes_get_home_from_any_tile_and_heading(name):
    assert lost_eyes(MAZES[name], every=3) == []


def test_the_arcades_greedy_eyes_would_circle_for_ever_in_another_maze(monkeypatch):
    maze = MAZES["hall"]
    monkeypatch.setattr(layout_of(maze), "way_home", {})
    assert lost_eyes(maze, every=9)
