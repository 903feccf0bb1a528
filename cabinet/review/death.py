"""One death, with all that the review finds out about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final

from cabinet.board import Board, Direction, GhostView, PacManView, Tile
from cabinet.replay import Replay
from cabinet.review.approach import Approach, find_approach
from cabinet.review.escape import last_escape
from cabinet.review.history import History, Point
from cabinet.review.kinds import Kind, classify
from cabinet.review.survey import Catch
from cabinet.review.way_out import Turn, WayOut, find_way_out
from cabinet.work import Work

_STANDING_FRAMES: Final = 12
"""A Pac-Man that faces a wall in the same tile this much later has stopped there."""
_WITHOUT_A_MISTAKE: Final = 45
"""How many frames before the death its picture is, if no mistake was found."""
_SLICE: Final = 64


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
    inputs: bytes = field(repr=False)
    """Its switches, for each frame from `frame` on."""
    history: History = field(repr=False, compare=False)

    @property
    def replay(self) -> Replay:
        """The game up to `frame`, and then the way out."""
        return self.history.branch(self.frame, self.inputs)


@dataclass(frozen=True)
class Death:
    """Its replays are made when they are asked for, since each is as long as the game so far."""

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
    escape_inputs: bytes = field(repr=False)
    """The switches of that way, for each frame from then on."""
    mistake: Mistake | None
    moment: int
    """The frame to show: the mistake's, or else one shortly before the death."""
    way_out_route: tuple[Point, ...] = field(repr=False)
    """Pac-Man's pixel in each frame of `way_out`, from `moment` on."""
    history: History = field(repr=False, compare=False)

    @property
    def escape(self) -> Replay | None:
        """The game up to `last_escape`, and then the way that gets away."""
        frame = self.last_escape
        return None if frame is None else self.history.branch(frame, self.escape_inputs)

    @property
    def way_out(self) -> Replay | None:
        """The replay to show: the mistake's, or else the last escape's."""
        return self.escape if self.mistake is None else self.mistake.replay

    @property
    def route(self) -> tuple[Point, ...]:
        """Pac-Man's pixel in each frame from `moment` to the death."""
        return self._pixels(self.history.pacman)

    @property
    def ghost_route(self) -> tuple[Point, ...]:
        """The same for the ghost that caught Pac-Man."""
        return self._pixels(self.history.catcher)

    def board(self, frame: int) -> Board:
        """A copy of the game's board, at a frame from `history.first` to the death."""
        if not self.history.first <= frame <= self.frame:
            raise ValueError(f"frame {frame} is not from {self.history.first} to {self.frame}")
        return self.history.board(frame)

    def _pixels(self, actor: Callable[[int], PacManView | GhostView]) -> tuple[Point, ...]:
        return tuple([(view.x, view.y) for view in map(actor, range(self.moment, self.frame + 1))])


def analyse(replay: Replay, catch: Catch) -> Work[Death]:
    """The death keeps the replay, which must not change from then on."""
    history = yield from History.load(replay, catch)
    approach = yield from find_approach(history)
    kind, others = yield from classify(history, approach)
    moment = max(catch.frame - _WITHOUT_A_MISTAKE, history.first)
    route: tuple[Point, ...] = ()
    mistake = None
    if (escape := (yield from last_escape(history))) is not None:
        if (way_out := (yield from find_way_out(history, escape))) is not None:
            moment = way_out.frame
            route = yield from _route(history, moment, way_out.inputs)
            mistake = _mistake(history, way_out, route)
        else:
            moment = min(moment, escape.frame)
            played = bytes(map(history.switches, range(moment, escape.frame)))
            route = yield from _route(history, moment, played + escape.inputs)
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
        escape_inputs=b"" if escape is None else escape.inputs,
        mistake=mistake,
        moment=moment,
        way_out_route=route,
        history=history,
    )


def kind_of(replay: Replay, catch: Catch) -> Work[Kind | None]:
    """The part of `analyse` that needs no search for an escape."""
    history = yield from History.load(replay, catch)
    kind, _ = yield from classify(history, (yield from find_approach(history)))
    return kind


def _route(history: History, frame: int, inputs: bytes) -> Work[tuple[Point, ...]]:
    board, views = history.board(frame), [history.pacman(frame)]
    for switches in inputs:
        if board.steerable:
            board.step(switches)
            views.append(board.pacman)
        if len(views) % _SLICE == 0:
            yield
    return tuple([(view.x, view.y) for view in views])


def _mistake(history: History, way_out: WayOut, route: Sequence[Point]) -> Mistake:
    played = [history.pacman(frame) for frame in range(way_out.frame, history.last + 1)]
    shared = 1
    for view, point in zip(played[1:-1], route[1:], strict=False):
        if (view.x, view.y) != point:
            break
        shared += 1
    fork, after = played[shared - 1], played[shared:]
    leaving = next((view for view in after if view.tile != fork.tile), after[-1])
    soon, exits = after[:_STANDING_FRAMES][-1], history.graph.exits_at[fork.address]
    is_standing = soon.tile == fork.tile and soon.heading not in exits
    return Mistake(
        frame=way_out.frame,
        tile=fork.tile,
        heading=fork.heading,
        taken=None if is_standing else leaving.heading,
        turns=(Turn(fork.tile, way_out.turns[0].direction), *way_out.turns[1:]),
        inputs=way_out.inputs,
        history=history,
    )
