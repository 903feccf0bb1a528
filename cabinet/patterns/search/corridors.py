"""A level as the search sees it: branches between junctions, and corridors left to cover."""

from itertools import pairwise
from typing import Final

from cabinet.board import MAZE_WIDTH, Board, Direction, Tile, address_of
from cabinet.mazes.graph import DIRECTIONS, FAR, FRUIT, START, WALL, MazeGraph, graph_of
from cabinet.patterns.route import SPLIT_SCREEN, Leg, is_quick, to_wall

TIMED_HARDNESS: Final = 6
"""A search counts a timed turn as this many quick ones."""
_WAIT_HARDNESS: Final = 60
"""A wait must be timed to a few frames, so it has to save several spoilers."""
_PER_ISLAND: Final = 5
"""Tiles. The guessed cost of each further group of corridors that does not touch the others."""


class Branch:
    """A choice at a junction, and the corners after it, up to the tile before the next choice."""

    def __init__(
        self, legs: list[Leg], length: int, turns_at: list[tuple[int, bool]], hard_turns: int
    ) -> None:
        self.legs = legs
        self.length = length
        """The number of tiles."""
        self.turns_at = turns_at
        """How many tiles along it each turn is, and whether it is timed."""
        self.turns = len(turns_at)
        self.hard_turns = hard_turns
        """The sum of their `_hardness`."""
        self.corridor = 0
        """The bit mask of the corridors that it covers."""
        self.junction = 0
        """The number of the junction that it leads to."""
        self.next: list[Branch] = []
        self.back: Branch | None = None
        """The same as far as its energizer, where it turns back. None if it has no energizer."""

    def waiting(self, before: Tile, frames: int) -> "Branch | None":
        """The same branch with a wait at the last wall before a tile, if it comes to one."""
        wall = -1
        for index, leg in enumerate(self.legs):
            if before in leg.tiles:
                break
            if leg.is_turn and leg.graph.neighbour(leg.tile, leg.heading) is None:
                wall = index
        if wall < 0:
            return None
        legs, leg = self.legs.copy(), self.legs[wall]
        legs[wall] = Leg(leg.graph, leg.tiles, leg.heading, leg.direction, frames)
        branch = Branch(legs, self.length, self.turns_at, self.hard_turns + _WAIT_HARDNESS)
        branch.corridor, branch.junction, branch.next = self.corridor, self.junction, self.next
        return branch


class Corridors:
    """A set of corridors is a bit mask. A dot at a junction may be a corridor of no length."""

    def __init__(self, board: Board) -> None:
        self.graph = graph_of(board)
        dots = board.dots
        self._lanes = lanes(self.graph, dots) if board.level == SPLIT_SCREEN else self.graph
        edges = self._lanes.corridors
        junctions = list(dict.fromkeys([tile for edge in edges for tile in edge[:2]]))
        self._numbers = {tile: number for number, tile in enumerate(junctions)}
        self._ends = [(self._numbers[e.start], self._numbers[e.end], e.length) for e in edges]
        """For each corridor, its two junctions and its length."""
        self._bits: dict[tuple[Tile, Tile], int] = {}
        """By a step from one tile to the next, the corridors that it covers."""
        for number, edge in enumerate(edges):
            for a, b in pairwise(edge.tiles):
                self._bits[a, b] = self._bits[b, a] = 1 << number
        self.dotted = self._holding(dots)
        self.with_energizers = self._holding(board.energizers)
        self.fruit = self._holding((FRUIT,))
        self.energizer_at = {
            tile: 1 << number for number, tile in enumerate(board.energizers, len(self._ends))
        }
        """Each has its own bit, since a route may eat it and leave the rest of its corridor."""
        self.energizers = sum(self.energizer_at.values())
        self.dotted |= self.energizers
        # A last row and column of zeros stand for the route's end.
        self._distances = [
            [*[steps.get(tile, FAR) for tile in junctions], 0]
            for steps in map(self._lanes.distances, junctions)
        ] + [[0] * (len(junctions) + 1)]
        self._pairs = sorted(
            [(self._distances[a][b], a, b) for a in range(len(junctions)) for b in range(a)]
        )
        self._known: dict[tuple[int, int], int] = {}
        self.first = self._find_branches()

    def _holding(self, tiles: tuple[Tile, ...]) -> int:
        """The corridors to cover in order to pass all these tiles."""
        wanted, passed = 0, set[Tile]()
        for number, edge in enumerate(self._lanes.corridors):
            if not set(edge.tiles[1:-1]).isdisjoint(tiles):
                wanted |= 1 << number
                passed.update(edge.tiles)
        for tile in tiles:
            if tile in self._numbers and tile not in passed:
                for neighbour in self._lanes.neighbours(tile):
                    self._bits[neighbour, tile] |= 1 << len(self._ends)
                wanted |= 1 << len(self._ends)
                self._ends.append((self._numbers[tile], self._numbers[tile], 0))
        return wanted

    def _find_branches(self) -> list[Branch]:
        """The branches from Pac-Man's start. Every other is reached through `next`."""
        onward: dict[tuple[Tile, Direction], list[Branch]] = {}
        unlinked: list[tuple[Branch, Leg]] = []

        def branches_from(first: Tile, heading: Direction, before: Leg | None) -> list[Branch]:
            if (first, heading) not in onward:
                tiles = self._lanes.straight(first, heading)
                made = [
                    self._branch(before, tiles, heading, way)
                    for way in self._choices(tiles[-1], heading)
                ]
                unlinked.extend(made)
                unlinked.extend([pair for branch, _ in made for pair in self._turn_back(branch)])
                onward[first, heading] = [branch for branch, _ in made]
            return onward[first, heading]

        first_branches = branches_from(START, Direction.LEFT, None)
        while unlinked:
            branch, last = unlinked.pop()
            if last.exit is not None and last.direction is not None:
                branch.next = branches_from(last.exit, last.direction, last)
        return first_branches

    def _choices(self, tile: Tile, heading: Direction) -> list[Direction]:
        """Pac-Man turns back only in a dead end. Straight on comes first."""
        exits = self._lanes.exits(tile)
        ways = [way for way in exits if way is not heading.opposite] or list(exits)
        return sorted(ways, key=lambda way: way is not heading)

    def _branch(
        self,
        before: Leg | None,
        tiles: tuple[Tile, ...],
        heading: Direction,
        way: Direction,
    ) -> tuple[Branch, Leg]:
        """The branch that takes `way` at the end of some tiles, and its last turning leg."""
        graph = self.graph
        last = Leg(graph, tiles, heading, way)
        hard = _hardness(before, last)
        legs = [last if before is None else Leg(graph, tiles[-2:], heading, way)]
        path, turns_at = [last.tile], [(0, last.is_timed)] * last.is_turn
        while last.exit is not None:
            tiles = self._lanes.straight(last.exit, way)
            path += tiles
            # A row that is open from end to end may have no junction.
            if tiles[-1] in self._numbers or len(path) > len(self._lanes.tiles):
                break
            before, last = last, Leg(graph, tiles, way, self._choices(tiles[-1], way)[0])
            way = last.direction or way
            hard += _hardness(before, last)
            turns_at += [(len(path) - 1, last.is_timed)] * last.is_turn
            legs.append(last)
        if len(tiles) > 2:
            legs.append(Leg(graph, tiles[:-1], way, None))
        branch = Branch(legs, len(path) - 1, turns_at, hard)
        branch.corridor = self._bits[path[-2], path[-1]]
        for tile in path[:-1]:
            branch.corridor |= self.energizer_at.get(tile, 0)
        branch.junction = self._numbers.get(path[-1], 0)
        return branch, last

    def _turn_back(self, branch: Branch) -> list[tuple[Branch, Leg]]:
        """Give a branch its `back`, if it can have one, and return that with its last turn."""
        for index, leg in enumerate(branch.legs[1:], 1):
            for place, tile in enumerate(leg.tiles):
                if tile in self.energizer_at:
                    way = leg.heading.opposite
                    back, last = self._branch(None, leg.tiles[: place + 1], leg.heading, way)
                    turns_at = [turn for turn in branch.turns_at if turn[0] < back.length]
                    turns_at += [(back.length + at, is_timed) for at, is_timed in back.turns_at]
                    legs = branch.legs[:index] + back.legs
                    both = branch.back = Branch(legs, 2 * back.length, turns_at, back.hard_turns)
                    both.corridor, both.junction = self.energizer_at[tile], back.junction
                    return [(both, last)]
        return []

    def to_fruit(self, junction: int) -> int:
        """Tiles from a junction to the middle of the fruit's corridor."""
        if not self.fruit:
            return 0
        a, b, length = self._ends[self.fruit.bit_length() - 1]
        return min(self._distances[junction][a], self._distances[junction][b]) + length // 2

    def to_cover(self, wanted: int, junction: int) -> int:
        """About how many tiles it takes to go from a junction along all of some corridors."""
        known = self._known.get((wanted, junction))
        if known is None:
            known = self._known[wanted, junction] = self._estimate(wanted, junction)
        return known

    def forget(self) -> None:
        """Free the memory of past estimates."""
        self._known.clear()

    def _estimate(self, wanted: int, start: int) -> int:
        """The postman's problem, roughly: join the odd junctions in pairs, nearest first."""
        count = len(self._numbers)
        odd = [False] * count
        odd[start] = True
        group = list(range(count))
        groups = {start}
        tiles = 0
        for a, b, length in self._ends:
            if wanted & 1:
                tiles += length
                odd[a] = not odd[a]
                odd[b] = not odd[b]
                group[_root(group, a)] = _root(group, b)
                groups.add(a)
            wanted >>= 1
        ends = self._paired(odd)
        for index in range(0, len(ends), 2):
            a, b = ends[index], ends[index + 1]
            if a != count and b != count:
                tiles += self._distances[a][b]
                group[_root(group, a)] = _root(group, b)
        islands = {_root(group, junction) for junction in groups}
        if len(islands) > 1:
            tiles += self._between(islands, [_root(group, junction) for junction in range(count)])
        return tiles

    def _paired(self, odd: list[bool]) -> list[int]:
        """The odd junctions, two by two: nearest first, then swapped while that is shorter.

        One is left over, where the route ends. Its partner is the number past the last junction.
        """
        ends: list[int] = []
        unpaired = sum(odd)
        for _, a, b in self._pairs:
            if unpaired == 1:
                break
            if odd[a] and odd[b]:
                odd[a] = odd[b] = False
                unpaired -= 2
                ends += [a, b]
        ends += [odd.index(True), len(odd)]
        far = self._distances
        swapped = True
        while swapped:
            swapped = False
            for i in range(0, len(ends), 2):
                for j in range(i + 2, len(ends)):
                    a, b, c, d = ends[i], ends[i + 1], ends[j], ends[j ^ 1]
                    if far[a][c] + far[b][d] < far[a][b] + far[c][d]:
                        ends[i + 1], ends[j] = c, b
                        swapped = True
        return ends

    def _between(self, islands: set[int], group: list[int]) -> int:
        """The tiles of the shortest links that join some groups of junctions, by Kruskal."""
        member = [root in islands for root in group]
        apart = len(islands) - 1
        tiles = 0
        for distance, a, b in self._pairs:
            if member[a] and member[b] and _root(group, a) != _root(group, b):
                group[_root(group, a)] = _root(group, b)
                tiles += distance + _PER_ISLAND
                apart -= 1
                if not apart:
                    break
        return tiles


def _hardness(before: Leg | None, leg: Leg) -> int:
    """What a search counts against a quick or timed turn, on top of the turn itself."""
    return TIMED_HARDNESS if leg.is_timed else int(is_quick(before, leg))


def lanes(graph: MazeGraph, dots: tuple[Tile, ...]) -> MazeGraph:
    """A part of level 256's graph that still reaches every dot, and has far fewer junctions.

    It keeps the corridors and the runs of dots. Of the open ground it keeps only straight lines:
    onward from each corridor, and both ways through each lone dot.
    """
    # At the screen's edges the stick works only sideways, and some steps cannot be retraced.
    inside = [tile for tile in graph.tiles if 0 < tile[0] < MAZE_WIDTH - 1]
    steps: set[tuple[Tile, Tile]] = set()
    for tile in inside:
        is_lone_dot = tile in dots and set(graph.neighbours(tile)).isdisjoint(dots)
        for way, neighbour in zip(graph.exits(tile), graph.neighbours(tile), strict=True):
            if is_lone_dot or not _is_open_ground(graph, tile):
                steps.update(pairwise(to_wall(graph, tile, way)))
            elif tile in dots and neighbour in dots:
                steps.add((tile, neighbour))
    steps = {(a, b) for a, b in steps if a in inside and b in inside and a in graph.neighbours(b)}
    steps |= {(b, a) for a, b in steps}
    while True:
        starts = [a for a, _ in steps]
        stubs = {tile for tile in starts if starts.count(tile) == 1 and tile not in dots}
        if not stubs:
            break
        steps = {step for step in steps if stubs.isdisjoint(step)}
    links = {address_of(*tile): [WALL] * 4 for tile in starts}
    for a, b in steps:
        way = next(way for way in DIRECTIONS if graph.neighbour(a, way) == b)
        links[address_of(*a)][way.value] = address_of(*b)
    return MazeGraph(graph.maze, links)


def _is_open_ground(graph: MazeGraph, tile: Tile) -> bool:
    """Whether a tile is one of a square of four."""
    for way, beside in pairwise([*DIRECTIONS, DIRECTIONS[0]]):
        here: Tile | None = tile
        for step in (way, beside, way.opposite, beside.opposite):
            here = here and graph.neighbour(here, step)
        if here == tile:
            return True
    return False


def _root(group: list[int], member: int) -> int:
    while group[member] != member:
        member = group[member]
    return member
