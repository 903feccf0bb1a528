"""Any staging is refused, or gives a real board. Expected values are the board's invariants."""

import pickle
from random import Random

import pytest

from cabinet import Direction, Game, Place, Replay, Rules, Settings, mazes
from tests.recordings import rough_input

MAZES = [Settings().maze, mazes.generate(2)]


def random_staging(dice):
    maze = dice.choice(MAZES)
    tiles = [(col, row) for col in range(28) for row in range(36) if maze.is_open(col, row)]
    tiles += [(col, 17) for col in (-2, -1, 28, 29)]
    dots = Game.stage(maze=maze).board.dots

    def position():
        tile = dice.choice(tiles) if dice.random() < 0.97 else (dice.randrange(28), 16)
        ways = [
            way
            for way, (right, down) in zip(
                Direction, ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True
            )
            if maze.is_open(tile[0] - right, tile[1] - down) or dice.random() < 0.1
        ]
        way = dice.choice(ways or [Direction.UP])
        along = dice.randrange(8)
        lane = (3, along) if way in (Direction.UP, Direction.DOWN) else (along, 4)
        return tile, way, dice.choice([(3, 4), *[lane] * 8, (along, dice.randrange(8))])

    choices = {
        **{name: position() for name in ("pacman", "blinky", "pinky", "inky", "clyde")},
        "level": dice.choice([2, 5, 19, 21, 256]),
        "rules": Rules(ghosts=dice.choice([0, 3, 4, 4]), scatter_seconds=dice.choice([None, 0])),
        "mode": dice.choice(["scatter", "chase"]),
        "wave": dice.randint(1, 8),
        "wave_left": dice.randint(1, 320),
        "dots": dice.choice([dice.randrange(250), dice.sample(dots, dice.randrange(30))]),
        "fright": dice.choice([True, dice.randrange(200)]),
        "fruit": dice.choice([True, dice.randrange(620)]),
        "lives": dice.randint(1, 6),
        "score": dice.choice([0, 9990, 10_000, 999_990]),
        "after_death": True,
    }
    return {"maze": maze, **{name: given for name, given in choices.items() if dice.random() < 0.4}}


def stays_in_the_lanes(board):
    """Level 256 has gaps in its walls, and a ghost that is eaten in the doorway strays."""
    if board.level == 256 or not board.steerable or any(ghost.eyes for ghost in board.ghosts):
        return True
    out = [ghost for ghost in board.ghosts if ghost.place is Place.OUT]
    return all(board.settings.maze.is_open(*actor.tile) for actor in (board.pacman, *out))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_staging_is_refused_or_plays_and_comes_back_from_its_text(seed):
    dice = Random(seed)
    played = 0
    for _ in range(100):
        staging = random_staging(dice)
        try:
            game = Game.stage(**staging)
        except ValueError:
            continue
        played += 1
        assert all(ghost.decision is None for ghost in game.board.ghosts)
        assert game.board.copy() == game.board
        for switches in rough_input(dice.random(), 200):
            game.step(switches)
            assert stays_in_the_lanes(game.board), staging
        board = game.board
        assert board.level == 256 or len(board.dots) in (board.dots_left, 0), staging
        assert Game.from_replay(Replay.parse(str(game.replay))).board == board
        assert pickle.loads(pickle.dumps(game)).board == board
    assert 20 < played < 80
