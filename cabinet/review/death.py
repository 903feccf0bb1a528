"""One death, with all that the review finds out about it, and the review of a whole replay."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Final

from cabinet.board import Board, Reason, Tile
from cabinet.render.monitor import FPS
from cabinet.replay import Replay
from cabinet.review.escape import Escape, find_last_escape
from cabinet.review.history import History
from cabinet.review.kinds import Approach, Kind, classify, find_approach
from cabinet.review.mistake import RISKY, Mistake, earliest_push, find_mistake
from cabinet.review.way_out import Theme
from cabinet.timeline import Catch, Level, Timeline
from cabinet.work import Work, finish

THEMES: Final = {
    Kind.BLUE_ENDED: Theme.FLASHING,
    Kind.REVIVED: Theme.REVIVED,
    Kind.REVERSAL: Theme.REVERSAL,
    Kind.CORNERED: Theme.PINCER,
    Kind.STANDING: Theme.KEEP_MOVING,
    Kind.HEAD_ON: Theme.ONCOMING,
    Kind.CUT_OFF: Theme.RACE,
    Kind.OVERTAKEN: Theme.OUTRUN,
    Kind.RAN_INTO: Theme.GAP,
}
"""What each kind of death teaches, where nothing more particular is known."""

_RUN_UP: Final = 8
"""Frames from a death's `moment` to its mistake, at most."""
_WITHOUT_A_MISTAKE: Final = 90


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
    mistake: Mistake | None
    theme: Theme
    safety: dict[int, float] = field(repr=False)
    """By frame, the share of simulated players who get away after the way that was taken there."""
    history: History = field(repr=False, compare=False)

    @property
    def last_escape(self) -> int | None:
        """The latest `board.frame` from which a search finds any steering that gets away."""
        return None if self.escape_found is None else self.escape_found.frame

    @property
    def escape(self) -> Replay | None:
        """The game up to `last_escape`, and then the way that gets away."""
        return None if self.escape_found is None else self.history.branch(*self.escape_found)

    @cached_property
    def escape_found(self) -> Escape | None:
        """No screen shows the last escape, so its search waits until it is asked for."""
        known = self.mistake and Escape(self.mistake.frame, self.mistake.way_out.inputs)
        return find_last_escape(self.history, known or None)

    @property
    def moment(self) -> int:
        """The frame to show, and to try again from: a little before the mistake, or the death."""
        if (mistake := self.mistake) is None:
            return max(self.frame - _WITHOUT_A_MISTAKE, self.history.first)
        run_up = max(_RUN_UP, mistake.arrival - mistake.frame)
        return earliest_push(self.history, mistake.arrival, mistake.way, run_up)

    def board(self, frame: int) -> Board:
        """A copy of the game's board, at a frame from `history.first` to the death."""
        if not self.history.first <= frame <= self.frame:
            raise ValueError(f"frame {frame} is not from {self.history.first} to {self.frame}")
        return self.history.board(frame)


@dataclass(frozen=True)
class Review:
    """Deaths and levels are in the order of play."""

    deaths: list[Death]
    levels: list[Level]
    scores: list[tuple[int, ...]]
    """For each game in the replay, each player's points."""


def review(replay: Replay) -> Review:
    """Every death and level of every game in a replay. It takes a fraction of a second a death."""
    if not isinstance(replay, Replay):
        raise TypeError(
            f"review() takes a Replay, such as game.replay, not {type(replay).__name__}"
        )
    timeline = Timeline(replay.copy())
    finish(timeline.explore())
    deaths = [finish(analyse(timeline, catch)) for catch in timeline.deaths]
    return Review(deaths, timeline.levels, _scores(timeline))


def analyse(timeline: Timeline, catch: Catch) -> Work[Death]:
    """It moves the timeline's present, and keeps its replay, which must not change from then on."""
    history = yield from History.load(timeline, catch)
    approach = yield from find_approach(history)
    kind, others = yield from classify(history, approach)
    mistake, safety = yield from find_mistake(history)
    return Death(
        game=catch.game,
        player=catch.player,
        level=catch.level,
        frame=catch.frame,
        tile=history.pacman(catch.frame).tile,
        caught_by=catch.ghost,
        approach=approach,
        kind=kind,
        cornered_with=others,
        mistake=mistake,
        theme=_theme(history, approach, kind, mistake) if mistake else _blameless(kind, safety),
        safety=safety,
        history=history,
    )


def _blameless(kind: Kind | None, safety: dict[int, float]) -> Theme:
    """With no mistake, a player who was safe until the last second has only slipped."""
    if kind in (Kind.STANDING, Kind.BLUE_ENDED, Kind.REVIVED):
        return THEMES[kind]
    lately = [share for frame, share in safety.items() if frame > max(safety) - FPS]
    return Theme.SLIP if max(lately) > RISKY else Theme.UNSEEN


def _theme(history: History, approach: Approach, kind: Kind | None, mistake: Mistake) -> Theme:
    """What the way out makes use of, or else what was wrong with the way that was taken."""
    if mistake.way not in mistake.exits:
        return Theme.WAIT
    if mistake.way_out.place is not None and mistake.way_out.theme is not None:
        return mistake.way_out.theme  # The picture marks that place, so the words must name it.
    if kind in (Kind.BLUE_ENDED, Kind.REVIVED, Kind.REVERSAL):
        return THEMES[kind]
    if mistake.taken is None:
        return Theme.KEEP_MOVING
    if mistake.way_out.theme is not None:
        return mistake.way_out.theme
    if kind is Kind.CORNERED:
        return Theme.PINCER
    if mistake.taken is mistake.heading.opposite:
        return Theme.FOLLOWED
    # A ghost that came through the same tile well before the catch was following Pac-Man.
    since = range(mistake.arrival, history.last)
    if any(history.catcher(frame).tile == mistake.tile for frame in since[: -FPS // 4]):
        headings = [history.pacman(frame).heading for frame in since[-FPS:]]
        has_turned_back = any(now is was.opposite for was, now in pairwise(headings))
        return Theme.FOLLOWED if has_turned_back else Theme.OUTRUN
    ghost, decision = history.catcher(history.last), approach.move.decision
    if decision is not None and approach.frame >= mistake.frame and ghost.character == ghost.name:
        if ghost.name == "pinky" and decision.reason is Reason.CHASE and kind is not Kind.OVERTAKEN:
            return Theme.PINKY
        if ghost.name == "clyde" and decision.reason is Reason.SHY:
            return Theme.CLYDE
    return THEMES[kind or Kind.HEAD_ON]


def _scores(timeline: Timeline) -> list[tuple[int, ...]]:
    """For each game, the points that its players began with and took from their levels."""
    scores: dict[int, list[int]] = {}
    for level in timeline.levels:
        if level.game not in scores:  # A staged game can begin with points.
            scores[level.game] = list(timeline.board_at(level.frame).points_by_player)
        scores[level.game][level.player - 1] += level.points
    return [tuple(points) for points in scores.values()]
