"""The two pilots that never look ahead."""

from typing import Final

from cabinet.board.hardware.geometry import NOWHERE
from cabinet.board.hardware.screen import DOT, ENERGIZER
from cabinet.board.hardware.switches import Switch
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.state import State
from cabinet.pilot.moves import PUSH, Dice, in_play, onward, whereabouts
from cabinet.pilot.roads import FAR, SHUT, Roads, Tile, on_screen, roads_of, shown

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
        if not in_play(board):
            self._cells = []
            return Switch.NONE
        state = state_of(board)
        cell, frame = state.life.pacman.cell, state.frame
        if cell != self._cell or frame != self._frame + 1 or frame >= self._since + _RETHINK_FRAMES:
            way = self._choose(state, roads_of(state))
            self._switch = Switch.NONE if way == NOWHERE else Switch(PUSH[way])
            self._cell, self._since = cell, frame
        self._frame = frame
        return self._switch

    def _choose(self, state: State, roads: Roads) -> int:
        raise NotImplementedError


class RandomPilot(_Steering):
    """Takes any turn at a junction, and never turns back."""

    def _choose(self, state: State, roads: Roads) -> int:
        ways = onward(state, roads)
        return ways[self._dice.roll(len(ways))]


class GreedyPilot(_Steering):
    """Makes for the nearest dot or blue ghost, over tiles that he will reach before any threat.

    With nothing to eat that way, he makes for the tile that is furthest from a threat. The seed
    breaks ties.
    """

    def _choose(self, state: State, roads: Roads) -> int:
        life = state.life
        start = life.pacman.cell
        threats: list[list[int]] = []
        prey: list[int] = []
        for ghost in life.ghosts:
            if not ghost.eyes and not ghost.place:
                if ghost.blue and life.fright >= _SAFE_FRIGHT:
                    prey.append(ghost.cell)
                else:
                    threats.append(roads.to(whereabouts(ghost)))

        first = self._dice.roll(4)
        came_from = {start: SHUT}
        reached = [(start, 0)]
        goal, safest = start, -1
        for cell, steps in reached:
            tile = state.memory[cell]
            edible = (tile == DOT or tile == ENERGIZER) and on_screen(cell)
            if steps and (edible or cell in prey):
                goal = cell
                break
            room = _room(threats, cell)
            if steps and room > safest:
                goal, safest = cell, room
            for turn in range(4):
                neighbour = roads.links[cell][(first + turn) & 3]
                if neighbour != SHUT and neighbour not in came_from:
                    ahead = _room(threats, neighbour)
                    fleeing = not steps and ahead > room
                    if fleeing or ahead > min(steps + _MARGIN_TILES, _WARY_TILES):
                        came_from[neighbour] = cell
                        reached.append((neighbour, steps + 1))

        self._cells = []
        while goal != start:
            self._cells.insert(0, goal)
            goal = came_from[goal]
        return roads.links[start].index(self._cells[0]) if self._cells else NOWHERE


def _room(threats: list[list[int]], cell: int) -> int:
    """The steps between a cell and the nearest threat."""
    room = FAR
    for steps in threats:
        room = min(room, steps[cell])
    return room
