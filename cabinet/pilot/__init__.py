"""Programs that play: a board goes in, and switches come out. They only move the stick."""

from importlib.resources import files
from typing import Final, Protocol

from cabinet.board import Board, Switch
from cabinet.pilot.graph import Edge, MazeGraph
from cabinet.pilot.search import BUDGET, WEB_BUDGET, SearchPilot
from cabinet.pilot.simple import GreedyPilot, RandomPilot
from cabinet.replay import Replay

__all__ = [
    "BUDGET",
    "PILOTS",
    "WEB_BUDGET",
    "Edge",
    "MazeGraph",
    "Pilot",
    "best_game",
    "make_pilot",
]

PILOTS: Final = ("random", "greedy", "search")


class Pilot(Protocol):
    """Called once before each frame. It must not change the board, but may play on copies.

    A plain function will do. A pilot may also have `plan`, the (column, row) tiles that he means
    to walk, for the X-ray to show.
    """

    def __call__(self, board: Board, /) -> Switch: ...


def make_pilot(name: str, seed: int = 0, budget: int | None = None) -> Pilot:
    """One of `PILOTS`. The same seed and budget always play the same game.

    `budget` is how many frames `search` may simulate for each real one. The others simulate none.
    """
    if budget is not None and budget < 1:
        raise ValueError(f"a budget is 1 frame or more, not {budget}")
    if name == "random":
        return RandomPilot(seed)
    if name == "greedy":
        return GreedyPilot(seed)
    if name == "search":
        return SearchPilot(seed, budget or BUDGET)
    raise ValueError(f"no pilot is called {name!r}; there are {', '.join(PILOTS)}")


def best_game() -> Replay:
    """The best whole game that the solver has found."""
    return Replay.parse((files(__name__) / "best-game.replay").read_text("utf-8"))
