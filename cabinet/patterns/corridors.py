"""A level as the search sees it: the moves from junction to junction, and what is left to cover."""

from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Final

from cabinet.board import Board, Direction, Tile
from cabinet.mazes.graph import FAR, FRUIT, START, graph_of
from cabinet.patterns.lanes import lanes
from cabinet.patterns.route import SPLIT_SCREEN, Leg, hardness, opposite

_WAIT_HARDNESS: Final = 60
"""A wait must be timed to a few frames, so it has to save several spoilers."""
_PER_ISLAND: Final = 5
"""Tiles. The guessed cost of each further group of corridors that does not touch the others."""


class Move:
    """A choice at a junction, and the corners after it, up to the tile before the next choice."""

    def __init__(
        self, legs: list[Leg], length: int, turns_at: list[tuple[int, bool]], hard_turns: int
    ) -> None:
        self.legs = legs
        self.length = length
        """In tiles."""
        self.turns_at = turns_at
        """How many tiles along it each turn is, and whether it is timed."""
        self.turns = len(turns_at)
        self.hard_turns = hard_turns
        """The `hardness` of them all."""
        self.corridor = 0
        """The bits of what it covers."""
        self.junction = 0
        """The number of the junction that it leads to."""
        self.next: list[Move] = []

    def waiting(self, before: Tile, frames: int) -> "Move | None":
        """The same with a wait at the last wall before a tile, if it comes to one."""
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
        move = Move(legs, self.length, self.turns_at, self.hard_turns + _WAIT_HARDNESS)
        move.corridor, move.junction, move.next = self.corridor, self.junction, self.next
        return move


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
        self.energizer_at = {tile: self._holding((tile,)) for tile in board.energizers}
        self.energizers = reduce(or_, self.energizer_at.values(), 0)
        self.fruit = self._holding((FRUIT,))
        # A last row and column of zeros stand for the route's end.
        self._distances = [
            [*[steps.get(tile, FAR) for tile in junctions], 0]
            for steps in map(self._lanes.distances, junctions)
        ] + [[0] * (len(junctions) + 1)]
        self._pairs = sorted(
            [(self._distances[a][b], a, b) for a in range(len(junctions)) for b in range(a)]
        )
        self._known: dict[tuple[int, int], int] = {}
        self.first = self._find_moves()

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

    def _find_moves(self) -> list[Move]:
        """Those from Pac-Man's start. Every other is reached through `next`."""
        onward: dict[tuple[Tile, Direction], list[Move]] = {}
        unlinked: list[tuple[Move, Leg]] = []

        def moves_from(first: Tile, heading: Direction, before: Leg | None) -> list[Move]:
            if (first, heading) not in onward:
                tiles = self._lanes.straight(first, heading)
                made = [
                    self._move(before, tiles, heading, way)
                    for way in self._choices(tiles[-1], heading)
                ]
                unlinked.extend(made)
                onward[first, heading] = [move for move, _ in made]
            return onward[first, heading]

        first_moves = moves_from(START, Direction.LEFT, None)
        while unlinked:
            move, last = unlinked.pop()
            if last.exit is not None and last.direction is not None:
                move.next = moves_from(last.exit, last.direction, last)
        return first_moves

    def _choices(self, tile: Tile, heading: Direction) -> list[Direction]:
        """Pac-Man turns back only in a dead end. Straight on comes first."""
        exits = self._lanes.exits(tile)
        ways = [way for way in exits if way is not opposite(heading)] or list(exits)
        return sorted(ways, key=lambda way: way is not heading)

    def _move(
        self,
        before: Leg | None,
        tiles: tuple[Tile, ...],
        heading: Direction,
        way: Direction,
    ) -> tuple[Move, Leg]:
        """The move that takes `way` at the end of some tiles, and its last leg with a direction."""
        graph = self.graph
        last = Leg(graph, tiles, heading, way)
        hard = hardness(before, last)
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
            hard += hardness(before, last)
            turns_at += [(len(path) - 1, last.is_timed)] * last.is_turn
            legs.append(last)
        if len(tiles) > 2:
            legs.append(Leg(graph, tiles[:-1], way, None))
        move = Move(legs, len(path) - 1, turns_at, hard)
        move.corridor = self._bits[path[-2], path[-1]]
        move.junction = self._numbers.get(path[-1], 0)
        return move, last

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


def _root(group: list[int], member: int) -> int:
    while group[member] != member:
        member = group[member]
    return member
