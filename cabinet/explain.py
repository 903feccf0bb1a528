"""Why the ghosts move as they do: all that the X-ray shows, as data.

Each function reads a board and leaves it unchanged. The timers are on `Board` itself.
"""

from cabinet.board.insight.aims import Aim, aims
from cabinet.board.insight.interference import Event
from cabinet.board.insight.moves import Cause, Move, moves
from cabinet.board.insight.paths import paths
from cabinet.board.insight.terrain import Terrain, terrain

__all__ = ["Aim", "Cause", "Event", "Move", "Terrain", "aims", "moves", "paths", "terrain"]
