"""A seeded child at the controls of two windows, which are closed and killed at random.

The test keeps its own list of the moments that were played, and looks for each in storage.
"""

import random
from concurrent.futures import Executor, Future

import pytest

from cabinet import Game, Replay
from cabinet.frontend.input.actions import Choose, Scrub
from cabinet.frontend.launch import Launch
from cabinet.frontend.saves import autosave, library, retention
from cabinet.frontend.saves.records import score_key
from tests.frontend.memory_storage import MemoryStorage
from tests.rig import Cabinet

BUTTONS = [
    *("left", "right", "up", "down", "down", "enter", "enter", "esc") * 4,
    *("r", "f", "b", ",", ".", "-", "=", "k", "l", "f2"),
    *"12cmnxgotjv",
    *("pad a", "pad b", "pad start", "pad x", "pad lb"),
]
SAVE_FRAMES = 60
"""A kill may cost what was played in the last second."""


class AtOnce(Executor):
    """A writer whose work is done before a kill can come, as a real one's is within a frame."""

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


class Window:
    def __init__(self, storage, chance, moments):
        pilot = chance.choice((None, None, None, "greedy"))
        self.cabinet = Cabinet(
            None,
            storage=storage,
            launch=Launch(pilot=pilot),
            lives=1,
            writer=chance.choice((None, AtOnce())),
        )
        self.cabinet.current.pilot_name = "greedy"
        self.moments = moments
        self.recent = []

    def act(self, chance):
        cabinet, kind = self.cabinet, chance.random()
        if kind < 0.1:
            for _ in range(chance.choice((1, 2))):
                cabinet.click(*(place := (chance.randrange(-9, 233), chance.randrange(-9, 297))))
            cabinet.mouse = (place[0] + 1, place[1])
        elif kind < 0.15:
            cabinet.swipe(chance.choice(("left", "right", "up", "down")), cabinet.mouse)
        elif kind < 0.2:
            choice = Choose(chance.randrange(11), chance.choice((1, -1)))
            cabinet.touch(chance.choice((choice, Scrub(chance.random() / 500))))
        elif kind < 0.22:
            cabinet.app.pause()
        elif kind < 0.35:
            for _ in range(chance.choice((5, 30, 60))):
                cabinet.update(seconds=0.09)
                self.note()
        else:
            cabinet.press(name := chance.choice(BUTTONS))
            cabinet.update(chance.choice((0, 1, 1, 30)), seconds=chance.choice((0.002, 0.017)))
            cabinet.release(name)
        self.note()
        cabinet.draw()
        cabinet.app.panel()

    def note(self):
        cabinet, frames = self.cabinet, self.cabinet.app._frames
        if cabinet.session.is_running:
            counts = cabinet.session.counts_for_high_score
            played = cabinet.session.timeline.recording().copy()
            self.recent.append((frames, played, cabinet.board.points * counts))
        while self.recent and self.recent[0][0] < frames - SAVE_FRAMES:
            self.moments.append(self.recent.pop(0)[1:])

    def close(self):
        self.cabinet.app.save()
        self.moments += [moment[1:] for moment in self.recent]


def holds(saved, moment):
    if saved.settings != moment.settings or len(saved) < len(moment):
        return False
    start = saved.copy()
    start.truncate(len(moment))
    return start == moment


@pytest.mark.parametrize("seed", range(8))
def test_every_moment_that_was_played_can_be_continued_or_watched(seed, monkeypatch):
    # With no allowance for short rewinds and old games, nothing at all may go.
    monkeypatch.setattr(autosave, "MOST_REPLACED", 0)
    monkeypatch.setattr(retention, "ALWAYS_KEPT", 10_000)
    monkeypatch.setattr("cabinet.frontend.ui.menus.learn.best_game", lambda: Game.start().replay)
    chance, storage, moments, deleted = random.Random(seed), MemoryStorage(), [], []
    random.seed(seed)  # The menu deals its mazes from this.
    delete = library.Library.delete

    def delete_after_asking(self, name):
        deleted.append(Replay.parse(self.text(name) or "cabinet-replay 1"))
        delete(self, name)

    monkeypatch.setattr(library.Library, "delete", delete_after_asking)
    windows = [Window(storage, chance, moments) for _ in range(2)]
    for _ in range(24):
        which = chance.randrange(2)
        for _ in range(chance.randrange(40)):
            windows[which].act(chance)
        assert windows[which].cabinet.reports == []
        if (ending := chance.random()) < 0.5:
            if ending < 0.2:
                windows[which].close()
            windows[which] = Window(storage, chance, moments)
    last = Cabinet(None, storage=storage)
    games = [last.library.load(game.name) for game in last.library.games()]
    replays = [replay for _, replay in games] + deleted
    assert len(games) > 1
    for moment, score in moments:
        assert any(holds(replay, moment) for replay in replays)
        assert last.store.records.high_score(score_key(moment.settings)) >= score
    for info, replay in games:
        board = Game.from_replay(replay, info.frame).board
        assert (max(board.points_by_player), board.level) == (info.score, info.level)
