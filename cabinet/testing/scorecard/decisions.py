"""Which rules a ghost's decision puts to the test."""

from cabinet.board import Board, DecisionView, Direction, GhostView, Reason, Tile
from cabinet.explain import aims
from cabinet.testing.scorecard.behaviours import TARGETS, Behaviour
from cabinet.testing.scorecard.paths import STEPS


def targeting(ghost: GhostView) -> Behaviour:
    """The behaviour that gave a ghost's last decision its target."""
    by_reason = {
        Reason.SCATTER: Behaviour.SCATTER,
        Reason.ELROY: Behaviour.ELROY,
        Reason.FRIGHTENED: Behaviour.FRIGHT_TURNS,
        Reason.HOME: Behaviour.EYES,
    }
    return by_reason.get(ghost.reason or Reason.SCATTER, TARGETS[ghost.name])


def tied_with_choice(decision: DecisionView) -> list[Direction]:
    """The ways that lost only by the order of ties."""
    distances = decision.candidates
    best = distances.get(decision.choice)
    ways = [way for way, distance in distances.items() if distance == best]
    return [way for way in ways if way is not decision.choice and best is not None]


def nearest_by_manhattan(decision: DecisionView) -> list[Direction]:
    """The ways that are nearest the target by columns plus rows, in the order that wins a tie."""
    if decision.target is None:
        return []
    across, down = (decision.tile[axis] - decision.target[axis] for axis in (0, 1))
    far = {w: abs(across + STEPS[w][0]) + abs(down + STEPS[w][1]) for w in decision.candidates}
    return [way for way in far if far[way] == min(far.values())]


def choice_without_up_bug(board: Board, ghost: GhostView) -> Direction | None:
    """The way that a ghost's last decision would have gone, if that is another."""
    aiming = aims(board).get(ghost.name)
    if aiming is None or aiming.intended is None or not aiming.decision.candidates:
        return None
    decision, aim = aiming.decision, aiming.intended
    origin = decision.blinky_tile or aim
    target = (2 * aim[0] - origin[0], 2 * aim[1] - origin[1])
    way = min(decision.candidates, key=lambda way: distance(decision.tile, way, target))
    return None if way is decision.choice else way


def distance(tile: Tile, way: Direction, target: Tile) -> int:
    """Squared, from the next tile that way."""
    across, down = STEPS[way]
    return (tile[0] + across - target[0]) ** 2 + (tile[1] + down - target[1]) ** 2
