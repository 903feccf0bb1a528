"""The arcade's rules for a ghost's choice, and the usual mistakes, as one model with parameters."""

from functools import lru_cache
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
_NEVER_SHY, _ALWAYS_SHY = 0, 10_000
TARGETS: Final = dict(
    zip(
        GHOST_NAMES,
        (Behaviour.BLINKY, Behaviour.PINKY, Behaviour.INKY, Behaviour.CLYDE),
        strict=True,
    )
)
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
}


class Mistake(NamedTuple):
    behaviour: Behaviour
    description: str
    """Finishes the sentence "The choices fit ..."."""
    changes: Model
    needed: int
    """How many choices must rule it out for the behaviour to agree. A subtle one needs fewer."""


def _mistakes() -> list[Mistake]:
    found = []

    def add(behaviour: Behaviour, description: str, needed: int, name: str, value: object) -> None:
        found.append(Mistake(behaviour, description, {name: value}, needed))

    add(Behaviour.DISTANCE, "Manhattan distance", 3, "measure", "manhattan")
    add(Behaviour.DISTANCE, "the larger of the two distances", 3, "measure", "chebyshev")
    for order in list(permutations(WAYS))[1:]:
        ties = tuple(WAYS[word] for word in order)
        add(Behaviour.TIES, f"the order {', '.join(order)}", 1, "ties", ties)
    add(Behaviour.TIES, "no fixed order", 0, "ties", None)
    add(Behaviour.NO_TURN, "no zones", 3, "zones", ())
    add(Behaviour.NO_TURN, "a zone only above the house", 1, "zones", ("upper",))
    add(Behaviour.NO_TURN, "a zone only above Pac-Man's start", 1, "zones", ("lower",))
    for ghost in ("pinky", "inky"):
        add(Behaviour.UP_BUG, f"no up bug in {title(ghost)}", 1, f"{ghost} up bug", False)
    for ghost, right in _REACH.items():
        for reach in sorted({0, 1, 2, 3, 4, 5, 6, 8} - {right}):
            aim = "a pivot" if ghost == "inky" else "a target"
            where = f"{aim} {count(reach, 'tile')} ahead of Pac-Man"
            needed = abs(reach - right) > 1 or ghost != "blinky"
            add(TARGETS[ghost], where, needed, f"{ghost} reach", reach)
    for line in ("from Blinky's present tile", "from Inky's own tile", "backwards", "not at all"):
        add(Behaviour.INKY, f"doubling the line {line}", 1, "inky line", line)
    for tiles in (2, 8**0.5, 4, 5, 6, 7, 9, 10, 12, 16):
        radius = f"a radius of {tiles:.2g} tiles"
        add(Behaviour.CLYDE, radius, 1, "clyde range", round(tiles**2))
    add(Behaviour.CLYDE, "never turning away", 3, "clyde range", _NEVER_SHY)
    add(Behaviour.CLYDE, "never chasing", 3, "clyde range", _ALWAYS_SHY)
    add(Behaviour.CLYDE, "turning away at exactly eight tiles too", 0, "clyde range", 65)
    add(Behaviour.CLYDE, "measuring from the tile before", 1, "clyde measures from", "before")
    for name, corners in {
        "the screen's corners": ((27, 0), (0, 0), (27, 35), (0, 35)),
        "the maze's corners": ((27, 3), (0, 3), (27, 33), (0, 33)),
        "the corridors' corners": ((26, 4), (1, 4), (26, 32), (1, 32)),
    }.items():
        changes = {f"{ghost} corner": tile for ghost, tile in zip(_CORNERS, corners, strict=True)}
        found.append(Mistake(Behaviour.SCATTER, name, changes, int("corridors" in name)))
    for ghost, own in _CORNERS.items():
        for corner in (*_CORNERS.values(), (13, 14), (13, 0), (13, 35), (0, 17), (27, 17)):
            if corner != own:
                aim = f"a target near {corner} for {title(ghost)}"
                add(Behaviour.SCATTER, aim, 1, f"{ghost} corner", corner)
    return found


MISTAKES: Final = _mistakes()


def parameters(ghost: str, chasing: bool) -> list[str]:
    """The parameters that a ghost's choice depends on, in chase or in scatter."""
    own = [name for name in ARCADE if name.startswith(ghost) and ("corner" in name) != chasing]
    return ["measure", "ties", "zones", *own, *["clyde corner"] * (chasing and ghost == "clyde")]


def explains(
    model: Model, choice: Choice, views: set[View], chasing: bool, zones: set[Tile]
) -> bool:
    """Whether the model allows the way that was taken, in any of these views."""
    (col, row), (from_col, from_row) = choice.tile, choice.came_from
    if choice.came_from in zones and ("upper" if row < 20 else "lower") in model["zones"]:
        return choice.taken == (col - from_col, row - from_row)
    if not chasing:
        return takes(model, choice, model[f"{choice.ghost} corner"])
    for view in views:
        for target in _targets(model, choice, view):
            if takes(model, choice, target):
                return True
    return False


def takes(model: Model, choice: Choice, target: Tile) -> bool:
    """Whether a ghost with this target would go the way that was taken."""
    dx, dy = target[0] - choice.tile[0], target[1] - choice.tile[1]
    nearest = _nearest(choice.ways, dx, dy, model["measure"])
    if len(nearest) > 1 and model["ties"]:
        return choice.taken == min(nearest, key=model["ties"].index)
    return choice.taken in nearest


def _targets(model: Model, choice: Choice, view: View) -> list[Tile]:
    ghost, (col, row) = choice.ghost, view.pacman
    if ghost == "clyde":
        x, y = choice.tile if model["clyde measures from"] == "the junction" else choice.came_from
        # A clone with another measure of distance may or may not use it for Clyde's radius.
        sizes = {_size(col - x, row - y, measure) for measure in ("straight", model["measure"])}
        return [model["clyde corner"] if n < model["clyde range"] else (col, row) for n in sizes]
    reach, (dx, dy) = model[f"{ghost} reach"], view.heading
    if view.heading == WAYS["up"] and model.get(f"{ghost} up bug"):
        dx = -1
    col, row = col + reach * dx, row + reach * dy
    line = model["inky line"]
    if ghost != "inky" or line == "not at all":
        return [(col, row)]
    if line == "backwards":
        return [(2 * view.blinky[0] - col, 2 * view.blinky[1] - row)]
    x, y = view.blinky_next if "next" in line else view.blinky if "present" in line else choice.tile
    return [(2 * col - x, 2 * row - y)]


def _size(dx: int, dy: int, measure: str) -> int:
    """A distance, squared."""
    if measure == "straight":
        return dx * dx + dy * dy
    length = abs(dx) + abs(dy) if measure == "manhattan" else max(abs(dx), abs(dy))
    return length * length


@lru_cache(maxsize=1 << 15)
def _nearest(ways: tuple[Point, ...], dx: int, dy: int, measure: str) -> list[Point]:
    sizes = [_size(dx - x, dy - y, measure) for x, y in ways]
    return [way for way, size in zip(ways, sizes, strict=True) if size == min(sizes)]
