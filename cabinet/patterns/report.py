"""Checking a pattern: what it does on a level, and which late turns spoil it."""

from dataclasses import dataclass, field

from cabinet.board import Phase
from cabinet.game import Game
from cabinet.patterns.drive import CLEARED
from cabinet.patterns.late import MOST_LATE, Cases, Stretch
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.playing import play
from cabinet.patterns.route import Tile, onward
from cabinet.replay import Replay


@dataclass(frozen=True)
class Report:
    """How play ended: with the level cleared, Pac-Man caught, or no letters left."""

    level: int
    cleared: bool
    score: int
    frames: int
    fruits: int
    letters: int
    """How many were used. The last of them was being held when play ended."""
    turns: int
    """Among those letters."""
    critical: dict[int, tuple[int, ...]]
    """By a turn's number, the delays that spoil it. It is empty unless the level was cleared."""
    caught_by: str | None
    tile: Tile
    dots_left: int
    replay: Replay = field(repr=False, compare=False)

    @property
    def spoilers(self) -> int:
        return sum(map(len, self.critical.values()))


def check(pattern: Pattern, level: int | None = None) -> Report:
    """Play a pattern from the start of a level: by default the first of its own."""
    game = Game.start(pattern.settings_on(level))
    began = game.board.frame
    cases = _played(pattern, Cases(game.board.copy(), False))
    cleared = cases.ending == CLEARED
    letters = min(cases.letters, len(pattern.letters))
    turns = [position for position in pattern.turns if position <= letters]
    play(pattern, game)
    while game.board.dying and game.board.phase is Phase.PLAY:
        game.step()
    board = cases.board
    return Report(
        level=board.level,
        cleared=cleared,
        score=board.points,
        frames=board.frame - began,
        fruits=cases.watch.fruits,
        letters=letters,
        turns=len(turns),
        critical=_critical(turns, cases.settled().spoiled) if cleared else {},
        caught_by=board.caught_by.name if board.caught_by and not cleared else None,
        tile=board.pacman_tile,
        dots_left=board.dots_left,
        replay=game.replay,
    )


def _played(pattern: Pattern, cases: Cases) -> Cases:
    *legs, last = pattern.legs
    run_out = onward(pattern.settings.maze, last).junction
    for stretch in [*(Stretch([leg]) for leg in legs), Stretch([last], run_out)]:
        cases = cases.after(stretch)
        if cases.ending:
            break
    return cases


def _critical(positions: list[int], spoiled: int) -> dict[int, tuple[int, ...]]:
    delays = {
        turn: tuple(
            late
            for late in range(1, MOST_LATE + 1)
            if spoiled >> MOST_LATE * (position - 1) + late - 1 & 1
        )
        for turn, position in enumerate(positions, 1)
    }
    return {turn: lates for turn, lates in delays.items() if lates}
