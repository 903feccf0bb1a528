"""A simulated person at the stick, and the share of such players who get away."""

from collections import deque
from functools import lru_cache
from typing import Final

from cabinet.board import DOT, ENERGIZER, Board, Direction, Place
from cabinet.mazes.graph import DOOR_ADDRESS, FAR, WALL, MazeGraph, Table, graph_of
from cabinet.mazes.stepping import SWITCHES
from cabinet.pilot.rng import Rng
from cabinet.work import Work

DELAY: Final = 18
"""A player steers by where the ghosts were about this many frames ago."""
WAIT: Final = 60
"""A player who is sent into a wall stands there for this many frames."""

_SIGHT: Final = 3
"""How many tiles along each way a player looks."""
_WARY: Final = 14
"""A ghost more tiles away than this is ignored."""
_AT_EASE: Final = 6
"""More tiles of room than this feel no safer."""
_BLUE_ENDING: Final = 60
"""With fewer frames of fright left, a blue ghost is one to keep away from."""
_SLIP_ONE_IN: Final = 7
"""At one junction in this many, a player takes any way."""
_RESOLVE: Final = 30
_LONGEST_HOLD: Final = 16
# The appeal of a way, in tenths of a tile of room.
_DOT_APPEAL: Final = 8
_WHIM: Final = 16
_TURNING_BACK: Final = -15

_OUT: Final = Place.OUT
_WAITING: Final = Place.WAITING


class SimulatedPlayer:
    """It flees from where it saw the ghosts, can turn back, likes dots, and sometimes slips."""

    def __init__(self, seed: int, delay: int = DELAY) -> None:
        self._rng = Rng(seed)
        self._delay = delay
        self._seen: deque[tuple[int, list[Table]]] = deque()
        """For each recent look, its frame, and the steps from anywhere to each dangerous ghost."""

    def play(self, board: Board, until: int, first: Direction | None = None) -> Work[bytes]:
        """Steer the board up to that frame, a death or the last dot, and return the switches.

        The player sets off the way `first`, and does not turn back for half a second, nor before
        the next junction. If a wall is that way, the player waits there.
        """
        graph, inputs = graph_of(board), bytearray()
        turns_back_from, is_bound_for_junction = 0, False
        while board.steerable and (frame := board.frame) < until:
            pacman, tile, most = board.pacman, board.pacman_tile, _LONGEST_HOLD
            here, back = pacman.address, pacman.heading._value_ ^ 2
            exits, threats = graph.exits_at[here], self._look(board, graph, here)
            if first is not None:
                way, turns_back_from = first._value_, frame + _RESOLVE
                is_bound_for_junction, first = first in exits, None
                most = most if is_bound_for_junction else WAIT
            else:
                is_bound_for_junction &= len(exits) < 3
                ways = [each._value_ for each in exits or (pacman.heading,)]
                if not threats or is_bound_for_junction or frame < turns_back_from:
                    ways = [way for way in ways if way != back] or ways
                way = ways[0] if len(ways) == 1 else self._choose(board, graph, ways, threats)
                if way == back:
                    turns_back_from = frame + self._delay
            for _ in range(min(most, until - frame)):
                board.step(SWITCHES[way])
                inputs.append(SWITCHES[way])
                if board.pacman_tile != tile or not board.steerable:
                    break
            yield None
        return bytes(inputs)

    def _look(self, board: Board, graph: MazeGraph, here: int) -> list[Table]:
        """Note where the ghosts are, and return where the near ones were."""
        is_ending = not board.energized or board.fright.frames_left < _BLUE_ENDING
        threats = [
            graph.steps_to(ghost.address if place is _OUT else DOOR_ADDRESS)
            for ghost in board.ghosts
            if (place := ghost.place) is not _WAITING and not ghost.eyes
            if is_ending or not ghost.blue
        ]
        self._seen.append((board.frame, threats))
        # A player looks once a tile, so the look that is nearest to its delay may be 4 frames off.
        while len(self._seen) > 1 and self._seen[1][0] <= board.frame - self._delay + 4:
            self._seen.popleft()
        return [steps for steps in self._seen[0][1] if steps[here] < _WARY]

    def _choose(self, board: Board, graph: MazeGraph, ways: list[int], threats: list[Table]) -> int:
        pacman, ram, rng = board.pacman, board.video_ram, self._rng
        here, back = pacman.address, pacman.heading._value_ ^ 2
        if len(graph.exits_at[here]) > 2 and rng.below(_SLIP_ONE_IN) == 0:
            return ways[rng.below(len(ways))]

        def appeal(way: int) -> int:
            there, total = graph.links[here][way], rng.below(_WHIM)
            if ram[there] == DOT or ram[there] == ENERGIZER:
                total += _DOT_APPEAL
            if way == back:
                total += _TURNING_BACK
            if threats:
                lead = -FAR  # Over the ghosts, in a race to the edge of sight or an energizer.
                for at, distance in _in_sight(graph, here, way):
                    if distance == _SIGHT or ram[at] == ENERGIZER:
                        lead = max(lead, min([steps[at] for steps in threats]) - distance)
                room = min([steps[there] for steps in threats])
                total += 10 * (min(lead, _AT_EASE) + min(room, _AT_EASE))
            return total

        return max(ways, key=appeal)


@lru_cache(maxsize=4096)
def _in_sight(graph: MazeGraph, start: int, way: int) -> list[tuple[int, int]]:
    """The tiles that a player sees along one way, each with its distance."""
    tiles, runs = [], [(start, graph.links[start][way])]
    for distance in range(1, _SIGHT):
        tiles += [(at, distance) for _, at in runs]
        onward = [(at, to) for last, at in runs for to in graph.links[at] if to not in (WALL, last)]
        runs = onward or runs
    return tiles + [(at, _SIGHT) for _, at in runs]


class Crowd:
    """Simulated players who each take the same way from a position, on a copy of its board.

    Each has its own seed. A third are 0.1 s quicker than `delay`, and a third that much slower.
    """

    def __init__(
        self, board: Board, way: Direction, until: int, seed: int = 0, delay: int = DELAY
    ) -> None:
        self.board, self.way, self.until = board, way, until
        self.size = 0
        self.survivors: list[tuple[Board, bytes]] = []
        """The last board and the switches of each who lived to `until`, or cleared the level."""
        self._seed, self._delay = seed, delay

    @property
    def safety(self) -> float:
        """The share of them who got away."""
        return len(self.survivors) / self.size

    def grow(self, size: int, most_caught: int = FAR) -> Work[float]:
        """Add players up to that many, or until more than `most_caught` are. Returns `safety`."""
        while self.size < size and self.size - len(self.survivors) <= most_caught:
            board, delay = self.board.copy(), self._delay + (0, 6, -6)[self.size % 3]
            player = SimulatedPlayer(1000 * self._seed + self.size, delay)
            inputs = yield from player.play(board, self.until, self.way)
            self.size += 1
            if not is_caught(board):
                self.survivors.append((board, inputs))
        return self.safety


def is_caught(board: Board) -> bool:
    """A ghost that arrives in the same frame as the last dot goes takes no life."""
    return board.dying and board.dots_left > 0
