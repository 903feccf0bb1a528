"""A maze as a graph of the tiles that Pac-Man can stand on."""

from functools import lru_cache
from itertools import pairwise
from typing import Final, NamedTuple

from cabinet.board import (
    ARCADE_MAZE,
    DOT,
    DX,
    DY,
    ENERGIZER,
    FIRST_WALL,
    MAZE_WIDTH,
    Board,
    Direction,
    Maze,
    Tile,
    address_of,
)

START: Final[Tile] = (13, 26)
"""Pac-Man starts between this tile and the one to its right."""
FRUIT: Final[Tile] = (13, 20)
DOOR: Final[Tile] = (13, 14)
"""The tile above the house's door, where Blinky starts."""
FRUIT_ADDRESS: Final = address_of(*FRUIT)
DOOR_ADDRESS: Final = address_of(*DOOR)

WALL: Final = -1
"""In `MazeGraph.links`, a direction that is not open."""
FAR: Final = 999
"""In a table of distances, an address that no path reaches."""

Table = tuple[int, ...]
"""A tuple, because the garbage collector soon stops scanning one that holds only numbers."""

DIRECTIONS: Final[tuple[Direction, ...]] = tuple(Direction)

# An actor's position wraps, so these are all the tiles that it can be on, in reading order. Four
# columns are off the screen, in the tunnel.
_TILES: Final = {address_of(col, row): (col, row) for row in range(2, 34) for col in range(-2, 30)}
ADDRESSES: Final = max(_TILES) + 1
ON_SCREEN: Final = [at in _TILES and 0 <= _TILES[at][0] < MAZE_WIDTH for at in range(ADDRESSES)]
_WALLS_ONLY: Final = bytes([int(code >= FIRST_WALL) for code in range(256)])


def visible_tiles(addresses: list[int]) -> tuple[Tile, ...]:
    """The tiles of those addresses that are on the screen."""
    return tuple([_TILES[address] for address in addresses if ON_SCREEN[address]])


class Edge(NamedTuple):
    """A stretch of corridor. Two may join the same ends, and one may end where it starts."""

    start: Tile
    end: Tile
    length: int
    """The length in steps of one tile."""
    tiles: tuple[Tile, ...]
    """The tiles from start to end, both included."""


class MazeGraph:
    """The open tiles of a maze, and the steps between them. The house is left out.

    Any maze will do, also one with dead ends or parts that are cut off. A tunnel's two visible ends
    are one step apart. For the graph of a game in progress, see `graph_of`.

    The graph is stored by address, a tile's index in `Board.video_ram`. A search, which cannot
    afford a tuple at every step, reads `links`, `exits_at`, `steps_to` and `around` directly.
    """

    def __init__(self, maze: Maze = ARCADE_MAZE, links: dict[int, list[int]] | None = None) -> None:
        if links is None:
            links = _maze_links(maze)
        self.maze = maze
        self.links = [[WALL] * 4] * ADDRESSES
        """By address and `Direction.value`, the address that a step leads to, or WALL."""
        self.exits_at: list[tuple[Direction, ...]] = [()] * ADDRESSES
        """By address, the directions that are open."""
        # On level 256 some steps cannot be retraced, so the reverse links are stored too.
        self._back = [[WALL] * 4] * ADDRESSES
        for address in links:
            self._back[address] = [WALL] * 4
        for address, ends in links.items():
            ways = [way for way in range(4) if ends[way] != WALL]
            self.links[address] = ends
            self.exits_at[address] = tuple([DIRECTIONS[way] for way in ways])
            for way in ways:
                self._back[ends[way]][way] = address
        self._addresses = {tile: at for at, tile in _TILES.items() if at in links}
        self._steps_to: list[Table | None] = [None] * ADDRESSES
        self._around: list[tuple[Table, Table] | None] = [None] * ADDRESSES
        self._contracted: dict[tuple[Tile, ...], tuple[tuple[Tile, ...], tuple[Edge, ...]]] = {}

        exits = {tile: len(self.exits_at[at]) for tile, at in self._addresses.items()}
        self.tiles: tuple[Tile, ...] = tuple(exits)
        """The open tiles, in reading order."""
        self.junctions: tuple[Tile, ...] = tuple([tile for tile in exits if exits[tile] > 2])
        self.dead_ends: tuple[Tile, ...] = tuple([tile for tile in exits if exits[tile] < 2])
        self.dots: tuple[Tile, ...] = tuple([tile for tile in maze.tiles(".o") if tile in exits])
        """The maze's dots and energizers, eaten or not."""

    def __contains__(self, tile: object) -> bool:
        return tile in self._addresses

    @property
    def nodes(self) -> tuple[Tile, ...]:
        """The junctions, dead ends and dots."""
        return self._contract(self.dots)[0]

    @property
    def edges(self) -> tuple[Edge, ...]:
        """The stretches between two `nodes`."""
        return self._contract(self.dots)[1]

    @property
    def corridors(self) -> tuple[Edge, ...]:
        """The stretches from junction to junction, or to a dead end, as if there were no dots."""
        return self._contract(())[1]

    def exits(self, tile: Tile) -> tuple[Direction, ...]:
        """The open directions, in the order right, down, left, up."""
        return self.exits_at[self._address(tile)]

    def neighbour(self, tile: Tile, direction: Direction) -> Tile | None:
        """The tile one step away in a direction, or None for a wall."""
        address = self.links[self._address(tile)][direction._value_]
        return None if address == WALL else _TILES[address]

    def neighbours(self, tile: Tile) -> tuple[Tile, ...]:
        """The tiles one step away, in the order of `exits`."""
        return tuple([_TILES[at] for at in self.links[self._address(tile)] if at != WALL])

    def straight(self, tile: Tile, direction: Direction) -> tuple[Tile, ...]:
        """The tiles from this one straight on to a junction, corner or dead end, both included."""
        way, addresses = direction._value_, [self._address(tile)]
        while True:
            ends = self.links[addresses[-1]]
            is_corridor = ends[way ^ 2] != WALL and len(self.exits_at[addresses[-1]]) == 2
            if not is_corridor or ends[way] in (WALL, addresses[0]):
                return tuple([_TILES[at] for at in addresses])
            addresses.append(ends[way])

    def distance(self, start: Tile, goal: Tile) -> int | None:
        """The steps of a shortest path, or None if there is no path."""
        steps = self.steps_to(self._address(goal))[self._address(start)]
        return None if steps == FAR else steps

    def distances(self, start: Tile) -> dict[Tile, int]:
        """The steps to each tile that can be reached, nearest first."""
        addresses, steps = self.around(self._address(start))
        return {_TILES[at]: steps[at] for at in addresses}

    def path(self, start: Tile, goal: Tile) -> tuple[Tile, ...]:
        """The tiles of a shortest path, both ends included, or none if there is no path."""
        steps, here = self.steps_to(self._address(goal)), self._address(start)
        if steps[here] == FAR:
            return ()
        tiles = [start]
        while steps[here]:
            here = next(at for at in self.links[here] if at != WALL and steps[at] < steps[here])
            tiles.append(_TILES[here])
        return tuple(tiles)

    def part_with(self, tile: Tile) -> "MazeGraph":
        """The graph of only what can be reached from a tile."""
        return MazeGraph(
            self.maze, {at: self.links[at] for at in self.around(self._address(tile))[0]}
        )

    def steps_to(self, goal: int) -> Table:
        """The steps from each address to the goal's address."""
        steps = self._steps_to[goal]
        if steps is None:
            steps = self._steps_to[goal] = _breadth_first(self._back, goal)[1]
        return steps

    def around(self, start: int) -> tuple[Table, Table]:
        """The addresses within reach, nearest first, and by address the steps from the start."""
        found = self._around[start]
        if found is None:
            found = self._around[start] = _breadth_first(self.links, start)
        return found

    def steps_to_nearest_dot(self, video_ram: bytes, start: int) -> int:
        """The steps from an address to the nearest other one with a dot or energizer, or FAR."""
        addresses, steps = self.around(start)
        for address in addresses:
            code = video_ram[address]
            if (code == DOT or code == ENERGIZER) and address != start and ON_SCREEN[address]:
                return steps[address]
        return FAR

    def _address(self, tile: Tile) -> int:
        if tile not in self._addresses:
            raise ValueError(f"{tile} is not an open tile of this maze")
        return self._addresses[tile]

    def _contract(self, stops: tuple[Tile, ...]) -> tuple[tuple[Tile, ...], tuple[Edge, ...]]:
        """The junctions, dead ends and `stops` as nodes, and the edges between them.

        A ring with no node on it gets one, at its first tile.
        """
        if stops not in self._contracted:
            nodes = {*self.junctions, *self.dead_ends, *stops}
            edges: list[Edge] = []
            walked: set[tuple[Tile, Tile]] = set()
            for start in sorted(self.tiles, key=lambda tile: tile not in nodes):
                for second in self.neighbours(start):
                    if (start, second) not in walked:
                        nodes.add(start)
                        tiles = self._follow([start, second], nodes)
                        walked.update(pairwise(tiles), pairwise(reversed(tiles)))
                        edges.append(Edge(start, tiles[-1], len(tiles) - 1, tuple(tiles)))
            in_order = tuple([tile for tile in self.tiles if tile in nodes])
            self._contracted[stops] = in_order, tuple(edges)
        return self._contracted[stops]

    def _follow(self, tiles: list[Tile], nodes: set[Tile]) -> list[Tile]:
        while tiles[-1] not in nodes:
            tiles.append(next(tile for tile in self.neighbours(tiles[-1]) if tile != tiles[-2]))
        return tiles


def graph_of(source: Maze | Board) -> MazeGraph:
    """A shared graph of a maze, or of where Pac-Man can go on a board.

    A board's walls are read from its screen, as the board reads them. So its graph has the four
    hidden tiles of each tunnel, and the paths through the garbage of level 256.
    """
    if isinstance(source, Maze):
        return _maze_graph(source)
    maze, walls = source.settings.maze, source.video_ram.translate(_WALLS_ONLY)
    graph, address = _screen_graph(maze, walls, address_of(*START)), source.pacman.address
    return graph if graph.exits_at[address] else _screen_graph(maze, walls, address)


@lru_cache(maxsize=8)
def _maze_graph(maze: Maze) -> MazeGraph:
    return MazeGraph(maze)


@lru_cache(maxsize=8)
def _screen_graph(maze: Maze, walls: bytes, origin: int) -> MazeGraph:
    links: dict[int, list[int]] = {}
    waiting = [origin]
    while waiting:
        address = waiting.pop()
        if address != WALL and address not in links:
            links[address] = _screen_links(walls, address)
            waiting += links[address]
    return MazeGraph(maze, links)


def _maze_links(maze: Maze) -> dict[int, list[int]]:
    addresses = {(col, row): address_of(col, row) for col, row in maze.tiles(".o_")}
    return {
        address: [
            addresses.get(((col + DX[way]) % MAZE_WIDTH, row + DY[way]), WALL) for way in range(4)
        ]
        for (col, row), address in addresses.items()
    }


def _screen_links(walls: bytes, address: int) -> list[int]:
    """Where the stick can take Pac-Man. In a tunnel's mouth that is left or right, wall or not."""
    col, row = _TILES[address]
    in_mouth = not 0 < col < MAZE_WIDTH - 1
    ends = [WALL] * 4
    for way in range(4):
        next_col, next_row = col + DX[way], row + DY[way]
        if DX[way] if in_mouth else not walls[address_of(next_col, next_row)]:
            ends[way] = address_of(next_col, (next_row - 2) % 32 + 2)
    return ends


def _breadth_first(links: list[list[int]], origin: int) -> tuple[Table, Table]:
    steps = [FAR] * ADDRESSES
    steps[origin] = 0
    addresses = [origin]
    for address in addresses:
        for neighbour in links[address]:
            if neighbour != WALL and steps[neighbour] == FAR:
                steps[neighbour] = steps[address] + 1
                addresses.append(neighbour)
    return tuple(addresses), tuple(steps)
