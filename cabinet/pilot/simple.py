"""The two pilots that never look ahead."""

from typing import Final

from cabinet.board import Board, Switch
from cabinet.pilot.moves import OUT, PUSH, Dice, onward
from cabinet.pilot.roads import (
    DOT,
    ENERGIZER,
    FAR,
    SHUT,
    Roads,
    Table,
    Tile,
    on_screen,
    roads_of,
    shown,
)

_NOWHERE: Final = -1
_RETHINK_FRAMES: Final = 16
_WARY_TILES: Final = 8
"""A ghost further than this from a tile does not bar it."""
_MARGIN_TILES: Final = 2
_SAFE_FRIGHT: Final = 60
"""With fewer half-steps of fright than this left, a blue ghost counts as a threat."""


class _Steering:
    """Chooses a direction on each new tile, and holds it."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._cell = SHUT
        self._frame = -1
        self._since = 0
        self._switch = Switch.NONE
        self._cells: list[int] = []

    @property
    def plan(self) -> tuple[Tile, ...]:
        return shown(self._cells)

    def __call__(self, board: Board, /) -> Switch:
        if not board.steerable:
            self._cells = []
            return Switch.NONE
        cell, frame = board.pacman.address, board.frame
        if cell != self._cell or frame != self._frame + 1 or frame >= self._since + _RETHINK_FRAMES:
            way = self._choose(board, roads_of(board))
            self._switch = Switch.NONE if way == _NOWHERE else Switch(PUSH[way])
            self._cell, self._since = cell, frame
        self._frame = frame
        return self._switch

    def _choose(self, board: Board, roads: Roads) -> int:
        raise NotImplementedError


class RandomPilot(_Steering):
    """Takes any turn at a junction, and never turns back."""

    def _choose(self, board: Board, roads: Roads) -> int:
        ways = onward(board, roads)
        return ways[self._dice.roll(len(ways))]


class GreedyPilot(_Steering):
    """Makes for the nearest dot or blue ghost, over tiles that Pac-Man reaches before any threat.

    With nothing to eat that way, it makes for the tile that is furthest from a threat. The seed
    breaks ties.
    """

    def _choose(self, board: Board, roads: Roads) -> int:
        start, ram = board.pacman.address, board.video_ram
        safe = board.fright.half_steps_left >= _SAFE_FRIGHT
        threats: list[Table] = []
        blue: list[int] = []
        for ghost in board.ghosts:
            if not ghost.eyes and ghost.place is OUT:
                if ghost.blue and safe:
                    blue.append(ghost.address)
                else:
                    threats.append(roads.to(ghost.address))

        first = self._dice.roll(4)
        came_from = {start: SHUT}
        reached = [(start, 0)]
        goal, safest = start, -1
        for cell, steps in reached:
            tile = ram[cell]
            edible = (tile == DOT or tile == ENERGIZER) and on_screen(cell)
            if steps and (edible or cell in blue):
                goal = cell
                break
            clearance = _clearance(threats, cell)
            if steps and clearance > safest:
                goal, safest = cell, clearance
            for turn in range(4):
                neighbour = roads.links[cell][(first + turn) & 3]
                if neighbour != SHUT and neighbour not in came_from:
                    ahead = _clearance(threats, neighbour)
                    fleeing = not steps and ahead > clearance
                    if fleeing or ahead > min(steps + _MARGIN_TILES, _WARY_TILES):
                        came_from[neighbour] = cell
                        reached.append((neighbour, steps + 1))

        self._cells = []
        while goal != start:
            self._cells.insert(0, goal)
            goal = came_from[goal]
        return roads.links[start].index(self._cells[0]) if self._cells else _NOWHERE


def _clearance(threats: list[Table], cell: int) -> int:
    """The steps between a cell and the nearest threat."""
    clearance = FAR
    for steps in threats:
        clearance = min(clearance, steps[cell])
    return clearance
