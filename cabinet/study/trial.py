"""One game of a study. It is a pure function of its `Trial`, so it can be played anywhere."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random
from typing import Any, Final

from cabinet.board import (
    ARCADE_MAZE,
    GHOST_NAMES,
    MAZE_HEIGHT,
    MAZE_WIDTH,
    TOP_ROW,
    Board,
    Character,
    GhostView,
    Maze,
    Phase,
    Rules,
    Settings,
    Switch,
)
from cabinet.formats.maze_lines import maze_to_lines
from cabinet.formats.study_journal import DeathRecord, Outcome
from cabinet.game import Game
from cabinet.mazes import generate
from cabinet.pilot import PilotError, make_pilot
from cabinet.processes import limit_time
from cabinet.render.monitor import FPS
from cabinet.replay import Replay

ARCADE: Final = "arcade"
"""The word for the arcade's own maze, characters, fright time or scatter time."""
RULES: Final = tuple(name for name in Rules.parameters if name != "seed")
SETTINGS: Final = ("lives", "bonus", "difficulty", "level")
TRAITS: Final = {
    f"{ghost}_{trait}": (ghost, trait) for ghost in GHOST_NAMES for trait in Character.parameters
}
"""Each changes one trait of one ghost's character, as `pinky_ahead` does."""

_LOADING_SECONDS: Final = 10
"""The least time that a user's pilot has for its imports."""
_OPENING_FRAMES: Final = 120
_STICK: Final = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)


@cache
def _generated(seed: int, style: str) -> Maze:
    """Each condition goes through all the seeds, so a cache with a limit might never be hit."""
    return generate(seed, style)


_neutral: Final = cache(Maze.neutral)


@dataclass(frozen=True)
class Trial:
    values: tuple[tuple[str, Any], ...]
    """The parameters, by name."""
    seed: int
    levels: int
    max_seconds: int
    pilot_digest: str = ""
    """Tells when a pilot's recorded games are out of date."""

    @cached_property
    def key(self) -> str:
        """The same for the same game, wherever it stands in a study."""
        facts = [self.values, self.seed, self.levels, self.max_seconds]
        text = json.dumps(facts, default=maze_to_lines)
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    @property
    def pilot(self) -> str:
        return str(dict(self.values)["pilot"])

    @property
    def has_user_pilot(self) -> bool:
        return ":" in self.pilot

    def maze(self) -> Maze:
        values = dict(self.values)
        if values.get("style", ARCADE) != ARCADE:
            return _generated(self.seed, values["style"])
        maze: Maze = values.get("maze", ARCADE_MAZE)
        return _neutral(maze) if values.get("zones") == "neutral" else maze

    def characters(self) -> tuple[str, ...]:
        """The four ghosts' characters, with any traits applied."""
        values = dict(self.values)
        chosen = dict(zip(GHOST_NAMES, values.get("characters", GHOST_NAMES), strict=True))
        for name in TRAITS.keys() & values.keys():
            ghost, trait = TRAITS[name]
            chosen[ghost] = str(replace(Character.parse(chosen[ghost]), **{trait: values[name]}))
        return tuple(chosen.values())

    def settings(self) -> Settings:
        rules = {name: value for name, value in self.values if name in RULES}
        rules["characters"] = self.characters()
        switches = {name: value for name, value in self.values if name in SETTINGS}
        # With no ghost to use it, a seed would only keep an arcade game from being the arcade's.
        seed = self.seed if "random" in rules["characters"] else 0
        return Settings(**switches, maze=self.maze(), rules=Rules(**rules, seed=seed))


def _opening(seed: int) -> list[Switch]:
    """Two seconds of random steering, so that even a deterministic pilot's games differ."""
    roll = Random(f"opening {seed}").random
    stick: list[Switch] = []
    while len(stick) < _OPENING_FRAMES:
        stick += [_STICK[int(roll() * 4)]] * (4 + int(roll() * 20))
    return stick[:_OPENING_FRAMES]


def _death(board: Board, ghost: GhostView) -> DeathRecord:
    col, row = board.pacman.tile
    row, col = min(max(row - TOP_ROW, 0), MAZE_HEIGHT - 1), min(max(col, 0), MAZE_WIDTH - 1)
    return DeathRecord(board.frame - 1, board.level, row + 1, col + 1, ghost.name, ghost.character)


def play(trial: Trial, pilot_seconds: int | None = None) -> tuple[Outcome, Replay]:
    """Play until the levels are cleared, the last life is lost, or the time is up.

    A `PilotError` brings the game so far. In a worker process, a user's pilot has `pilot_seconds`
    for each second of the game.
    """
    limit = pilot_seconds if trial.has_user_pilot else None
    if limit:
        limit_time(max(limit, _LOADING_SECONDS))
    try:
        pilot = make_pilot(trial.pilot, trial.seed, dict(trial.values).get("budget"))
    except ValueError as error:  # The module does not have the name.
        raise PilotError(trial.pilot, None, "", str(error)) from None
    game = Game.start(trial.settings())
    board = game.board
    opening = _opening(trial.seed)
    deaths: list[DeathRecord] = []
    frames = levels = dots = 0
    was_dying, phase, over = False, board.phase, False
    while not over and frames < FPS * trial.max_seconds:
        if limit and frames % FPS == 0:
            limit_time(limit)
        try:
            game.step(opening[frames] if frames < len(opening) else pilot(board))
        except PilotError as error:
            error.replay = game.replay
            raise
        frames += 1
        if not was_dying and board.dying and (ghost := board.caught_by) is not None:
            deaths.append(_death(board, ghost))
        if phase is Phase.PLAY and board.phase is Phase.CLEARED:
            levels += 1
            dots += board.dots_eaten
        was_dying, phase = board.dying, board.phase
        over = levels == trial.levels or not board.lives
    if phase not in (Phase.CLEARED, Phase.INTERMISSION):
        dots += board.dots_eaten
    return Outcome(board.points, levels, frames, dots, tuple(deaths), not over), game.replay
