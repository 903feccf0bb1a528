"""Which behaviours a stretch of play puts to the test. Only those can be said to agree."""

from collections.abc import Iterator
from typing import Final

from cabinet.board import FIRST_WALL, Board, Direction, GhostView, Place, Settings, address_of
from cabinet.explain import Terrain, terrain
from cabinet.testing.scorecard.behaviours import COUNTERS, Behaviour
from cabinet.testing.scorecard.comparison import Comparison
from cabinet.testing.scorecard.decisions import (
    choice_without_up_bug,
    distance,
    nearest_by_manhattan,
    targeting,
    tied_with_choice,
)
from cabinet.testing.scorecard.paths import opposite
from cabinet.testing.scorecard.reference import boards, in_play

_TIME_TO_SHOW: Final = 24
"""The frames after an event, beyond the tolerance, by which a fault in it would have shown."""

Events = Iterator[tuple[str, Behaviour]]
"""Each with the subject that shows it."""


def tested(
    comparison: Comparison, settings: Settings, start: int, agrees_until: dict[str, int]
) -> set[Behaviour]:
    """The behaviours that came up from `start` on, while the subject that shows them agreed."""
    margin = _TIME_TO_SHOW + 2 * comparison.reach
    last = max(agrees_until.values()) - margin
    found: set[Behaviour] = set()
    before: Board | None = None
    zones: Terrain | None = None
    for frame, board in enumerate(boards(comparison.replay, settings)):
        if frame > last:
            break
        if frame < start or not in_play(board):
            continue
        zones = zones or terrain(board)
        for subject, behaviour in _events(before, board, zones):
            if frame + margin <= agrees_until.get(subject, -1):
                found.add(behaviour)
        before = board.copy()
    return found


def _events(before: Board | None, board: Board, zones: Terrain) -> Events:
    if before is None:
        for actor in ("pacman", *(ghost.name for ghost in board.ghosts)):
            if board.life_began == board.frame - 1:
                yield actor, Behaviour.START
            yield f"{actor}_dir", Behaviour.DIRECTIONS
        if board.ghosts:
            yield board.ghosts[-1].name, Behaviour.GHOSTS
        yield "lives", Behaviour.LIVES
        return
    changed = {
        "dots": board.dots_eaten != before.dots_eaten,
        "score": board.score != before.score,
        "fruit": before.fruit is not None and board.fruit is None,
        "level": board.level != before.level,
    }
    yield from ((column, COUNTERS[column]) for column in changed if changed[column])
    if board.life_began != before.life_began or (before.eating_ghost and not board.eating_ghost):
        yield "pacman", Behaviour.PAUSES
    elif board.eating_ghost or board.dying:
        yield "pacman", Behaviour.COLLISIONS
    else:
        yield from (("pacman", behaviour) for behaviour in _pacman_events(before, board))
        for was, ghost in zip(before.ghosts, board.ghosts, strict=True):
            for behaviour in _ghost_events(before, board, was, ghost, zones):
                yield ghost.name, behaviour
            if was.blue and not ghost.blue and not board.energized:
                yield f"{ghost.name}_look", Behaviour.FRIGHT_TIME


def _pacman_events(before: Board, board: Board) -> Iterator[Behaviour]:
    was, pacman = before.pacman, board.pacman
    if was.tile != pacman.tile:
        yield Behaviour.FRIGHT_SPEED if board.energized else Behaviour.PACMAN_SPEED
    if board.dots_eaten != before.dots_eaten:
        yield Behaviour.DOT_PAUSE
    if pacman.heading is not was.heading:
        yield Behaviour.STEERING
    if pacman.x & 7 != 3 and pacman.y & 7 != 4:
        yield Behaviour.CORNERING


def _ghost_events(
    before: Board, board: Board, was: GhostView, ghost: GhostView, zones: Terrain
) -> Iterator[Behaviour]:
    if ghost.place is not Place.OUT:
        if was.eyes and not ghost.eyes:
            yield Behaviour.EYES
        return
    if was.place is not Place.OUT:
        yield Behaviour.HOUSE
    if board.wave.number != before.wave.number and not ghost.eyes:
        yield Behaviour.WAVES
    if was.blue and not ghost.blue:
        yield Behaviour.FRIGHT_TIME
    if ghost.heading is opposite(was.heading) and was.place is Place.OUT and not ghost.eyes:
        yield Behaviour.REVERSALS
    if ghost.tile != was.tile and not ghost.eyes:
        if ghost.tile in zones.slow:
            yield Behaviour.TUNNEL
        elif ghost.blue:
            yield Behaviour.FRIGHT_SPEED
        else:
            elroy = ghost.name == "blinky" and board.elroy.stage
            yield Behaviour.ELROY if elroy else Behaviour.GHOST_SPEED
            if ghost.tile in zones.no_turn and _is_kept_from_turning_up(board, ghost):
                yield Behaviour.NO_TURN
    if ghost.ahead != was.ahead and (decision := ghost.decision) and decision.tile == ghost.ahead:
        if len(decision.candidates) > 1:
            yield targeting(ghost)
            if not ghost.eyes and nearest_by_manhattan(decision)[:1] not in ([], [decision.choice]):
                yield Behaviour.DISTANCE
        if tied_with_choice(decision):
            yield Behaviour.TIES
        if choice_without_up_bug(board, ghost):
            yield Behaviour.UP_BUG


def _is_kept_from_turning_up(board: Board, ghost: GhostView) -> bool:
    (col, row), target = ghost.tile, ghost.target
    if target is None or board.video_ram[address_of(col, row - 1)] >= FIRST_WALL:
        return False
    return distance(ghost.tile, Direction.UP, target) < distance(ghost.tile, ghost.heading, target)
