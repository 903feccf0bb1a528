"""The rules that may have made an actor's path differ, from what the board was doing there."""

from itertools import pairwise
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, Place
from cabinet.explain import terrain
from cabinet.testing.scorecard.behaviours import TARGETS, Behaviour
from cabinet.testing.scorecard.decisions import (
    choice_without_up_bug,
    nearest_by_manhattan,
    targeting,
    tied_with_choice,
)
from cabinet.testing.scorecard.paths import (
    AFTER,
    BEFORE,
    Fork,
    Path,
    Paths,
    opposite,
    stands,
    tiles,
)

_SOON: Final = 20
"""The frames within which a change of speed, or a reversal, shows."""
_TUNNEL_MOUTH: Final = 8, 216
_DOOR_FRAMES: Final = 8
"""For so long after leaving the house, a ghost has made no turn of its own."""
_TURNING: Final = (Behaviour.DISTANCE, Behaviour.TIES, Behaviour.NO_TURN, Behaviour.REVERSALS)


class Cause(NamedTuple):
    behaviour: Behaviour
    """The likeliest."""
    remark: str = ""
    """What was seen, beyond the two places."""
    others: tuple[Behaviour, ...] = ()
    """Those that would explain it too."""

    @property
    def suspects(self) -> tuple[Behaviour, ...]:
        return self.behaviour, *self.others


def likely_cause(paths: Paths) -> Cause:
    return _stoppage(paths) or (_pacman(paths) if paths.actor == "pacman" else _ghost(paths))


def _stopped(board: Board) -> bool:
    return board.dying or board.eating_ghost


def _stoppage(paths: Paths) -> Cause | None:
    """One game runs while the other stands."""
    frame, onset, board = paths.frame, paths.onset, paths.boards[paths.frame]
    first_seen = all(n >= onset or n < board.life_began for n in paths.theirs)
    if onset - board.life_began < 4 or (first_seen and frame - board.life_began < BEFORE):
        waits = stands(paths.theirs, frame, _SOON) and not stands(paths.ours, frame, _SOON)
        if waits or paths.gap(onset) > 2 * (onset - board.life_began + 1) + 1:
            is_first = board.life_began <= paths.comparison.play
            return Cause(Behaviour.START if is_first else Behaviour.PAUSES)
    stopped = [n for n in range(onset - _SOON, frame + 1) if n in paths.boards]
    stopped = [n for n in stopped if _stopped(paths.boards[n])]
    if stopped:
        if stands(paths.theirs, stopped[0] - 4, 4) and _stopped_since(paths, stopped[0] - 4):
            return Cause(Behaviour.PAUSES)
        if stopped[-1] >= onset - 1:
            return Cause(Behaviour.COLLISIONS, "Play stops on the board, and goes on in the clone.")
    if _clone_stands(paths) and not paths.fork():
        return Cause(Behaviour.COLLISIONS, "Play stops in the clone, and goes on on the board.")
    return None


def _stopped_since(paths: Paths, frame: int) -> bool:
    return frame in paths.boards and _stopped(paths.boards[frame])


def _clone_stands(paths: Paths) -> bool:
    """A ghost never stands while play goes on, though Pac-Man may."""
    start = paths.frame
    for ghost in paths.boards[start].ghosts:
        seen = paths.comparison.places(ghost.name, start, start + _SOON)
        points = [(cells["x"], cells["y"]) for _, cells in seen if len(cells) == 2]
        if len(points) > 1 and len(set(points)) == 1:
            return True
    return False


def _fright(paths: Paths) -> Cause | None:
    """A speed that is wrong from the start of fright is its speed, and later its end."""
    recent = paths.between(paths.onset - _SOON, paths.onset + 1)
    if not any(board.energized for board in recent):
        return None
    just_begun = recent[-1].energized and any(
        later.fright.half_steps_left > earlier.fright.half_steps_left
        for earlier, later in pairwise(recent)
    )
    if just_begun:
        return Cause(Behaviour.FRIGHT_SPEED)
    return Cause(Behaviour.FRIGHT_TIME, others=(Behaviour.FRIGHT_SPEED,))


def _pacman(paths: Paths) -> Cause:
    onset, fork = paths.onset, paths.fork()
    near = [paths.ours[n] for n in range(onset - 2, onset + 2) if n in paths.ours]
    corners = any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(near))
    clone_corners = any(x // 1 % 8 != 3 and y // 1 % 8 != 4 for x, y in paths.theirs.values())
    if corners and not clone_corners:
        return Cause(Behaviour.CORNERING, "In the clone Pac-Man never leaves the lane's middle.")
    if fork:
        return Cause(Behaviour.STEERING, _turns(fork), (Behaviour.CORNERING,))
    before, board = paths.between(onset - 4, onset + 1)[0], paths.boards[onset]
    pace = (Behaviour.FRIGHT_SPEED if board.energized else Behaviour.PACMAN_SPEED,)
    pause = (Behaviour.DOT_PAUSE,) if before.dots_eaten != board.dots_eaten else ()
    if _is_dot_pause(paths):
        return Cause(Behaviour.DOT_PAUSE, others=pace)
    if corners:
        return Cause(Behaviour.CORNERING, others=(Behaviour.STEERING, *pace, *pause))
    if any(not _TUNNEL_MOUTH[0] <= x < _TUNNEL_MOUTH[1] for x, _ in near):
        return Cause(Behaviour.TUNNEL, others=pace)
    if stands(paths.ours, onset, 8) != stands(paths.theirs, onset, 8):
        return Cause(Behaviour.STEERING, "Pac-Man stands in one game, and moves in the other.")
    cause = _fright(paths) or Cause(Behaviour.PACMAN_SPEED)
    return cause._replace(others=cause.others + pause)


def _is_dot_pause(paths: Paths) -> bool:
    """The gap opens by a pause of another length, at the first dot for a while or an energizer."""
    onset = paths.onset
    began = max(onset - BEFORE, paths.boards[paths.frame].life_began)
    before, after = paths.between(onset - 4, onset + 1)[0], paths.boards[onset]
    is_first = all(b.dots_eaten == before.dots_eaten for b in paths.between(began, onset - 4))
    if before.energizers == after.energizers and not (is_first and before.dots != after.dots):
        return False
    ours, theirs = (
        _frames_stood(path, onset - 4, onset + 4) for path in (paths.ours, paths.theirs)
    )
    return ours != theirs


def _frames_stood(path: Path, start: int, stop: int) -> int:
    return sum(n in path and path[n] == path.get(n - 1) for n in range(start, stop))


def _ghost(paths: Paths) -> Cause:
    name, onset = paths.actor, paths.onset
    recent = [board.ghost(name) for board in paths.between(onset - 2, onset + 1)]
    if any(ghost.place is not Place.OUT for ghost in recent):
        return Cause(Behaviour.EYES if recent[0].eyes else Behaviour.HOUSE)
    if fork := paths.fork():
        return _turn(paths, fork)
    board, ghost = paths.boards[onset], recent[-1]
    if ghost.eyes:
        return Cause(Behaviour.EYES)
    slow = terrain(board).slow
    if any(b.ghost(name).tile in slow for b in paths.between(onset - _SOON, onset + 8)):
        pace = Behaviour.FRIGHT_SPEED if ghost.blue else Behaviour.GHOST_SPEED
        return Cause(Behaviour.TUNNEL, others=() if ghost.tile in slow else (pace,))
    if not _is_on_our_path(paths):
        return _unseen_turn(paths)
    if cause := _fright(paths):
        return cause
    # A speed that was right for the first seconds of this life has changed since.
    changed = onset - board.life_began > BEFORE
    if name == "blinky" and (board.elroy.stage or changed):
        return Cause(Behaviour.ELROY, others=() if board.elroy.stage else (Behaviour.GHOST_SPEED,))
    return Cause(Behaviour.GHOST_SPEED)


def _is_on_our_path(paths: Paths) -> bool:
    """Rows that are far apart show no fork, but do show that there was one."""
    x, y = paths.theirs[paths.frame]
    return (x // 8, y // 8) in {tile for _, tile in tiles(paths.ours, paths.frame - BEFORE)}


def _turn(paths: Paths, fork: Fork) -> Cause:
    name, frame, remark = paths.actor, paths.frame, _turns(fork)
    board = paths.boards[frame]
    at_door = paths.between(paths.onset - _DOOR_FRAMES, paths.onset)
    if any(earlier.ghost(name).place is not Place.OUT for earlier in at_door):
        due = (Behaviour.REVERSALS,) if fork.ours is Direction.RIGHT else ()
        return Cause(Behaviour.HOUSE, remark, due)
    if opposite(fork.came) in (fork.ours, fork.theirs):
        return _reversal(paths, fork)._replace(remark=remark)
    ghost = board.ghost(name)
    if fork.theirs is Direction.UP and fork.tile in terrain(board).no_turn and not ghost.blue:
        return Cause(Behaviour.NO_TURN, remark)
    for earlier in reversed(paths.between(frame - BEFORE, frame + 1)):
        decision = earlier.ghost(name).decision
        if decision is not None and decision.tile == fork.tile:
            cause = other_choice(earlier, name, fork.theirs)
            return cause._replace(remark=f"{remark} {cause.remark}".strip())
    return _unseen_turn(paths)._replace(remark=remark)


def _unseen_turn(paths: Paths) -> Cause:
    """With no one decision to look at, any rule of turning may be at fault."""
    recent = paths.between(paths.frame - BEFORE, paths.frame + 1)
    aimed = [targeting(board.ghost(paths.actor)) for board in reversed(recent)]
    bug = () if {Behaviour.PINKY, Behaviour.INKY}.isdisjoint(aimed) else (Behaviour.UP_BUG,)
    likeliest, *others = dict.fromkeys((*aimed, *bug, *_TURNING))
    return Cause(likeliest, others=tuple(others))


def other_choice(board: Board, name: str, way: Direction) -> Cause:
    """Why a ghost in the clone might choose this way, against its last decision on the board.

    Some wrong target explains any turn, so a rule that predicts this very turn comes before it.
    The up bug comes after it, since the board can be played without the bug to find out.
    """
    ghost = board.ghost(name)
    decision, suspects = ghost.decision, [targeting(ghost)]
    remark = "" if ghost.target is None else f"The board's target is {ghost.target}."
    if decision is None:
        return Cause(suspects[0], remark)
    if suspects[0] is Behaviour.ELROY:
        suspects.append(TARGETS[name])
    if way is choice_without_up_bug(board, ghost):
        suspects.append(Behaviour.UP_BUG)
    if way in (nearest := nearest_by_manhattan(decision)):
        suspects.insert(0 if way is nearest[0] else len(suspects), Behaviour.DISTANCE)
    if way in tied_with_choice(decision):
        suspects.insert(0, Behaviour.TIES)
        remark += " Both ways are equally near it."
    if decision.choice is Direction.UP and decision.tile in terrain(board).no_turn:
        suspects.append(Behaviour.NO_TURN)
    return Cause(suspects[0], remark, tuple(suspects[1:]))


def _reversal(paths: Paths, fork: Fork) -> Cause:
    """A reversal that the other game makes too, but at another time, is the waves' fault."""
    frame = paths.frame
    if any(board.energized for board in paths.between(frame - 2 * _SOON, frame + _SOON)):
        return Cause(Behaviour.REVERSALS)
    waves = Cause(Behaviour.WAVES, others=(Behaviour.REVERSALS,))
    reversals = Cause(Behaviour.REVERSALS, others=(Behaviour.WAVES,))
    if fork.theirs is opposite(fork.came):
        left = paths.boards[frame].wave.frames_left
        return waves if left is not None and left < 2 * AFTER else reversals
    later = tiles(paths.theirs, frame)
    for (_, first), (n, second), (_, third) in zip(later, later[1:], later[2:], strict=False):
        if paths.boards[n].energized or abs(first[1] - second[1]) > 1:
            break
        if first == third:
            return waves
    return reversals


def _turns(fork: Fork) -> str:
    theirs, ours = (
        "turns back" if way is opposite(fork.came) else f"goes {way.name.lower()}"
        for way in (fork.theirs, fork.ours)
    )
    return f"At tile {fork.tile} the clone {theirs}, and the board {ours}."
