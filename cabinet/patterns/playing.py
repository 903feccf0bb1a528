"""Playing a pattern on a game, on time or with late turns."""

from collections.abc import Mapping
from random import Random

from cabinet.board import Board, Phase
from cabinet.game import Game
from cabinet.patterns.drive import CLEARED, Driver
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import onward


def play(pattern: Pattern, game: Game, late: Mapping[int, int] | None = None) -> bool:
    """Wait for the game's next level or life to begin, play the pattern, and say if it cleared.

    `late` gives, by the number of a turn (from 1), how many frames late it is pressed.
    """
    board = game.board
    while board.in_game and not board.steerable:
        game.step()
    if not board.in_game:
        raise ValueError("no game is running")
    if board.settings.maze != pattern.settings.maze:
        raise ValueError("the pattern is for another maze than the game's")
    inputs: list[int] = []
    ending = _follow(pattern, Driver(board, None, inputs), late or {})
    for switches in inputs:
        game.replay.append(switches)
    while ending == CLEARED and board.phase is Phase.PLAY:
        game.step()
    return ending == CLEARED


def survival(
    pattern: Pattern,
    level: int | None = None,
    *,
    frames: range = range(3),
    share: float = 1.0,
    games: int = 100,
    seed: int = 0,
) -> float:
    """The share of games that clear, when a `share` of the turns is late by any of `frames`."""
    start = Game.start(pattern.settings_on(level)).board
    random = Random(seed)

    def clears(board: Board) -> bool:
        turns = range(1, len(pattern.turns) + 1)
        late = {turn: random.choice(frames) for turn in turns if random.random() < share}
        return _follow(pattern, Driver(board), late) == CLEARED

    return sum(clears(start.copy()) for _ in range(games)) / games


def _follow(pattern: Pattern, driver: Driver, late: Mapping[int, int]) -> int:
    turn = 0
    for leg in pattern.legs:
        turn += leg.is_turn
        if ending := driver.follow(leg, max(late.get(turn, 0), 0) if leg.is_turn else 0):
            return ending
    last = onward(pattern.settings.maze, pattern.legs[-1])
    return driver.reach(last.junction, last.switch)
