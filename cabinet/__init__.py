"""Cabinet: the 1980 arcade board, exact on every frame. Importing it never imports Pyxel."""

from cabinet import render as render  # It imports no Pillow until an image is asked for.
from cabinet.board import (
    Board,
    Direction,
    Look,
    Maze,
    Phase,
    Place,
    Reason,
    Rules,
    Settings,
    Switch,
)
from cabinet.game import Game
from cabinet.replay import Replay, ReplayError

__all__ = [
    "Board",
    "Direction",
    "Game",
    "Look",
    "Maze",
    "Phase",
    "Place",
    "Reason",
    "Replay",
    "ReplayError",
    "Rules",
    "Settings",
    "Switch",
]
