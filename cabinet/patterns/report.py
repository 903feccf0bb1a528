"""Checking a pattern: what it does on a level, and which late turns spoil it."""

from dataclasses import dataclass, field

from cabinet.board import Phase, Tile
from cabinet.game import Game
from cabinet.patterns.drive import CLEARED, Prizes, missing_dots, prizes
from cabinet.patterns.late import MOST_LATE, Cases
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.playing import play
from cabinet.patterns.route import is_quick
from cabinet.replay import Replay


@dataclass(frozen=True)
class Report:
    """How play ended: with the level cleared, Pac-Man caught, or no letters left."""

    level: int
    cleared: bool
    """Whether every dot on the screen was eaten. On level 256 play then goes on."""
    score: int
    frames: int
    fruits: int
    ghosts: int
    offered: Prizes
    letters: int
    """How many steps were used. The last of them was being held when play ended."""
    turns: int
    """Among those steps."""
    timed: tuple[int, ...]
    """The numbers of the turns that cannot be pressed early."""
    quick: tuple[int, ...]
    """The numbers of the turns that can, but leave a player little time."""
    critical: dict[int, tuple[int, ...]]
    """By a turn's number, the delays that spoil it. It is empty unless the level was cleared."""
    caught_by: str | None
    tile: Tile
    dots_left: int
    legs: int = field(repr=False, compare=False)
    """How many of the route's were begun."""
    replay: Replay = field(repr=False, compare=False)

    @property
    def spoilers(self) -> int:
        return sum(map(len, self.critical.values()))


def check(pattern: Pattern, level: int | None = None) -> Report:
    """Play a pattern from the start of a level: by default the first of its own."""
    game, route = Game.start(pattern.settings_on(level)), pattern.route(level)
    start = game.board.copy()
    cases = Cases(start, False)
    for leg in route.legs:
        cases = cases.after([leg])
        if cases.ending:
            break
    cleared = cases.ending == CLEARED
    play(pattern, game)
    while game.board.dying and game.board.phase is Phase.PLAY:
        game.step()
    board, turns = cases.board, route.turns[: cases.turns]
    pairs = zip([None, *turns], turns, strict=False)
    return Report(
        level=board.level,
        cleared=cleared,
        score=board.points,
        frames=board.frame - start.frame,
        fruits=cases.tally.fruits,
        ghosts=cases.tally.ghosts,
        offered=prizes(start),
        letters=route.legs[cases.legs - 1].step + 1,
        turns=cases.turns,
        timed=tuple(n for n, leg in enumerate(turns, 1) if leg.is_timed),
        quick=tuple(n for n, (before, leg) in enumerate(pairs, 1) if is_quick(before, leg)),
        critical=_critical(cases.turns, cases.settled().spoiled) if cleared else {},
        caught_by=board.caught_by.name if board.caught_by and not cleared else None,
        tile=board.pacman_tile,
        dots_left=board.dots_left - missing_dots(start),
        legs=cases.legs,
        replay=game.replay,
    )


def _critical(turns: int, spoiled: int) -> dict[int, tuple[int, ...]]:
    lates = range(1, MOST_LATE + 1)
    delays = {
        turn + 1: tuple(late for late in lates if spoiled >> MOST_LATE * turn + late - 1 & 1)
        for turn in range(turns)
    }
    return {turn: frames for turn, frames in delays.items() if frames}
