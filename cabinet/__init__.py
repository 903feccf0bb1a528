"""Cabinet: the 1980 arcade board, exact on every frame. Importing it never imports Pyxel.

Its names are imported on first use, because every run of pytest imports this package on its way to
the plug-in.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cabinet import render as render
    from cabinet import review as review
    from cabinet.board import (
        Board,
        Character,
        Direction,
        Look,
        Maze,
        Phase,
        Picture,
        Place,
        Reason,
        Rules,
        Settings,
        Sprite,
        Switch,
        TileCode,
        Voice,
        address_of,
    )
    from cabinet.game import Game
    from cabinet.replay import Replay, ReplayError

__all__ = [
    "Board",
    "Character",
    "Direction",
    "Game",
    "Look",
    "Maze",
    "Phase",
    "Picture",
    "Place",
    "Reason",
    "Replay",
    "ReplayError",
    "Rules",
    "Settings",
    "Sprite",
    "Switch",
    "TileCode",
    "Voice",
    "address_of",
]

_MODULE_OF = {"Game": "game", "Replay": "replay", "ReplayError": "replay"}
"""The other names are the board's."""
_SUBMODULES = ("board", "explain", "game", "render", "replay", "review")

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name):
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import_module(f"{__name__}.render")  # It gives a board its picture in a notebook.
        module = import_module(f"{__name__}.{_MODULE_OF.get(name, 'board')}")
        globals()[name] = getattr(module, name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__, *_SUBMODULES})
