"""The arcade's rules for a ghost's choice, and the usual mistakes, as one model with parameters."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import Any, Final, NamedTuple

from cabinet.board import GHOST_NAMES, Tile
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import count
from cabinet.testing.scorecard.choices import Choice, View
from cabinet.testing.scorecard.geometry import WAYS, Point, title

Model = dict[str, Any]
"""A parameter whose name starts with a ghost's name belongs to that ghost alone."""

_CORNERS: Final = dict(zip(GHOST_NAMES, ((25, -1), (2, -1), (27, 34), (0, 34)), strict=True))
_REACH: Final = {"blinky": 0, "pinky": 4, "inky": 2}
TARGETS: Final = {ghost: Behaviour[ghost.upper()] for ghost in GHOST_NAMES}
ARCADE: Final[Model] = {
    "measure": "straight",
    "ties": tuple(WAYS.values()),
    "zones": ("upper", "lower"),
    **{f"{ghost} corner": corner for ghost, corner in _CORNERS.items()},
    **{f"{ghost} reach": reach for ghost, reach in _REACH.items()},
    "pinky up bug": True,
    "inky up bug": True,
    "inky line": "from Blinky's next tile",
    "clyde range": 64,
    "clyde measures from": "the junction",
    "clyde retreat": None,
}


class Mistake(NamedTuple):
    behaviour: Behaviour
    description: str
    """Finishes the sentence "The choices fit ..."."""
    changes: Model
    must_rule_out: bool = True
    """Whether the behaviour agrees only if some choice tells it from this mistake."""


def _mistakes() -> Iterator[Mistake]:
    yield Mistake(Behaviour.DISTANCE, "Manhattan distance", {"measure": "manhattan"})
    yield Mistake(Behaviour.DISTANCE, "the larger of the two distances", {"measure": "chebyshev"})
    for order in list(permutations(WAYS))[1:]:
        ties = tuple(WAYS[word] for word in order)
        yield Mistake(Behaviour.TIES, f"the order {', '.join(order)}", {"ties": ties})
    yield Mistake(Behaviour.TIES, "no fixed order", {"ties": None}, must_rule_out=False)
    yield Mistake(Behaviour.NO_TURN, "no zones", {"zones": ()})
    for zone in ARCADE["zones"]:
        yield Mistake(Behaviour.NO_TURN, f"only the {zone} zone", {"zones": (zone,)})
    yield Mistake(Behaviour.UP_BUG, "no up bug", {"pinky up bug": False, "inky up bug": False})
    for ghost in ("pinky", "inky"):
        yield Mistake(Behaviour.UP_BUG, f"no up bug in {title(ghost)}", {f"{ghost} up bug": False})

    for ghost, right in _REACH.items():
        for reach in sorted({0, 1, 2, 3, 4, 5, 6, 8} - {right}):
            aim = f"a {'pivot' if ghost == 'inky' else 'target'} {count(reach, 'tile')} ahead"
            yield Mistake(TARGETS[ghost], f"{aim} of Pac-Man", {f"{ghost} reach": reach})
    for line in ("from Blinky's present tile", "from Inky's own tile", "backwards", "not at all"):
        yield Mistake(Behaviour.INKY, f"doubling the line {line}", {"inky line": line})
    radii = {
        f"a radius of {n**0.5:.2g} tiles": n for n in (4, 8, 16, 25, 36, 49, 81, 100, 144, 256)
    }
    for description, limit in (radii | {"never turning away": 0, "never chasing": 9999}).items():
        yield Mistake(Behaviour.CLYDE, description, {"clyde range": limit})
    yield Mistake(Behaviour.CLYDE, "retreating at just eight tiles", {"clyde range": 65}, False)
    yield Mistake(
        Behaviour.CLYDE, "measuring from the tile before", {"clyde measures from": "before"}
    )
    for corner in list(_CORNERS.values())[:3]:
        yield Mistake(Behaviour.CLYDE, f"a retreat towards {corner}", {"clyde retreat": corner})

    for ghost, own in _CORNERS.items():
        for corner in (*_CORNERS.values(), (13, 14), (13, 0), (13, 35), (0, 17), (27, 17)):
            if corner != own:
                aim = f"a target near {corner} for {title(ghost)}"
                yield Mistake(Behaviour.SCATTER, aim, {f"{ghost} corner": corner})
    for name, corners in {
        "top corners in row 0": ((25, 0), (2, 0), (27, 34), (0, 34)),
        "the screen's corners": ((27, 0), (0, 0), (27, 35), (0, 35)),
        "the maze's corners": ((27, 3), (0, 3), (27, 33), (0, 33)),
        "the corridors' corners": ((26, 4), (1, 4), (26, 32), (1, 32)),
    }.items():
        changes = {f"{ghost} corner": tile for ghost, tile in zip(_CORNERS, corners, strict=True)}
        yield Mistake(Behaviour.SCATTER, name, changes)


MISTAKES: Final = list(_mistakes())


@cache
def parameters(ghost: str, chasing: bool) -> list[str]:
    """The parameters that a ghost's nearest ways depend on, in chase or in scatter."""
    own = [name for name in ARCADE if name.startswith(ghost) and ("corner" in name) != chasing]
    return ["measure", *own, *["clyde corner"] * (chasing and ghost == "clyde")]


def chase_targets(model: Model, choice: Choice, view: View) -> list[Tile]:
    """More than one, where a mistake may or may not carry over into another rule."""
    ghost, (col, row) = choice.ghost, view.pacman
    if ghost == "clyde":
        x, y = choice.tile if model["clyde measures from"] == "the junction" else choice.came_from
        sizes = {_size(col - x, row - y, measure) for measure in ("straight", model["measure"])}
        retreat = model["clyde retreat"] or model["clyde corner"]
        return [retreat if size < model["clyde range"] else (col, row) for size in sizes]
    reach, (dx, dy) = model[f"{ghost} reach"], view.heading
    lefts = {reach, _REACH[ghost]} if dy < 0 and model.get(f"{ghost} up bug") else {0}
    ahead = [(col + reach * dx - left, row + reach * dy) for left in lefts]
    line = model["inky line"]
    if ghost != "inky" or line == "not at all":
        return ahead
    x, y = view.blinky_next if "next" in line else choice.tile if "own" in line else view.blinky
    if line == "backwards":
        return [(2 * x - col, 2 * y - row) for col, row in ahead]
    return [(2 * col - x, 2 * row - y) for col, row in ahead]


def nearest_ways(model: Model, choice: Choice, target: Tile) -> tuple[Point, ...]:
    dx, dy = target[0] - choice.tile[0], target[1] - choice.tile[1]
    return _nearest(choice.ways, dx, dy, model["measure"])


def may_take(model: Model, way: Point, nearest: tuple[Point, ...]) -> bool:
    return way == min(nearest, key=model["ties"].index) if model["ties"] else way in nearest


def _size(dx: int, dy: int, measure: str) -> int:
    """A distance, squared."""
    if measure == "straight":
        return dx * dx + dy * dy
    length = abs(dx) + abs(dy) if measure == "manhattan" else max(abs(dx), abs(dy))
    return length * length


@lru_cache(maxsize=1 << 15)
def _nearest(ways: tuple[Point, ...], dx: int, dy: int, measure: str) -> tuple[Point, ...]:
    sizes = [_size(dx - x, dy - y, measure) for x, y in ways]
    return tuple(way for way, size in zip(ways, sizes, strict=True) if size == min(sizes))
