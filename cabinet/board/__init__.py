"""The arcade board: a pure, integer-only state machine, on the standard library alone."""

from cabinet.board.config.maze import Maze
from cabinet.board.config.rules import Rules
from cabinet.board.config.settings import Settings
from cabinet.board.hardware.switches import Switch
from cabinet.board.machine import Board
from cabinet.board.output.enums import Direction, Look, Phase, Place, Reason, TileCode
from cabinet.board.output.picture import Picture
from cabinet.board.output.sprite import Sprite
from cabinet.board.output.views import GhostView, PacManView, address_of
from cabinet.board.output.voice import Voice

__all__ = [
    "Board",
    "Direction",
    "GhostView",
    "Look",
    "Maze",
    "PacManView",
    "Phase",
    "Picture",
    "Place",
    "Reason",
    "Rules",
    "Settings",
    "Sprite",
    "Switch",
    "TileCode",
    "Voice",
    "address_of",
]
