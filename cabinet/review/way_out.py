"""The search for the mistake: the last choice from which a person could have got away.

A person's way out is a few pushes of the stick, each held until the next. The first may come up to
`LATE` frames late, while the game goes on as it was played. Each later one may come at any time
from a tile before its corner to the middle of the corner. A route is found with every push as late
as that, and is kept only if Pac-Man also gets away with every other mix of timings.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Final, NamedTuple

from cabinet.board import CENTRE, Board, Direction, Tile
from cabinet.mazes.graph import DIRECTIONS, WALL, tile_at
from cabinet.mazes.stepping import SWITCHES, SearchNode
from cabinet.review.escape import Escape, can_survive
from cabinet.review.history import History, has_got_away
from cabinet.work import Work

LATE: Final = 8
MOST_TURNS: Final = 5

_STRIDE: Final = 4
"""Frames between the starts that are tried. Pac-Man spends about as many in a tile, or more."""
_DENSE_STARTS: Final = 6
_CORRIDOR_STARTS_APART: Final = 3
"""After the first `_DENSE_STARTS`, only one start in this many is tried outside a junction."""
_FRAMES_FOR_A_TURN: Final = 8
"""A way out with one turn fewer is worth starting this much sooner."""
_BUDGET: Final = 42_000
"""For one death, in frames simulated, with those that the search for its last escape took."""
_SLICE: Final = 32
_BREATHING_SPACE: Final = 60
"""A way out must not end in a trap: Pac-Man can live for this many frames more."""
_BRUSH: Final = 4
"""Pixels. A route that comes this near a ghost passes through it, which no one can plan to do."""


class Turn(NamedTuple):
    tile: Tile
    direction: Direction


Route = tuple[Turn, ...]


class WayOut(NamedTuple):
    frame: int
    """When its first push is due."""
    turns: Route
    inputs: bytes
    """The switches of each frame until the deadline, with every push as early as it may be."""


def find_way_out(history: History, last_escape: Escape) -> Work[WayOut | None]:
    search = _Search(history, spent=last_escape.cost)
    best: WayOut | None = None
    for latest in _starts(history, last_escape.frame):
        for direction in history.graph.exits_at[history.pacman(latest).address]:
            most = MOST_TURNS
            if best is not None:
                sooner = best.frame + LATE - latest
                most = len(best.turns) - 1 - max(sooner - 1, 0) // _FRAMES_FOR_A_TURN
            if most < 1 or search.spent > _BUDGET:
                return best
            if _departs_from_the_game(history, latest, direction):
                best = (yield from search.starting_with(direction, latest, most)) or best
    return best


def _starts(history: History, last_escape: int) -> Iterator[int]:
    """The frames to try, latest first. Well before the last escape, corridors get fewer of them."""
    for count, frame in enumerate(range(last_escape, history.first + LATE - 1, -_STRIDE)):
        is_junction = len(history.graph.exits_at[history.pacman(frame).address]) > 2
        if is_junction or count < _DENSE_STARTS or count % _CORRIDOR_STARTS_APART == 0:
            yield frame


def _departs_from_the_game(history: History, frame: int, direction: Direction) -> bool:
    """Whether the player did anything but go that way, up to the start that was tried before."""
    later = range(frame + 1, min(frame + _STRIDE, history.last) + 1)
    return any(history.pacman(at).heading is not direction for at in later)


def _is_at_centre(board: Board) -> bool:
    """Whether Pac-Man has reached the middle of the tile, or passed it."""
    pacman = board.pacman
    across, down = pacman.heading.delta
    return across * ((pacman.x & 7) - CENTRE[0]) + down * ((pacman.y & 7) - CENTRE[1]) >= 0


def _is_brushing_a_ghost(board: Board) -> bool:
    x, y = board.pacman.x, board.pacman.y
    return any(
        abs(ghost.x - x) + abs(ghost.y - y) < _BRUSH and not (ghost.blue or ghost.eyes)
        for ghost in board.ghosts
    )


def _tile_ahead(node: SearchNode, direction: Direction) -> Tile | None:
    address = node.graph.links[node.board.pacman.address][DIRECTIONS.index(direction)]
    return None if address == WALL else tile_at(address)


class _Search:
    def __init__(self, history: History, spent: int) -> None:
        self.spent = spent
        self._history = history
        self._unforgiving: set[Route] = set()
        """For the present start, the routes whose last corner some timing fails to reach."""

    def starting_with(self, first: Direction, latest: int, most: int) -> Work[WayOut | None]:
        """A way out of `most` turns or fewer, whose first push may be as late as frame `latest`."""
        root = self._history.node(latest)
        exits_at = root.graph.exits_at
        waiting: deque[tuple[SearchNode, Route]] = deque()
        waiting.append((root, (Turn(root.board.pacman_tile, first),)))
        self._unforgiving.clear()
        while waiting and self.spent <= _BUDGET:
            node, turns = waiting.popleft()
            if any(turns[: len(start)] == start for start in self._unforgiving):
                continue
            direction = turns[-1].direction
            back = DIRECTIONS[DIRECTIONS.index(direction) ^ 2]
            while len(turns) < most and self._is_on(node) and _tile_ahead(node, direction):
                # A way that the tile before has too cannot be pushed for early.
                passed = (direction, back, *exits_at[node.board.pacman.address])
                self._leave_tile(node, direction)
                ways = [way for way in exits_at[node.board.pacman.address] if way not in passed]
                while ways and self._is_on(node) and not _is_at_centre(node.board):
                    self._hold(node, direction)
                for way in ways if self._is_on(node) else ():
                    waiting.append((node.branch(), (*turns, Turn(node.board.pacman_tile, way))))
                yield
            if (yield from self._gets_away_holding(node, direction)):
                if (way_out := (yield from self._checked(latest - LATE, turns))) is not None:
                    return way_out
        return None

    def _checked(self, frame: int, turns: Route) -> Work[WayOut | None]:
        """The route as a way out, if it works with every timing.

        The earliest timing is followed to the end first, since it is the least like the one that
        the route was found with, and so the likeliest to fail.
        """
        history, way_out = self._history, None
        waiting = [(node, 1) for node in reversed(self._first_timings(frame, turns[0].direction))]
        seen: set[tuple[int, Hashable]] = set()
        while waiting:
            yield
            node, made = waiting.pop()
            if (key := (made, node.board.play_key())) in seen:
                continue
            seen.add(key)
            held = turns[made - 1].direction
            if self.spent > _BUDGET:
                return None
            if made < len(turns):
                if not (yield from self._approach(node, held, turns[made].tile)):
                    self._unforgiving.add(turns[: made + 1])
                    return None
                timings = self._timings(node, held, turns[made])
                waiting += [(timing, made + 1) for timing in reversed(timings)]
            elif not (yield from self._gets_away_holding(node, held)):
                return None
            elif way_out is None:
                way_out = WayOut(frame, turns, history.up_to_deadline(frame, node.all_inputs()))
                if not (yield from self._is_sound(way_out)):
                    return None
        return way_out

    def _first_timings(self, frame: int, direction: Direction) -> list[SearchNode]:
        """Pac-Man after each timing of the first push, earliest first, all in the same frame."""
        played, pushed = self._history.node(frame), []
        for late in range(LATE + 1):
            node, played = played.branch(), played.branch()
            self._hold(node, direction, LATE + 1 - late)
            pushed.append(node)
            played.hold(self._history.switches(frame + late))
        return pushed

    def _approach(self, node: SearchNode, held: Direction, corner: Tile) -> Work[bool]:
        """Hold a direction up to the tile before a corner. False if that fails."""
        while self._is_on(node) and (ahead := _tile_ahead(node, held)) != corner:
            if ahead is not None:
                self._leave_tile(node, held)
            elif _tile_ahead(node, node.board.pacman.heading) is not None:
                self._hold(node, held)
            else:
                return False
            yield
        return self._is_on(node) or has_got_away(node.board, self._history.deadline)

    def _timings(self, node: SearchNode, held: Direction, turn: Turn) -> list[SearchNode]:
        """From the tile before a corner, Pac-Man having left the corner after each timing."""
        while self._is_on(node) and node.board.pacman.heading is not held:
            self._hold(node, held)
        nodes = [node.branch(), node.branch()]
        if self._is_on(node):
            self._leave_tile(nodes[-1], held)
        while self._is_on(nodes[-1]) and not _is_at_centre(nodes[-1].board):
            was = nodes[-1]
            nodes[-1:] = [was.branch(), was.branch()]
            while self._is_on(nodes[-1]) and nodes[-1].board.pacman == was.board.pacman:
                self._hold(nodes[-1], held)
        for pushed in nodes:
            while self._is_on(pushed) and pushed.board.pacman.heading is not turn.direction:
                self._hold(pushed, turn.direction)
            if self._is_on(pushed):
                self._leave_tile(pushed, turn.direction)
        return nodes

    def _is_sound(self, way_out: WayOut) -> Work[bool]:
        """Whether it neither passes through a ghost nor ends in a trap."""
        node = self._history.node(way_out.frame)
        for switches in way_out.inputs:
            if node.hold(switches) and _is_brushing_a_ghost(node.board):
                return False
            if node.board.frame % _SLICE == 0:
                yield
        return (yield from can_survive(node, _BREATHING_SPACE))

    def _gets_away_holding(self, node: SearchNode, direction: Direction) -> Work[bool]:
        deadline = self._history.deadline
        while self._is_on(node):
            self._hold(node, direction, min(_SLICE, deadline - node.board.frame))
            yield
        return has_got_away(node.board, deadline)

    def _hold(self, node: SearchNode, direction: Direction, count: int = 1) -> None:
        before = node.board.frame
        node.hold(SWITCHES[DIRECTIONS.index(direction)], count)
        self.spent += node.board.frame - before

    def _leave_tile(self, node: SearchNode, direction: Direction) -> None:
        """By a way that is open."""
        before = node.board.frame
        node.leave(node.board.pacman_tile, SWITCHES[DIRECTIONS.index(direction)])
        self.spent += node.board.frame - before

    def _is_on(self, node: SearchNode) -> bool:
        """Whether Pac-Man has yet to be caught or get away."""
        return node.board.steerable and node.board.frame < self._history.deadline
