"""Programs that play: a board goes in, and switches come out. They only move the stick."""

from importlib.resources import files
from typing import Final, Protocol

from cabinet.board import Board, Switch
from cabinet.formats.files import quoted
from cabinet.mazes import Edge, MazeGraph
from cabinet.pilot.search import BUDGET, WEB_BUDGET, SearchPilot
from cabinet.pilot.simple import GreedyPilot, RandomPilot
from cabinet.pilot.user import PilotError, UserPilot, find_pilot
from cabinet.replay import Replay

__all__ = [
    "BUDGET",
    "PILOTS",
    "WEB_BUDGET",
    "Edge",
    "MazeGraph",
    "Pilot",
    "PilotError",
    "best_game",
    "make_pilot",
]

PILOTS: Final = ("random", "greedy", "search")
PILOT_HELP: Final = {
    "search": "Looks ahead, and seldom loses a life",
    "greedy": "Takes the nearest safe dot",
    "random": "Turns by chance",
}
"""A line about each of `PILOTS`, the strongest first."""
TRIES: Final = 12
"""How many searches the solver makes for a perfect level, before it settles for the best."""


class Pilot(Protocol):
    """Called once before each frame. It must not change the board, but may play on copies.

    A plain function will do. A pilot may also have `plan`, the (column, row) tiles that it means
    Pac-Man to take, for the X-ray to show.
    """

    def __call__(self, board: Board, /) -> Switch: ...


def make_pilot(name: str, seed: int = 0, budget: int | None = None) -> Pilot:
    """One of `PILOTS`, or a user's as `module:name`. The same seed and budget play the same game.

    `budget` is how many frames `search` may simulate for each real one. The others simulate none.
    A name with a colon runs that module's code, so hold a name from a stranger to `PILOTS`.
    """
    if budget is not None and budget < 1:
        raise ValueError(f"a budget is 1 frame or more, not {budget}")
    if name == "random":
        return RandomPilot(seed)
    if name == "greedy":
        return GreedyPilot(seed)
    if name == "search":
        return SearchPilot(seed, budget or BUDGET)
    if ":" in name:
        return UserPilot(name, seed, budget)
    raise _unknown(name)


def check_pilot(word: str) -> str:
    """The name for `make_pilot` that a person means by a word, or a ValueError of one line.

    A user's module is imported now, from the current folder or else those installed.
    """
    name = word.strip()
    if ":" in name:
        find_pilot(name)
        return name
    if name.lower() not in PILOTS:
        raise _unknown(name)
    return name.lower()


def _unknown(name: str) -> ValueError:
    known = f"{', '.join(PILOTS)}, and your own as module:name"
    return ValueError(f"no pilot is called {quoted(name)}; there are {known}")


def best_game() -> Replay:
    """The best whole game that the solver has found."""
    return Replay.parse((files(__name__) / "best-game.replay").read_text("utf-8"))
