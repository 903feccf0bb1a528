"""Playing a pattern on a game, on time or with late turns."""

from collections.abc import Mapping
from random import Random

from cabinet.board import Board, Phase
from cabinet.game import Game
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.drive import CLEARED, follow, missing_dots
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import Route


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
    cleared, inputs = _follow(pattern.route(board.level), board, late or {})
    for switches in inputs:
        game.replay.append(switches)
    while not board.dots_left and board.phase is Phase.PLAY:
        game.step()
    return cleared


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
    start, route = Game.start(pattern.settings_on(level)).board, pattern.route(level)
    random = Random(seed)

    def clears() -> bool:
        turns = range(1, len(route.turns))
        late = {turn: random.choice(frames) for turn in turns if random.random() < share}
        return _follow(route, start.copy(), late)[0]

    return sum(clears() for _ in range(games)) / games


def _follow(route: Route, board: Board, late: Mapping[int, int]) -> tuple[bool, list[int]]:
    """Whether the level was cleared, and the switches of each frame."""
    node, missing, turn = SearchNode(board, route.legs[0].graph), missing_dots(board), 0
    for leg in route.legs:
        turn += leg.is_turn
        if ending := follow(node, leg, missing, max(late.get(turn, 0), 0) if leg.is_turn else 0):
            return ending == CLEARED, node.inputs
    return False, node.inputs
