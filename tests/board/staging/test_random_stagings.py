"""Any staging is refused, or gives a real board. Expected values are the board's invariants."""

import pickle

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from cabinet import Direction, Game, Place, Replay, Rules, Settings, mazes
from cabinet.board import GHOST_NAMES
from tests.recordings import rough_input

MAZES = [Settings().maze, mazes.generate(2)]
NAMES = st.sets(st.sampled_from(GHOST_NAMES), max_size=2)
PIXELS = st.tuples(st.integers(0, 7), st.integers(0, 7))
IN_HOUSE = st.tuples(
    st.tuples(st.integers(12, 15), st.integers(14, 18)),
    st.sampled_from(Direction),
    st.sampled_from([(3, 4), (7, 0), (7, 6)]),
)


def positions(maze):
    """Most are on a lane, and came from an open tile."""
    tiles = [(col, row) for col in range(-2, 30) for row in range(36) if maze.is_open(col, row)]
    arrivals = [
        ((col, row), way)
        for col, row in tiles
        for way in Direction
        if maze.is_open(col - way.delta[0], row - way.delta[1]) and (0 <= col < 28 or row == 17)
    ]

    def on_lane(arrival, along):
        return *arrival, (along, 4) if arrival[1].delta[0] else (3, along)

    arrival = st.sampled_from(arrivals)
    anywhere = st.builds(lambda arrival, pixel: (*arrival, pixel), arrival, PIXELS)
    return arrival | st.builds(on_lane, arrival, st.integers(0, 7)) | anywhere


def stagings(maze):
    position = positions(maze)
    ghost = position | IN_HOUSE | st.sampled_from(["leaving", "entering", None])
    choices = {
        "pacman": position,
        **dict.fromkeys(GHOST_NAMES, ghost),
        "level": st.sampled_from([2, 5, 19, 21, 256]),
        "rules": st.builds(Rules, ghosts=st.integers(0, 4), scatter_seconds=st.none() | st.just(0)),
        "mode": st.sampled_from(["scatter", "chase"]),
        "wave": st.integers(1, 8),
        "wave_left": st.integers(1, 320),
        "dots": st.integers(0, 250) | st.sets(st.sampled_from(Game.stage(maze=maze).board.dots)),
        "fright": st.just(True) | st.integers(0, 200),
        "fruit": st.just(True) | st.integers(0, 620),
        "lives": st.integers(1, 6),
        "score": st.sampled_from([0, 9990, 10_000, 999_990]),
        "after_death": st.just(True),
        "eyes": NAMES,
        "blue": NAMES,
        "ghosts_eaten": st.integers(0, 4),
        "house": st.dictionaries(st.sampled_from(["inky", "shared", "idle"]), st.integers(0, 255)),
        "player": st.integers(1, 2),
        "other": st.dictionaries(st.sampled_from(["level", "dots", "lives"]), st.integers(1, 5)),
    }
    names = st.lists(st.sampled_from(list(choices)), min_size=3, max_size=8, unique=True)
    return names.flatmap(
        lambda names: st.fixed_dictionaries(
            {"maze": st.just(maze), **{name: choices[name] for name in names}}
        )
    )


def stays_in_the_lanes(board):
    """Level 256 has gaps in its walls, and a ghost that is eaten in the doorway strays."""
    if board.level == 256 or not board.steerable:
        return True
    out = [ghost for ghost in board.ghosts if ghost.place is Place.OUT and not ghost.eyes]
    return all(board.settings.maze.is_open(*actor.tile) for actor in (board.pacman, *out))


@pytest.mark.slow
@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(st.one_of([stagings(maze) for maze in MAZES]), st.integers(0, 999))
def test_a_random_staging_is_refused_or_plays_and_comes_back_from_its_text(staging, seed):
    try:
        game = Game.stage(**staging)
    except ValueError:
        reject()
    assert all(ghost.decision is None for ghost in game.board.ghosts)
    assert game.board.copy() == game.board
    for switches in rough_input(seed, 200):
        game.step(switches)
        assert stays_in_the_lanes(game.board)
    board = game.board
    assert board.level == 256 or len(board.dots) in (board.dots_left, 0)
    assert Game.from_replay(Replay.parse(str(game.replay))).board == board
    assert pickle.loads(pickle.dumps(game)).board == board


@pytest.mark.parametrize(
    ("tile", "heading", "back"), [((12, 14), "up", "left"), ((1, 4), "down", "right")]
)
def test_a_ghost_staged_with_a_wall_behind_it_is_reversed_round_the_corner(tile, heading, back):
    game = Game.stage(blinky=(tile, heading), mode="scatter", wave_left=1)
    assert game.board.ghost("blinky").heading == heading
    assert game.hold(0, 4).ghost("blinky").heading == back
    assert stays_in_the_lanes(game.hold(0, 20))


def test_a_released_staging_still_reverses_such_a_ghost_into_the_wall():
    text = "cabinet-replay 3\nstage mode scatter\nstage wave_left 1\nstage blinky 12,14 up\n5 -\n"
    assert Game.from_replay(Replay.parse(text)).board.ghost("blinky").tile == (12, 15)
