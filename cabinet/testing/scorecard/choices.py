"""The choices that a clone's ghosts made, and the rules that they may have chosen by."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Any, Final, NamedTuple

from cabinet.board import CENTRE, GHOST_NAMES, MAZE_WIDTH, Tile
from cabinet.formats.words import plural
from cabinet.mazes.graph import MazeGraph
from cabinet.testing.scorecard.lives import TILE, WAYS, LoggedLife, Point, runs, title

Spot = tuple[float, float]
"""A position in tiles, which may have fractions. A tile's centre has none."""

_NUDGES: Final = ((0.03, 0.015), (-0.03, -0.015))
"""With fractions, a rounding error settles a tie. These settle each tie both ways."""

Model = dict[str, Any]
"""A value for each parameter. One whose name starts with a ghost's belongs to that ghost alone."""

_CORNERS: Final = dict(zip(GHOST_NAMES, ((25, -1), (2, -1), (27, 34), (0, 34)), strict=True))
_TILES_AHEAD: Final = dict(zip(GHOST_NAMES, (0, 4, 2, 0), strict=True))
ARCADE: Final[Model] = {
    "measure": "straight",
    "ties": tuple(WAYS.values()),
    "zones": ("upper", "lower"),
    **{f"{ghost} corner": corner for ghost, corner in _CORNERS.items()},
    **{f"{ghost} ahead": tiles for ghost, tiles in _TILES_AHEAD.items()},
    "pinky up bug": True,
    "inky up bug": True,
    "inky line": "next",
    "clyde range": 64,
    "clyde measures early": False,
    "clyde retreat": None,
}


class DecisionTiming(NamedTuple):
    """When a clone's ghosts decide, as a range of pixels short of the junction's centre."""

    earliest: int
    latest: int
    fractions: bool
    """Whether they aim from positions with fractions, and not from whole tiles."""


class GhostSight(NamedTuple):
    """The facts that a ghost works out its target from."""

    pacman: Spot
    heading: Point
    blinky: Spot
    blinky_next: Spot
    """The tile whose centre Blinky reaches next."""


class GhostChoice(NamedTuple):
    life: LoggedLife
    frame: int
    ghost: str
    tile: Tile
    came_from: Tile
    ways: tuple[Point, ...]
    """The open ways, without the way back."""
    taken: Point
    approach: dict[int, int]
    """By frame, from the tile before to the tile after, the pixels left to the centre."""

    def sights(self, timing: DecisionTiming) -> set[GhostSight]:
        """Everything that the ghost may have seen, in the frame of deciding or the one before."""
        first, last = (
            next((n for n, left in self.approach.items() if left <= pixels), max(self.approach))
            for pixels in timing[:2]
        )
        frames = range(first - 1, last + 1)
        return {sight for n in frames for sight in _sights(self, n, timing.fractions)}


def find_choices(life: LoggedLife, graph: MazeGraph) -> Iterator[GhostChoice]:
    """The choices of hunting ghosts, but for those near a reversal or a change of state."""
    for ghost in life.ghosts:
        visits = list(runs(life.tiles[ghost]))
        threes = zip(visits, visits[1:], visits[2:], strict=False)
        for (before, start, _), (tile, entered, left), (after, _, _) in threes:
            if tile not in graph or len(graph.exits(tile)) < 3:
                continue
            back, taken = ((col - tile[0], row - tile[1]) for col, row in (before, after))
            ways = tuple(way.delta for way in graph.exits(tile) if way.delta != back)
            is_step = taken in ways and back in WAYS.values()
            if is_step and _is_clear(life, ghost, start - 2, left + 1):
                approach = {}
                for frame, (x, y) in enumerate(life.paths[ghost][start : left + 1], start):
                    dx, dy = x - tile[0] * TILE - CENTRE[0], y - tile[1] * TILE - CENTRE[1]
                    approach[frame] = dx * back[0] + dy * back[1] or -abs(dx + dy)
                yield GhostChoice(life, entered, ghost, tile, before, ways, taken, approach)


def _is_clear(life: LoggedLife, ghost: str, start: int, stop: int) -> bool:
    """Whether a ghost hunts and keeps going, and all that it aims by are clear of the tunnel."""
    ghosts = [ghost, "blinky"] if ghost == "inky" else [ghost]
    if not all(g in life.ghosts and life.is_always(g, "normal", start, stop) for g in ghosts):
        return False
    tiles = [tile for actor in ("pacman", *ghosts) for tile in life.tiles[actor][start:stop]]
    is_on_screen = all(0 < col < MAZE_WIDTH - 1 for col, _ in tiles)
    return is_on_screen and not life.turns_back(ghost, start, stop)


def _sights(choice: GhostChoice, frame: int, fractions: bool) -> Iterator[GhostSight]:
    life = choice.life
    blinky = "blinky" if choice.ghost == "inky" else choice.ghost  # Only Inky looks at Blinky.
    (x, y), (u, v) = life.exact("pacman", frame), life.exact(blinky, frame)
    if fractions:
        spots = {((x - CENTRE[0]) / TILE + dx, (y - CENTRE[1]) / TILE + dy) for dx, dy in _NUDGES}
        present = following = (u - CENTRE[0]) / TILE, (v - CENTRE[1]) / TILE
    else:
        # The arcade's lanes are left of their tiles' middles. A clone's may be in the middle.
        spots = {(x // TILE, y // TILE), ((x + 1) // TILE, y // TILE)}
        u, v = life.paths[blinky][frame]
        present = following = u // TILE, v // TILE
        for dx, dy in life.headings[blinky][frame]:
            if (u % TILE - CENTRE[0]) * dx + (v % TILE - CENTRE[1]) * dy > 0:
                following = present[0] + dx, present[1] + dy
    headings = set(life.headings["pacman"][frame] or WAYS.values())
    if "pacman_dir" in life.cells:
        # With no direction, as at a wall in some clones, nothing is ahead of Pac-Man.
        headings.add(WAYS.get(life.cells["pacman_dir"][frame], (0, 0)))
    return (GhostSight(spot, way, present, following) for spot in spots for way in headings)


class RuleVariant(NamedTuple):
    """A way in which clones depart from one of the arcade's rules."""

    behaviour: str
    description: str
    """The end of the sentence "The choices fit ..."."""
    changes: Model
    must_rule_out: bool = True
    """False for a detail that the printed rule leaves open."""


def _variants() -> Iterator[tuple[Any, ...]]:
    yield "distance measure", "Manhattan distance", {"measure": "manhattan"}
    yield "distance measure", "the larger of the two distances", {"measure": "chebyshev"}
    for order in list(permutations(WAYS))[1:]:
        yield "tie order", f"the order {', '.join(order)}", {"ties": tuple(map(WAYS.get, order))}
    yield "no-turn zones", "no zones", {"zones": ()}
    for zone in ARCADE["zones"]:
        yield "no-turn zones", f"only the {zone} zone", {"zones": (zone,)}
    yield "up bug", "no up bug", {"pinky up bug": False, "inky up bug": False}
    for ghost in ("pinky", "inky"):
        yield "up bug", f"no up bug in {title(ghost)}", {f"{ghost} up bug": False}

    for ghost, usual in _TILES_AHEAD.items():
        for tiles in (n for n in (0, 4, 2, 6, 8, 1, 3, 5) if n != usual):  # The likeliest first.
            aim = f"a {'pivot' if ghost == 'inky' else 'target'} {plural(tiles, 'tile')} ahead"
            yield f"{title(ghost)}'s target", f"{aim} of Pac-Man", {f"{ghost} ahead": tiles}
    inky = "Inky's target"
    yield inky, "aiming at the pivot itself", {"inky line": None}
    yield inky, "a line from Inky's own tile", {"inky line": "own"}
    yield inky, "a line that runs backwards", {"inky line": "backwards"}
    yield inky, "a line from Blinky's present tile", {"inky line": "present"}, False
    clyde = "Clyde's target"
    for squared in (4, 8, 16, 25, 36, 49, 81, 100, 144, 256):
        yield clyde, f"a radius of {squared**0.5:.2g} tiles", {"clyde range": squared}
    yield clyde, "never turning away", {"clyde range": 0}
    yield clyde, "never chasing", {"clyde range": 9999}
    yield clyde, "turning away at exactly eight tiles", {"clyde range": 65}, False
    yield clyde, "measuring from the tile before", {"clyde measures early": True}, False
    for corner in list(_CORNERS.values())[:3]:
        yield clyde, f"a retreat towards {corner}", {"clyde retreat": corner}

    for ghost, own in _CORNERS.items():
        for corner in (*_CORNERS.values(), *product((0, 14, 28), (0, 18, 36))):
            if corner != own:
                aim = f"a target near {corner} for {title(ghost)}"
                yield "scatter targets", aim, {f"{ghost} corner": corner}
    for name, corners in {
        "top corners in row 0": ((25, 0), (2, 0), (27, 34), (0, 34)),
        "the screen's corners": ((27, 0), (0, 0), (27, 35), (0, 35)),
        "the maze's corners": ((27, 3), (0, 3), (27, 33), (0, 33)),
        "the corridors' corners": ((26, 4), (1, 4), (26, 32), (1, 32)),
    }.items():
        changes = {f"{ghost} corner": tile for ghost, tile in zip(_CORNERS, corners, strict=True)}
        yield "scatter targets", name, changes


VARIANTS: Final = [RuleVariant(*fields) for fields in _variants()]


def chase_targets(model: Model, choice: GhostChoice, sight: GhostSight) -> list[Spot]:
    """A ghost's target. There are two where one variant may or may not affect another rule."""
    ghost, (col, row), (dx, dy) = choice.ghost, sight.pacman, sight.heading
    tiles = model[f"{ghost} ahead"]
    lefts = {tiles, _TILES_AHEAD[ghost]} if dy < 0 and model.get(f"{ghost} up bug") else {0}
    ahead = [(col + tiles * dx - left, row + tiles * dy) for left in lefts]
    if ghost == "clyde":
        x, y = choice.came_from if model["clyde measures early"] else choice.tile
        sizes = {_squared(col - x, row - y, measure) for measure in ("straight", model["measure"])}
        retreat = model["clyde retreat"] or model["clyde corner"]
        return [retreat if size < model["clyde range"] else ahead[0] for size in sizes]
    line = model["inky line"]
    if ghost != "inky" or line is None:
        return ahead
    u, v = {"next": sight.blinky_next, "own": choice.tile}.get(line, sight.blinky)
    if line == "backwards":
        return [(2 * u - col, 2 * v - row) for col, row in ahead]
    return [(2 * col - u, 2 * row - v) for col, row in ahead]


@lru_cache(maxsize=1 << 15)
def nearest(ways: tuple[Point, ...], dx: float, dy: float, measure: str) -> tuple[Point, ...]:
    """The ways that are nearest to a target at this offset. More than one is a tie."""
    sizes = [_squared(dx - x, dy - y, measure) for x, y in ways]
    least = min(sizes) + 1e-6
    return tuple([way for way, size in zip(ways, sizes, strict=True) if size < least])


def _squared(dx: float, dy: float, measure: str) -> float:
    if measure == "straight":
        return dx * dx + dy * dy
    length = abs(dx) + abs(dy) if measure == "manhattan" else max(abs(dx), abs(dy))
    return length * length
