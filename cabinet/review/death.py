"""One death, with all that the review finds out about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

from cabinet.board import Board, Direction, Tile
from cabinet.replay import MAX_FRAMES, Replay
from cabinet.review.approach import Approach, find_approach
from cabinet.review.escape import last_escape
from cabinet.review.history import History, Point
from cabinet.review.kinds import Kind, classify
from cabinet.review.survey import Catch
from cabinet.review.way_out import Turn, WayOut, find_way_out
from cabinet.review.work import Work

_STANDING_FRAMES: Final = 6
"""No dot or energizer holds Pac-Man still for so long."""
_WITHOUT_A_MISTAKE: Final = 45
"""How many frames before the death its picture is, if no mistake was found."""


@dataclass(frozen=True)
class Mistake:
    """The last choice at which a person could still have got away."""

    frame: int
    """The `board.frame` at which the first push of the way out is due."""
    tile: Tile
    """Where the way out leaves the route that was taken."""
    heading: Direction
    """Pac-Man's, just before that."""
    taken: Direction | None
    """The way that the player went from there, or None if Pac-Man stood still."""
    turns: tuple[Turn, ...]
    """The pushes of the way out. Each is held until the next."""
    replay: Replay = field(repr=False, hash=False)
    """The game up to `frame`, and then the way out."""


@dataclass(frozen=True)
class Death:
    game: int
    """Which of the replay's games, from 1."""
    player: int
    level: int
    frame: int
    """`board.frame` when `dying` first holds."""
    tile: Tile
    caught_by: str
    approach: Approach
    kind: Kind | None
    cornered_with: tuple[str, ...]
    """The other ghosts of a trap."""
    last_escape: int | None
    """The latest `board.frame` from which the search found a way to get away, if it found one."""
    escape: Replay | None = field(repr=False, hash=False)
    """The game up to `last_escape`, and then that way."""
    mistake: Mistake | None
    history: History = field(repr=False, compare=False)

    @property
    def moment(self) -> int:
        """The frame to show: the mistake's, or else one shortly before the death."""
        if self.mistake is not None:
            return self.mistake.frame
        frame = min(self.frame - _WITHOUT_A_MISTAKE, self.last_escape or self.frame)
        return max(frame, self.history.first)

    @property
    def way_out(self) -> Replay | None:
        """The replay to show: the mistake's, or else the last escape's."""
        return self.escape if self.mistake is None else self.mistake.replay

    @property
    def way_out_route(self) -> tuple[Point, ...]:
        """Pac-Man's pixel in each frame of `way_out`, from `moment` on."""
        if self.way_out is None:
            return ()
        board, views = self.history.board(self.moment), [self.history.pacman(self.moment)]
        for switches in self.way_out.frames(self.moment):
            if board.steerable:
                board.step(switches)
                views.append(board.pacman)
        return tuple([(view.x, view.y) for view in views])

    @property
    def route(self) -> tuple[Point, ...]:
        """The same for the game as it was played, up to the death."""
        views = map(self.history.pacman, range(self.moment, self.frame + 1))
        return tuple([(view.x, view.y) for view in views])

    @property
    def ghost_route(self) -> tuple[Point, ...]:
        """The same for the ghost that caught Pac-Man."""
        views = map(self.history.catcher, range(self.moment, self.frame + 1))
        return tuple([(view.x, view.y) for view in views])

    def board(self, frame: int) -> Board:
        """A copy of the game's board, at a frame from `history.first` to the death."""
        if not self.history.first <= frame <= self.frame:
            raise ValueError(f"frame {frame} is not from {self.history.first} to {self.frame}")
        return self.history.board(frame)


def analyse(replay: Replay, catch: Catch) -> Work[Death]:
    history = yield from History.load(replay, catch)
    approach = yield from find_approach(history)
    kind, others = yield from classify(history, approach)
    escape = yield from last_escape(history)
    way_out = None if escape is None else (yield from find_way_out(history, escape.frame))
    return Death(
        game=catch.game,
        player=catch.start.player,
        level=catch.start.level,
        frame=catch.frame,
        tile=history.pacman(catch.frame).tile,
        caught_by=catch.ghost,
        approach=approach,
        kind=kind,
        cornered_with=others,
        last_escape=None if escape is None else escape.frame,
        escape=None if escape is None else _branch(replay, history, escape.frame, escape.inputs),
        mistake=None if way_out is None else _mistake(replay, history, way_out),
        history=history,
    )


def kind_of(replay: Replay, catch: Catch) -> Work[Kind | None]:
    """The part of `analyse` that needs no search for an escape."""
    history = yield from History.load(replay, catch)
    kind, _ = yield from classify(history, (yield from find_approach(history)))
    return kind


def _branch(replay: Replay, history: History, frame: int, inputs: Iterable[int]) -> Replay:
    """The game up to a frame, then other inputs up to the deadline. A cleared level needs none."""
    branch, end = replay.copy(), min(history.deadline, MAX_FRAMES)
    branch.truncate(frame)
    for switches, _ in zip(inputs, range(frame, end), strict=False):
        branch.append(switches)
    branch.append(0, end - len(branch))
    return branch


def _mistake(replay: Replay, history: History, way_out: WayOut) -> Mistake:
    played = [history.pacman(frame) for frame in range(way_out.frame, history.last + 1)]
    shared = 1
    for view, point in zip(played[1:-1], way_out.path[1:], strict=False):
        if (view.x, view.y) != point:
            break
        shared += 1
    fork, after = played[shared - 1], played[shared:]
    leaving = next((view for view in after if view.tile != fork.tile), after[-1])
    is_standing = all((view.x, view.y) == (fork.x, fork.y) for view in after[:_STANDING_FRAMES])
    return Mistake(
        frame=way_out.frame,
        tile=fork.tile,
        heading=fork.heading,
        taken=None if is_standing else leaving.heading,
        turns=(Turn(fork.tile, way_out.turns[0].direction), *way_out.turns[1:]),
        replay=_branch(replay, history, way_out.frame, way_out.inputs),
    )
