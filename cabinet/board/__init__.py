"""The arcade board: a pure, integer-only state machine, on the standard library alone.

Code outside this package imports from here, and from none of its modules. What a game does not
need, staging and insight, is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cabinet.board.config import walls
from cabinet.board.config.character import GHOST_NAMES, Character
from cabinet.board.config.maze import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze
from cabinet.board.config.parameters import Declared, OneOf, OnOff, Parameter, WholeNumber, either
from cabinet.board.config.rules import ARCADE_RULES, Rules
from cabinet.board.config.settings import Settings, given_or_factory
from cabinet.board.hardware import captions, screen
from cabinet.board.hardware.geometry import DX, DY, WAYS, Tile
from cabinet.board.hardware.screen import DOT, ENERGIZER, FIRST_WALL
from cabinet.board.hardware.switches import Switch
from cabinet.board.hardware.tracks import LOUDEST, TRACKS, Note
from cabinet.board.machine import Board
from cabinet.board.output import notebook
from cabinet.board.output.enums import (
    Direction,
    Look,
    Phase,
    Place,
    Reason,
    SwitchLike,
    TileCode,
    switch_bits,
)
from cabinet.board.output.picture import Icon, Picture
from cabinet.board.output.sprite import Sprite
from cabinet.board.output.views import DecisionView, GhostView, PacManView, address_of
from cabinet.board.output.voice import Voice

if TYPE_CHECKING:
    from cabinet.board.config.staging import ACTORS, CENTRE, Position, Staging, StagingError
    from cabinet.board.insight.forecast import Aim, aims, paths
    from cabinet.board.insight.level import (
        LevelFigures,
        Terrain,
        level_figures,
        most_points,
        terrain,
    )
    from cabinet.board.insight.moves import Cause, Event, Move, moves
else:

    def __getattr__(name):
        for part in ("config.staging", "insight.level", "insight.forecast", "insight.moves"):
            if name in __all__ and name in vars(module := import_module(f"{__name__}.{part}")):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [  # noqa: RUF022
    # The board, and what it is powered on with.
    "Board",
    "Settings",
    "given_or_factory",
    "Rules",
    "ARCADE_RULES",
    "Character",
    "GHOST_NAMES",
    # Declaring a parameter.
    "Parameter",
    "Declared",
    "OneOf",
    "OnOff",
    "WholeNumber",
    "either",
    # Mazes and tiles.
    "Maze",
    "ARCADE_MAZE",
    "MAZE_WIDTH",
    "MAZE_HEIGHT",
    "TOP_ROW",
    "Tile",
    # Staged situations.
    "Staging",
    "StagingError",
    "Position",
    "ACTORS",
    "CENTRE",
    # Input.
    "Switch",
    "Direction",
    "SwitchLike",
    "switch_bits",
    # What a board tells.
    "Phase",
    "PacManView",
    "GhostView",
    "DecisionView",
    "Look",
    "Place",
    "Reason",
    "TileCode",
    "address_of",
    "LevelFigures",
    "level_figures",
    "most_points",
    # The same as plain numbers, for inner loops.
    "DX",
    "DY",
    "DOT",
    "ENERGIZER",
    "FIRST_WALL",
    # The picture, and the codes that the art must fit.
    "Picture",
    "Sprite",
    "Icon",
    "WAYS",
    "screen",
    "walls",
    "captions",
    "notebook",
    # Sound.
    "Voice",
    "TRACKS",
    "Note",
    "LOUDEST",
    # Why the ghosts move as they do. Users have these from `cabinet.explain`.
    "aims",
    "Aim",
    "moves",
    "Move",
    "Cause",
    "Event",
    "paths",
    "terrain",
    "Terrain",
]
