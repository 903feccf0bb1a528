"""Why the ghosts move as they do: all that the X-ray shows, as data.

Each function reads a board and leaves it unchanged. The timers are on `Board` itself.
"""

from cabinet.board import Aim, Cause, Event, Move, Terrain, aims, moves, paths, terrain

__all__ = ["Aim", "Cause", "Event", "Move", "Terrain", "aims", "moves", "paths", "terrain"]
