"""Stepping copies of a board along its maze's graph: the inner loop of every search."""

from collections.abc import Callable
from typing import Final

from cabinet.board import DOT, ENERGIZER, Board, Direction, Phase, Tile
from cabinet.mazes.graph import DIRECTIONS, WALL, MazeGraph

SWITCHES: Final[tuple[int, ...]] = tuple([direction.switch.value for direction in Direction])
"""The stick's switch for each `Direction.value`."""

# An enum's lookups, `==` and `value` run Python code, so we use constants, `is` and `_value_`.
_PLAY: Final = Phase.PLAY

_STAND_FRAMES: Final = 6
_TURN_BACK_FRAMES: Final = 4
_LONGEST_STEP: Final = 48
_LONGEST_HOLD: Final = 2000
"""The longest corridor takes fewer frames, at the slowest speed and with every ghost eaten."""
_SPEED_UP_PERCENT: Final = 200


class SearchNode:
    """A board, with the inputs that led to it from the board of an earlier node.

    It steps the board that it is given, so give it a copy of one that must not change.
    """

    def __init__(self, board: Board, graph: MazeGraph, parent: "SearchNode | None" = None) -> None:
        self.board = board
        self.graph = graph
        self.parent = parent
        self.inputs: list[int] = []
        """The switches of each frame since the parent."""
        self.on_frame: Callable[[Board], None] | None = None
        """Called after each frame. A branch does not inherit it."""
        self.speed: int = _speed_of(board) if parent is None else parent.speed
        """Pac-Man's, in per cent of the arcade's."""
        self.clock: int = 0 if parent is None else parent.clock
        """The frames that `step` has played since the first node, less the pauses for ghosts eaten.

        It is scaled by `speed`, so that a tile takes as long under any rules.
        """
        self.dot_runs: int = 0 if parent is None else parent.dot_runs
        """How many separate runs of dots `step` has added since the first node."""
        self.cost = 0
        """The number by which a search ranks its nodes."""

    def branch(self) -> "SearchNode":
        """A child with its own copy of the board."""
        return SearchNode(self.board.copy(), self.graph, self)

    def all_inputs(self) -> list[int]:
        """The switches of each frame since the first node."""
        stretches: list[list[int]] = []
        node: SearchNode | None = self
        while node is not None:
            stretches.append(node.inputs)
            node = node.parent
        return [switch for stretch in reversed(stretches) for switch in stretch]

    def hold(self, switch: int, count: int = 1) -> bool:
        """Hold a switch for `count` frames. Stops with False on a death or a level's last dot."""
        board = self.board
        for _ in range(count):
            board.step(switch)
            self.inputs.append(switch)
            if self.on_frame is not None:
                self.on_frame(board)
            if not board.steerable:
                return False
        return True

    def reach(self, tile: Tile, switch: int) -> bool:
        """Hold a switch until Pac-Man is in a tile. False if play ends, or it never gets there."""
        return self._hold_until(tile, True, switch)

    def leave(self, tile: Tile, switch: int) -> bool:
        """Hold a switch until Pac-Man is out of a tile. False if play ends, or it never is."""
        return self._hold_until(tile, False, switch)

    def _hold_until(self, tile: Tile, inside: bool, switch: int) -> bool:
        board = self.board
        for _ in range(_LONGEST_HOLD):
            if (board.pacman_tile == tile) == inside:
                return True
            if not self.hold(switch):
                return False
        return False

    def step(self, direction: Direction) -> bool:
        """Hold a direction into the next tile, or stand a moment if a wall is that way.

        The turn is taken on a tile's first pixel, which cuts the corner as far as it can be cut.
        Returns whether Pac-Man lived.
        """
        board, way, on_frame = self.board, direction._value_, self.on_frame
        switch, inputs, speed = SWITCHES[way], self.inputs, self.speed
        pacman, tile, eaten = board.pacman, board.pacman_tile, board.dots_eaten
        least = _TURN_BACK_FRAMES if pacman.heading is DIRECTIONS[way ^ 2] else 0
        most = _STAND_FRAMES if self.graph.links[pacman.address][way] == WALL else _LONGEST_STEP
        hundredths = frames = 0
        while True:
            board.step(switch)
            inputs.append(switch)
            if on_frame is not None:
                on_frame(board)
            if board.dying:
                return False
            playing = board.phase is _PLAY
            if playing and board.eating_ghost:
                continue
            hundredths += speed
            frames = hundredths // 100
            if not playing or frames >= most or (frames >= least and board.pacman_tile != tile):
                break
        self.clock += max(frames, 1)
        if board.dots_eaten != eaten:
            self.dot_runs += self._dots_beside() - 1
        return True

    def _dots_beside(self) -> int:
        video_ram, count = self.board.video_ram, 0
        for neighbour in self.graph.links[self.board.pacman.address]:
            if neighbour != WALL:
                code = video_ram[neighbour]
                if code == DOT or code == ENERGIZER:
                    count += 1
        return count


def _speed_of(board: Board) -> int:
    rules = board.settings.rules
    return _SPEED_UP_PERCENT if rules.speed_up else rules.pacman_speed


def choices(board: Board, graph: MazeGraph) -> tuple[Direction, ...]:
    """The open directions, and straight on into a wall, which is how Pac-Man waits."""
    pacman = board.pacman
    address, ahead = pacman.address, pacman.heading
    exits = graph.exits_at[address]
    return (*exits, ahead) if graph.links[address][ahead._value_] == WALL else exits


def onward(board: Board, graph: MazeGraph) -> list[Direction]:
    """The open directions other than back, or back if there is no other."""
    pacman = board.pacman
    back = DIRECTIONS[pacman.heading._value_ ^ 2]
    return [way for way in graph.exits_at[pacman.address] if way is not back] or [back]


def cleared(board: Board) -> bool:
    return board.dots_left == 0


def state_hash(board: Board, salt: int) -> int:
    """A number that is the same when everyone is on the same tile, heading the same way."""
    pacman = board.pacman
    key = (salt * 4357 + pacman.address * 4 + pacman.heading._value_) & 0xFFFFFFFFFFF
    for ghost in board.ghosts:
        key = (key * 4357 + ghost.address * 4 + ghost.next_heading._value_) & 0xFFFFFFFFFFF
    return key
