"""A seeded child at the controls."""

import random

import pytest

from cabinet import Game, Replay
from tests.recordings import fingerprint

KEYS = [
    *("left", "right", "up", "down", "return", "space", "escape") * 3,
    *("r", "f", "comma", "period", "minus", "equals") * 3,
    *"12cmklnxgot",
    *("pad a", "pad b", "pad start", "pad x", "pad leftshoulder", "click"),
]


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_presses_breaks_the_cabinet_or_its_recording(open_cabinet, tmp_path, seed):
    chance, path = random.Random(seed), tmp_path / "game.replay"
    random.seed(seed)  # The menu deals its mazes from this.
    cabinet = open_cabinet(record=path, level=(1, 2, 255, 256)[seed]).play()
    for _ in range(700):
        name = chance.choice(KEYS)
        if name == "click":
            cabinet.click(chance.randrange(-9, 233), chance.randrange(-9, 297))
        else:
            cabinet.press(name)
            cabinet.update(chance.choice((0, 0, 1, 3)), seconds=chance.choice((0.002, 0.017, 0.09)))
            cabinet.release(name)
        cabinet.draw()
    cabinet.let_go()
    cabinet.room.take_over()
    cabinet.room.step_on(assist=True)
    cabinet.app.save()
    assert fingerprint(Game.from_replay(Replay.load(path)).board) == fingerprint(cabinet.board)
    assert cabinet.reports == []
