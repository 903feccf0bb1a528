"""Where a pattern's steps lead in a maze, as legs: straight runs that each end in a choice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cabinet.board import Direction, Maze, Settings, Tile
from cabinet.formats.pattern_text import DIE, Step
from cabinet.game import Game
from cabinet.mazes.graph import START, MazeGraph, graph_of

SPLIT_SCREEN: Final = 256
_QUICK_TILES: Final = 2
"""A turn is quick if its key can go down no more than this many tiles before the turn's own."""

_BY_LETTER: Final = {direction.name[0]: direction for direction in Direction}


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
        delay: int | None = None,
    ) -> None:
        self.graph = graph
        self.tiles = tuple(tiles)
        self.tile: Tile = self.tiles[-1]
        self.heading = heading
        self.direction = direction
        self.wait = wait
        """The frames that Pac-Man first stands at the wall, if the leg waits."""
        self.delay = delay
        """The frames of play that pass in the last tile before the turn, if it is delayed."""
        self.step = 0
        """The index of the pattern's step."""
        self.stays = False
        """Whether the next leg begins in the same tile, as soon as Pac-Man has turned."""
        self.dies = False
        """Whether the leg goes on until Pac-Man is caught, and the next life begins."""
        self.is_last_life = True
        self.is_turn = direction is not None and direction is not heading
        self.turns_back = direction is heading.opposite
        self.exit: Tile | None = graph.neighbour(self.tile, direction) if direction else None
        self.openings: tuple[Tile, ...] = tuple(
            [tile for tile in self.tiles[:-1] if self.is_turn and self._opens(tile)]
        )
        """The tiles that Pac-Man must pass, where holding the direction would turn too soon."""
        self.press_from: int = self.tiles.index(self.openings[-1]) + 1 if self.openings else 0
        """The index of the first tile from which the direction can be held."""
        self.lead = len(self.tiles) - 1 - self.press_from
        """For how many tiles the direction can be held before it acts."""
        self.is_timed = self.is_turn and (wait is not None or delay is not None or not self.lead)
        """Whether it is a turn that cannot be pressed early, as a reversal or after a wait."""
        self.heading_switch: int = heading.switch.value
        self.switch: int = (direction or heading).switch.value

    def changed(self, tiles: Sequence[Tile], delay: int | None) -> "Leg":
        """The same leg, but for its tiles and its delay."""
        leg = Leg(self.graph, tiles, self.heading, self.direction, self.wait, delay)
        leg.step, leg.stays = self.step, self.stays
        leg.dies, leg.is_last_life = self.dies, self.is_last_life
        return leg

    def _opens(self, tile: Tile) -> bool:
        return tile in self.graph and self.direction in self.graph.exits(tile)


def turn_by_turn(legs: Sequence[Leg]) -> list[Leg]:
    """The same route, with each leg that goes straight on joined to the next."""
    joined: list[Leg] = []
    tiles: list[Tile] = []
    for leg in legs:
        tiles += leg.tiles
        if leg.direction is not leg.heading:
            joined.append(leg.changed(tiles, leg.delay))
            tiles = []
    return joined


def is_quick(before: Leg | None, leg: Leg) -> bool:
    """Whether a turn's key can go down early, but only just. `before` is the leg before it."""
    lead = leg.lead + (before is not None and can_follow_at_once(before, leg))
    return leg.is_turn and not leg.is_timed and lead <= _QUICK_TILES


def can_follow_at_once(before: Leg, leg: Leg) -> bool:
    """Whether a leg's direction can be held while Pac-Man is still in the tile of the last."""
    return not (leg.openings or leg.is_timed or leg.direction in before.graph.exits(before.tile))


class RouteError(ValueError):
    """A step that cannot be taken."""

    def __init__(self, step: int, cause: str) -> None:
        super().__init__(cause)
        self.step = step


@lru_cache(maxsize=8)
def _level_graph(maze: Maze, level: int) -> MazeGraph:
    return graph_of(Game.start(Settings(maze=maze, level=level)).board)


def route(steps: Sequence[Step], maze: Maze, level: int, lives: int) -> list[Leg]:
    """Follow the steps from Pac-Man's start, or raise a RouteError.

    Each life ends with a leg that has no direction. On level 256, the steps after the last `die`
    are repeated for each of the `lives` that is left.
    """
    unbroken = _level_graph(maze, 1)
    graph = _level_graph(maze, level) if level == SPLIT_SCREEN else unbroken
    deaths = [index for index, step in enumerate(steps) if step == DIE]
    parts = list(map(range, [0, *[index + 1 for index in deaths]], [*deaths, len(steps)]))
    if deaths and level == SPLIT_SCREEN:
        parts = (parts + parts[-1:] * lives)[:lives]
    legs: list[Leg] = []
    for number, part in enumerate(parts, 1):
        legs += _Walk(steps, graph, unbroken).life(part, number == len(parts))
    return legs


def step_name(steps: Sequence[Step], index: int) -> str:
    """A step as messages name it: "letter 4, U" or "step 7, wait 30"."""
    return f"{'letter' if steps[index].letter else 'step'} {index + 1}, {steps[index]}"


def to_wall(graph: MazeGraph, first: Tile, heading: Direction) -> list[Tile]:
    """The tiles from `first` straight on to a wall, or once round if there is none."""
    tiles = [first]
    while (ahead := graph.neighbour(tiles[-1], heading)) is not None and ahead != first:
        tiles.append(ahead)
    return tiles


class _Walk:
    """Turns the steps of one life into legs.

    Letters count the junctions of the `unbroken` maze, also where level 256 has broken it up.
    """

    def __init__(self, steps: Sequence[Step], graph: MazeGraph, unbroken: MazeGraph) -> None:
        self._steps = steps
        self._graph = graph
        self._unbroken = unbroken
        self._legs: list[Leg] = []
        self._index = 0
        self._first = START
        """The first tile of the next leg."""
        self._heading = Direction.LEFT
        self._wait: int | None = None
        """The sum of the waits since the last letter."""

    def life(self, indices: range, is_last: bool) -> list[Leg]:
        """After a last letter Pac-Man goes on to the next junction, and otherwise to a wall."""
        for index in indices:
            self._index = index
            self._take(self._steps[index])
        if not is_last:
            self._stay()
        graph = self._unbroken
        if is_last and self._steps[self._index].is_letter and self._first in graph:
            end = Leg(graph, graph.straight(self._first, self._heading), self._heading, None)
        else:
            end = Leg(self._graph, self._ahead(), self._heading, None, self._wait)
        end.step, end.dies = min(indices.stop, len(self._steps) - 1), not is_last
        for leg in [*self._legs, end]:
            leg.is_last_life = is_last
        return [*self._legs, end]

    def _take(self, step: Step) -> None:
        if not step.letter:
            self._wait = (self._wait or 0) + step.frames
            if self._graph.neighbour(self._ahead()[-1], self._heading) is not None:
                raise self._error("has no wall to stand at: the way leads round and round")
            return
        direction = _BY_LETTER[step.letter]
        if step.delay is not None and (self._wait is not None or direction is self._heading):
            raise self._error("cannot have a delay: it comes after a wait, or is not a turn")
        if self._wait is not None:
            tiles = self._ahead()
            if step.tile not in (None, tiles[-1]):
                raise self._error(f"comes after a wait, which is at tile {tiles[-1]}")
            self._add(self._graph, tiles, direction)
        elif step.tile is not None:
            tiles = self._ahead()
            if step.tile not in tiles:
                way = f"{self._heading.name.lower()} from {tiles[0]} to {tiles[-1]}"
                raise self._error(f"is not on the way: Pac-Man is going {way}")
            self._add(self._graph, tiles[: tiles.index(step.tile) + 1], direction)
        elif step.delay is None:
            self._take_letter(direction)
        elif self._stay():
            self._add(self._graph, self._ahead()[:1], direction)
        else:
            raise self._error("needs its tile, as in L@25,8+3, unless it follows a turn")

    def _stay(self) -> bool:
        """Begin the next leg in the tile of the last, if that was a turn. Says whether it was."""
        if not self._legs or not self._legs[-1].is_turn:
            return False
        self._legs[-1].stays, self._first = True, self._legs[-1].tile
        return True

    def _take_letter(self, direction: Direction) -> None:
        """A letter that points back acts at once, unless the corridor is a dead end."""
        graph = self._unbroken
        if self._first not in graph:
            raise self._error("needs its tile, as in L@25,8: the split screen is open here")
        tiles = graph.straight(self._first, self._heading)
        if direction is self._heading.opposite and len(graph.exits(tiles[-1])) > 1:
            self._add(graph, [self._first], direction)
            tiles = graph.straight(self._first, direction)
        self._add(graph, tiles, direction)

    def _ahead(self) -> list[Tile]:
        if self._first not in self._graph:
            raise self._error(f"begins in a wall of the split screen, at {self._first}")
        return to_wall(self._graph, self._first, self._heading)

    def _add(self, graph: MazeGraph, tiles: Sequence[Tile], direction: Direction) -> None:
        index, steps = self._index, self._steps
        leg = Leg(graph, tiles, self._heading, direction, self._wait, steps[index].delay)
        leg.step = index
        if leg.exit is not None:
            self._legs.append(leg)
            self._first, self._heading, self._wait = leg.exit, direction, None
        # Straight on into a wall only says where the wait that follows is.
        elif leg.is_turn or index + 1 == len(steps) or steps[index + 1].letter:
            cause = f"leads into a wall at tile {leg.tile}"
            # A long route that never repeats a letter was probably written with its turns alone.
            letters = [step.letter for step in steps if step.is_letter]
            if len(letters) > 12 and not any(map(str.__eq__, letters, letters[1:])):
                cause += " (going straight on through a junction needs a letter too)"
            raise self._error(cause)

    def _error(self, cause: str) -> RouteError:
        return RouteError(self._index, f"{step_name(self._steps, self._index)}, {cause}")
