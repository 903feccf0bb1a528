"""The arcade board: a pure, integer-only state machine, on the standard library alone.

Code outside this package imports from here, and from none of its modules.
"""

from cabinet.board.config import walls
from cabinet.board.config.character import GHOST_NAMES, Character
from cabinet.board.config.maze import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze
from cabinet.board.config.parameters import Parameter
from cabinet.board.config.rules import ARCADE_RULES, CHARACTERS, Rules
from cabinet.board.config.settings import (
    CHOICES,
    Settings,
    given_or_factory,
    parse_setting,
    setting_word,
)
from cabinet.board.config.staging import ACTORS, CENTRE, Position, Staging, StagingError
from cabinet.board.config.walls import wall_tiles
from cabinet.board.controls import SwitchLike, switch_bits
from cabinet.board.hardware import screen
from cabinet.board.hardware.captions import FRUIT_POINTS, NAIL, NAIL_CELLS
from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y, DX, DY, Tile
from cabinet.board.hardware.screen import DOT, ENERGIZER, FIRST_WALL
from cabinet.board.hardware.switches import Switch
from cabinet.board.hardware.tracks import TRACKS
from cabinet.board.hardware.tunes import LOUDEST, Note
from cabinet.board.insight.aims import Aim, aims
from cabinet.board.insight.figures import LevelFigures, level_figures
from cabinet.board.insight.interference import Event
from cabinet.board.insight.moves import Cause, Move, moves
from cabinet.board.insight.paths import paths
from cabinet.board.insight.terrain import Terrain, terrain
from cabinet.board.machine import Board
from cabinet.board.output import notebook
from cabinet.board.output.enums import Direction, Look, Phase, Place, Reason, TileCode
from cabinet.board.output.picture import Icon, Picture
from cabinet.board.output.sprite import WAYS, Sprite
from cabinet.board.output.views import DecisionView, GhostView, PacManView, address_of
from cabinet.board.output.voice import Voice

__all__ = [
    "ACTORS",
    "ARCADE_MAZE",
    "ARCADE_RULES",
    "CENTRE",
    "CENTRE_X",
    "CENTRE_Y",
    "CHARACTERS",
    "CHOICES",
    "DOT",
    "DX",
    "DY",
    "ENERGIZER",
    "FIRST_WALL",
    "FRUIT_POINTS",
    "GHOST_NAMES",
    "LOUDEST",
    "MAZE_HEIGHT",
    "MAZE_WIDTH",
    "NAIL",
    "NAIL_CELLS",
    "TOP_ROW",
    "TRACKS",
    "WAYS",
    "Aim",
    "Board",
    "Cause",
    "Character",
    "DecisionView",
    "Direction",
    "Event",
    "GhostView",
    "Icon",
    "LevelFigures",
    "Look",
    "Maze",
    "Move",
    "Note",
    "PacManView",
    "Parameter",
    "Phase",
    "Picture",
    "Place",
    "Position",
    "Reason",
    "Rules",
    "Settings",
    "Sprite",
    "Staging",
    "StagingError",
    "Switch",
    "SwitchLike",
    "Terrain",
    "Tile",
    "TileCode",
    "Voice",
    "address_of",
    "aims",
    "given_or_factory",
    "level_figures",
    "moves",
    "notebook",
    "parse_setting",
    "paths",
    "screen",
    "setting_word",
    "switch_bits",
    "terrain",
    "wall_tiles",
    "walls",
]
