"""A maze as the search sees it: the moves from junction to junction, and what is left to cover."""

from typing import Final

from cabinet.board import TOP_ROW, Maze
from cabinet.patterns.late import Stretch
from cabinet.patterns.route import FRUIT, OPPOSITE, START, Leg, Tile, corridor, exits

_FAR: Final = 9999
_PER_ISLAND: Final = 5
"""Tiles. The guessed cost of each further group of corridors that does not touch the others."""


class Move:
    """A choice at a junction, and the corners after it, up to the tile before the next choice."""

    def __init__(self, maze: Maze, first: Tile, heading: str, letter: str) -> None:
        legs = [Leg(maze, first, heading, letter)]
        self.start: Tile = legs[0].junction
        self.tiles: list[Tile] = []
        """Those after `start`, as far as `end`."""
        while True:
            ahead = corridor(maze, legs[-1].exit, legs[-1].letter)
            self.tiles += ahead
            ways = exits(maze, ahead[-1])
            if len(ways) != 2 or ahead[-1] == self.start or len(ahead) > len(maze.rows[0]):
                break
            onward = ways.replace(OPPOSITE[legs[-1].letter], "")
            legs.append(Leg(maze, legs[-1].exit, legs[-1].letter, onward))
        self.end: Tile = ahead[-1]
        self.stretch = Stretch(legs, ahead[-2] if len(ahead) > 1 else None)
        self.letters = "".join([leg.letter for leg in legs])
        self.turns = sum([leg.is_turn for leg in legs])
        self.corridor = 0
        """The bit of the corridor that it covers."""
        self.junction = 0
        """The number of `end`."""
        self.next: list[Move] = []


def _choices(maze: Maze, junction: Tile, heading: str) -> str:
    """Pac-Man turns back only in a dead end. Straight on comes first."""
    ways = exits(maze, junction)
    ways = ways.replace(OPPOSITE[heading], "") or ways
    return "".join(sorted(ways, key=lambda way: way != heading))


class Corridors:
    """A set of corridors is a bit mask."""

    def __init__(self, maze: Maze) -> None:
        self._numbers: dict[Tile, int] = {}
        self._ends: list[tuple[int, int, int]] = []
        """For each corridor, its two junctions and its length."""
        self.dotted = 0
        self.energizers = 0
        self.fruit = 0
        self.first = self._find_moves(maze)
        self._distances = self._all_distances()
        count = len(self._numbers)
        self._pairs = sorted(
            [(self._distances[a][b], a, b) for a in range(count) for b in range(a)]
        )
        self._known: dict[tuple[int, int], int] = {}

    def _find_moves(self, maze: Maze) -> list[Move]:
        onward: dict[tuple[Tile, str], list[Move]] = {}
        moves: list[Move] = []

        def moves_from(first: Tile, heading: str) -> list[Move]:
            if (first, heading) not in onward:
                ways = _choices(maze, corridor(maze, first, heading)[-1], heading)
                onward[first, heading] = [Move(maze, first, heading, way) for way in ways]
                moves.extend(onward[first, heading])
            return onward[first, heading]

        first_moves = moves_from(START, "L")
        bits: dict[frozenset[Tile], int] = {}
        done = 0
        while done < len(moves):
            move = moves[done]
            done += 1
            last = move.stretch.legs[-1]
            move.next = moves_from(last.exit, last.letter)
            move.junction = self._number(move.end)
            tiles = frozenset([move.start, *move.tiles])
            if tiles not in bits:
                bits[tiles] = 1 << len(bits)
                self._ends.append((self._number(move.start), move.junction, len(move.tiles)))
            move.corridor = bits[tiles]
        self._mark_dots(maze, moves)
        return first_moves

    def _mark_dots(self, maze: Maze, moves: list[Move]) -> None:
        def has_dot(tile: Tile) -> bool:
            return maze.rows[tile[1] - TOP_ROW][tile[0]] in ".o"

        covered: set[Tile] = set()
        for move in moves:
            if any(maze.rows[row - TOP_ROW][col] == "o" for col, row in move.tiles[:-1]):
                self.energizers |= move.corridor
            if FRUIT in move.tiles:
                self.fruit = move.corridor
            if any(has_dot(tile) for tile in move.tiles[:-1]):
                self.dotted |= move.corridor
                covered.add(move.end)
        for move in moves:
            if has_dot(move.end) and move.end not in covered:
                self.dotted |= move.corridor
                covered.add(move.end)

    def _number(self, junction: Tile) -> int:
        return self._numbers.setdefault(junction, len(self._numbers))

    def _all_distances(self) -> list[list[int]]:
        """By Floyd and Warshall. A last row and column of zeros stand for the route's end."""
        count = len(self._numbers)
        rows = [[0 if a == b else _FAR for b in range(count)] for a in range(count)]
        for a, b, length in self._ends:
            rows[a][b] = rows[b][a] = min(rows[a][b], length)
        for via in range(count):
            for row in rows:
                for b in range(count):
                    row[b] = min(row[b], row[via] + rows[via][b])
        return [[*row, 0] for row in rows] + [[0] * (count + 1)]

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
