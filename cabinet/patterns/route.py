"""Where a pattern's steps lead in a maze, as legs: straight runs that each end in a choice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cabinet.board import Direction, Maze, Settings, Tile
from cabinet.formats.pattern_steps import Step
from cabinet.game import Game
from cabinet.mazes.graph import DIRECTIONS, START, MazeGraph, graph_of

SPLIT_SCREEN: Final = 256
TIMED_HARDNESS: Final = 6
"""A search counts a timed turn as this many quick ones."""
_QUICK_TILES: Final = 2
"""A turn is quick if its key can go down no more than this many tiles before the turn's own."""

_BY_LETTER: Final = {direction.name[0]: direction for direction in Direction}


def opposite(direction: Direction) -> Direction:
    return DIRECTIONS[DIRECTIONS.index(direction) ^ 2]


class Leg:
    """Pac-Man goes straight along `tiles`, and in the last of them takes `direction`.

    With no `direction`, the leg ends as Pac-Man enters that tile.
    """

    def __init__(
        self,
        graph: MazeGraph,
        tiles: Sequence[Tile],
        heading: Direction,
        direction: Direction | None,
        wait: int | None = None,
        step: int = 0,
    ) -> None:
        self.graph = graph
        self.tiles = tuple(tiles)
        self.tile: Tile = self.tiles[-1]
        self.heading = heading
        self.direction = direction
        self.wait = wait
        """The frames that Pac-Man first stands at the wall, if the leg waits."""
        self.step = step
        """The index of the pattern's step."""
        self.is_turn = direction is not None and direction is not heading
        self.turns_back = direction is opposite(heading)
        self.exit: Tile | None = graph.neighbour(self.tile, direction) if direction else None
        self.openings: tuple[Tile, ...] = tuple(
            [tile for tile in self.tiles[:-1] if self.is_turn and self._opens(tile)]
        )
        """The tiles that Pac-Man must pass, where holding the direction would turn too soon."""
        self.press_from: int = self.tiles.index(self.openings[-1]) + 1 if self.openings else 0
        """The index of the first tile from which the direction can be held."""
        self.room = len(self.tiles) - 1 - self.press_from
        """Through how many tiles it can be held before it acts."""
        self.is_timed = self.is_turn and (wait is not None or not self.room)
        """Whether it is a turn that cannot be pressed early, as a reversal or after a wait."""
        self.heading_switch: int = heading.switch.value
        self.switch: int = (direction or heading).switch.value

    def _opens(self, tile: Tile) -> bool:
        return tile in self.graph and self.direction in self.graph.exits(tile)


class Route:
    """A pattern's legs on a level. The last has no direction: it is where the steps run out."""

    def __init__(self, legs: Sequence[Leg]) -> None:
        self.legs = list(legs)
        self.turns: list[Leg] = []
        """The same route with one leg for each turn, and then the one with no direction."""
        tiles: list[Tile] = []
        for leg in legs:
            tiles += leg.tiles
            if leg.is_turn or leg.direction is None:
                joined = Leg(leg.graph, tiles, leg.heading, leg.direction, leg.wait, leg.step)
                self.turns.append(joined)
                tiles = []


def is_quick(before: Leg | None, leg: Leg) -> bool:
    """Whether a turn's key can go down early, but only just. `before` is the leg before it."""
    room = leg.room + (before is not None and can_follow_at_once(before, leg))
    return leg.is_turn and not leg.is_timed and room <= _QUICK_TILES


def hardness(before: Leg | None, leg: Leg) -> int:
    """What a search counts against a turn, beside the turn itself."""
    return TIMED_HARDNESS if leg.is_timed else int(is_quick(before, leg))


def can_follow_at_once(before: Leg, leg: Leg) -> bool:
    """Whether a leg's direction can be held while Pac-Man is still in the tile of the last."""
    return not (leg.openings or leg.is_timed or leg.direction in before.graph.exits(before.tile))


class RouteError(ValueError):
    """A step that cannot be taken."""

    def __init__(self, step: int, cause: str) -> None:
        super().__init__(cause)
        self.step = step


@lru_cache(maxsize=8)
def level_graph(maze: Maze, is_split: bool) -> MazeGraph:
    """Where Pac-Man can go on level 256, or on any other."""
    return graph_of(Game.start(Settings(maze=maze, level=SPLIT_SCREEN if is_split else 1)).board)


def route(steps: Sequence[Step], maze: Maze, level: int) -> Route:
    """Follow the steps from Pac-Man's start, or raise a RouteError."""
    walk = _Walk(steps, level_graph(maze, level == SPLIT_SCREEN), level_graph(maze, False))
    for index in range(len(steps)):
        walk.take(index)
    return Route(walk.finish())


def to_wall(graph: MazeGraph, first: Tile, heading: Direction) -> list[Tile]:
    """The tiles from `first` straight on to a wall, or once round if there is none."""
    tiles = [first]
    while (ahead := graph.neighbour(tiles[-1], heading)) is not None and ahead != first:
        tiles.append(ahead)
    return tiles


class _Walk:
    """Letters count the junctions of the `whole` maze, also where level 256 has broken it up."""

    def __init__(self, steps: Sequence[Step], graph: MazeGraph, whole: MazeGraph) -> None:
        self._steps = steps
        self._graph = graph
        self._whole = whole
        self._legs: list[Leg] = []
        self._first = START
        self._heading = Direction.LEFT
        self._wait: int | None = None
        """What the waits since the last letter come to."""

    def take(self, index: int) -> None:
        step = self._steps[index]
        if not step.letter:
            self._wait = (self._wait or 0) + step.frames
            if self._graph.neighbour(self._ahead(index)[-1], self._heading) is not None:
                raise self._error(index, "has no wall to stand at: the way leads round and round")
            return
        direction = _BY_LETTER[step.letter]
        if self._wait is not None:
            tiles = self._ahead(index)
            if step.tile not in (None, tiles[-1]):
                raise self._error(index, f"comes after a wait, which is at tile {tiles[-1]}")
            self._add(index, self._graph, tiles, direction)
        elif step.tile is not None:
            tiles = self._ahead(index)
            if step.tile not in tiles:
                way = f"{self._heading.name.lower()} from {tiles[0]} to {tiles[-1]}"
                raise self._error(index, f"is not on the way: Pac-Man is going {way}")
            self._add(index, self._graph, tiles[: tiles.index(step.tile) + 1], direction)
        else:
            self._take_letter(index, direction)

    def finish(self) -> list[Leg]:
        """After a letter Pac-Man goes on to the next junction, and otherwise to a wall."""
        last = len(self._steps) - 1
        is_letter = self._steps[last].is_letter and self._first in self._whole
        graph = self._whole if is_letter else self._graph
        tiles = graph.straight(self._first, self._heading) if is_letter else self._ahead(last)
        return [*self._legs, Leg(graph, tiles, self._heading, None, self._wait, last)]

    def _take_letter(self, index: int, direction: Direction) -> None:
        """One that points back acts at once, unless the corridor is a dead end."""
        whole = self._whole
        if self._first not in whole:
            raise self._error(index, "needs its tile, as in L@25,8: the split screen is open here")
        tiles = whole.straight(self._first, self._heading)
        if direction is opposite(self._heading) and len(whole.exits(tiles[-1])) > 1:
            self._add(index, whole, [self._first], direction)
            tiles = whole.straight(self._first, direction)
        self._add(index, whole, tiles, direction)

    def _ahead(self, index: int) -> list[Tile]:
        if self._first not in self._graph:
            raise self._error(index, f"begins in a wall of the split screen, at {self._first}")
        return to_wall(self._graph, self._first, self._heading)

    def _add(
        self, index: int, graph: MazeGraph, tiles: Sequence[Tile], direction: Direction
    ) -> None:
        leg = Leg(graph, tiles, self._heading, direction, self._wait, index)
        if leg.exit is not None:
            self._legs.append(leg)
            self._first, self._heading, self._wait = leg.exit, direction, None
        # Straight on into a wall only says where the wait that follows is.
        elif leg.is_turn or index + 1 == len(self._steps) or self._steps[index + 1].letter:
            cause = f"leads into a wall at tile {leg.tile}"
            if self._names_only_turns(index):
                cause += ": going straight on through a junction needs a letter too"
            raise self._error(index, cause)

    def _names_only_turns(self, index: int) -> bool:
        """Whether the steps would get past this one, if each were a turn at any opening ahead."""
        letters = [step.letter for step in self._steps if step.is_letter]
        if len(letters) < len(self._steps) or any(map(str.__eq__, letters, letters[1:])):
            return False
        graph, firsts, heading = self._whole, {START}, Direction.LEFT
        for letter in letters[: index + 1]:
            direction = _BY_LETTER[letter]
            if direction is not heading:
                tiles = {tile for first in firsts for tile in to_wall(graph, first, heading)}
                exits = [graph.neighbour(tile, direction) for tile in tiles]
                firsts, heading = {tile for tile in exits if tile is not None}, direction
        return bool(firsts)

    def _error(self, index: int, cause: str) -> RouteError:
        return RouteError(index, f"letter {index + 1}, {self._steps[index]}, {cause}")
