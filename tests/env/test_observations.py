"""Observations. Pixels are held to `cabinet.render.image`, and the rest to staged situations."""

import pytest

pytest.importorskip("gymnasium")

import numpy as np

from cabinet import Board, Game, Replay, Rules, render
from cabinet.env import PLANES, STATE_FIELDS, PacManEnv
from cabinet.env.observations import observer
from tests.desktop import ROOT

# Between them: the tunnel's edges, fright, deaths, two scenes, the split screen, and off the maze.
REPLAYS = {"05-tunnel": 29, "07-levels-1-to-6": 149, "14-off-the-edge": 71}


def boards(name):
    replay = Replay.load(ROOT / f"tests/traces/{name}.replay")
    board = Board(replay.settings)
    for frame, switches in enumerate(replay):
        board.step(switches)
        if frame % REPLAYS[name] == 0:
            yield board


@pytest.mark.slow
@pytest.mark.parametrize("name", REPLAYS)
def test_pixels_are_the_rendered_image_and_the_rest_stay_in_their_spaces(name):
    rgb, grey = observer("rgb")[0], observer("grayscale")[0]
    others = [observer(obs_type) for obs_type in ("tiles", "state", "ram")]
    for board in boards(name):
        image = render.image(board)
        assert rgb(board).tobytes() == image.tobytes(), board
        assert grey(board).tobytes() == image.convert("L").tobytes(), board
        assert all(observe(board) in space for observe, space in others), board


@pytest.mark.parametrize("obs_type", ["rgb", "grayscale", "tiles", "state", "ram"])
def test_an_observation_is_the_agents_to_keep_or_to_spoil(obs_type):
    env, twin = PacManEnv(obs_type=obs_type), PacManEnv(obs_type=obs_type)
    kept = env.reset(seed=0)[0]
    before = twin.reset(seed=0)[0].copy()
    for _ in range(20):
        observation = env.step(3)[0]
        assert np.array_equal(observation, twin.step(3)[0])
        observation[...] = 1
    assert np.array_equal(kept, before)


def test_tile_planes_mark_each_thing_at_its_row_and_column():
    staged = {"pacman": ((6, 8), "up"), "blinky": ((21, 4), "left"), "fruit": True}
    board = Game.stage(dots=[(1, 4), (1, 6)], **staged).board
    planes = dict(zip(PLANES, observer("tiles")[0](board), strict=True))
    marked = {name: np.argwhere(plane).tolist() for name, plane in planes.items()}
    assert (marked["pacman"], marked["blinky"]) == ([[8, 6]], [[4, 21]])
    assert (marked["dot"], marked["energizer"], marked["fruit"]) == ([[4, 1]], [[6, 1]], [[20, 13]])
    assert (marked["blue"], marked["eyes"]) == ([], [])
    assert planes["wall"][4].tolist() == [1, *[0] * 12, 1, 1, *[0] * 12, 1]


def test_a_blue_ghost_moves_to_the_blue_plane():
    planes = observer("tiles")[0](Game.stage(blinky=((21, 4), "left"), fright=True).board)
    assert not planes[PLANES.index("blinky")].any()
    assert planes[PLANES.index("blue"), 4, 21]


def test_the_state_vector_has_the_fields_that_it_names():
    board = Game.stage(pacman=((1, 4), "left"), fright=100, level=3).board
    ram = dict(zip(STATE_FIELDS, observer("ram")[0](board).tolist(), strict=False))
    assert (ram["pacman_x"] - 16, ram["pacman_y"] + 16) == (board.pacman.x, board.pacman.y)
    walls = [ram[f"wall_{way}"] for way in ("up", "right", "left", "down")]
    assert (walls, ram["dot_right"], ram["dot_up"]) == ([1, 0, 1, 0], 1, 0)
    assert (ram["fright"], ram["level"], ram["lives"]) == (50, 2, 3)
    assert (ram["blinky_blue"], ram["blinky_out"], ram["clyde_out"]) == (1, 1, 0)
    state = dict(zip(STATE_FIELDS, observer("state")[0](board).tolist(), strict=True))
    assert (state["pacman_dx"], state["pacman_dy"], state["lives"]) == (0, 0.5, 0.5)


def test_a_ghost_that_is_left_out_leaves_its_own_plane_and_fields_empty():
    board = Game.stage(rules=Rules(without=("pinky",))).board
    planes = dict(zip(PLANES, observer("tiles")[0](board), strict=True))
    state = dict(zip(STATE_FIELDS, observer("state")[0](board), strict=True))
    for name in ("blinky", "pinky", "inky", "clyde"):
        assert planes[name].any() == bool(state[f"{name}_x"]) == (name != "pinky")
