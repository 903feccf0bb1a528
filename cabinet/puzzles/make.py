"""Finds puzzles in seeded games of the simulated player. docs/reference/puzzles.md says how."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import log10
from typing import Any, Final

from cabinet.board import CENTRE, GHOST_NAMES, Board, Direction, Place, Settings, StagingError
from cabinet.game import Game
from cabinet.mazes.graph import ON_SCREEN, graph_of
from cabinet.mazes.stepping import SearchNode
from cabinet.pilot.player import DELAY, Crowd, SimulatedPlayer, is_caught
from cabinet.puzzles.puzzle import FRAMES_TO_SURVIVE, Puzzle
from cabinet.replay import Replay
from cabinet.review.kinds import catchers
from cabinet.review.way_out import Theme, WayOut, find_way_out
from cabinet.timeline import is_running
from cabinet.work import finish

GAMES: Final = 1100
"""The shipped set is chosen from the games whose seeds are below this."""
_MOST_OF_A_THEME: Final = 80

_LEVELS: Final = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 18, 21)
_REVERSAL_IN: Final = 30
"""Frames. In one game in eight, each position is staged this long before a new wave."""
_SHORTEST_BLUE: Final = 120
"""Frames. Nothing on the screen warns of an energizer that lasts less."""
_CROWD: Final = 20
_SLOW_DELAYS: Final = (21, 24, 27, 30) * 4
"""One for each of the other players, who check the answer."""
_GRADERS: Final = 30


def choose(found: Iterable[Puzzle]) -> list[Puzzle]:
    """The first few of each theme, numbered. Two games can come to the same position."""
    counts, chosen = Counter[Theme](), dict[str, Puzzle]()
    for puzzle in found:
        if puzzle.text not in chosen and counts[puzzle.theme] < _MOST_OF_A_THEME:
            counts[puzzle.theme] += 1
            chosen[puzzle.text] = replace(puzzle, number=len(chosen) + 1)
    return list(chosen.values())


def find(seed: int) -> list[Puzzle]:
    """The puzzles in one game, unnumbered. They depend on nothing but the seed."""
    found, not_before = [], 0
    for board in _junctions(seed):
        if board.frame >= not_before and _is_worth_trying(board):
            with suppress(StagingError):
                if (puzzle := _puzzle(_staged(board, seed), seed)) is not None:
                    found.append(puzzle)
                    not_before = board.frame + FRAMES_TO_SURVIVE
    return found


def _junctions(seed: int) -> Iterator[Board]:
    """One level's play, each time that Pac-Man enters a junction."""
    level = _LEVELS[seed % len(_LEVELS)]
    board = Game.start(Settings(level=level, lives=5)).board
    graph, tile = graph_of(board), board.pacman_tile
    while is_running(board) and board.dots_left:
        for _ in SimulatedPlayer(seed + board.frame, DELAY // 2).play(board, board.frame + 3600):
            if board.steerable and tile != (tile := board.pacman_tile):
                if len(graph.exits_at[board.pacman.address]) > 2:
                    yield board
        board.step()


def _gaps(board: Board) -> list[int]:
    """The tiles from each ghost to Pac-Man, the nearest first."""
    steps = graph_of(board).steps_to(board.pacman.address)
    return sorted(steps[ghost.address] for ghost in board.ghosts)


def _is_worth_trying(board: Board) -> bool:
    """All four ghosts are in plain sight, with no timer running on them, and two are near."""
    ghosts, (nearest, second, *_) = board.ghosts, _gaps(board)
    are_out = all(g.place is Place.OUT and not g.eyes and ON_SCREEN[g.address] for g in ghosts)
    are_apart = all(abs(a.x - b.x) + abs(a.y - b.y) >= 10 for a, b in combinations(ghosts, 2))
    return are_out and are_apart and not board.energized and nearest >= 3 and second <= 10


def _staged(board: Board, seed: int) -> Board:
    """What the screen shows of a board, and nothing of its past."""
    actors: dict[str, Any] = {
        name: (actor.tile, actor.heading, (actor.x & 7, actor.y & 7))
        for name, actor in zip(("pacman", *GHOST_NAMES), (board.pacman, *board.ghosts), strict=True)
    }
    reverses = seed % 8 == 0
    return Game.stage(
        level=board.level,
        dots=board.dots,
        mode="scatter" if reverses and board.wave.scatter else "chase",
        wave_left=_REVERSAL_IN if reverses else None,
        **actors,
    ).board


def _restaged(board: Board, **changes: Any) -> Board:
    assert board.settings.staging is not None
    return Board(replace(board.settings, staging=replace(board.settings.staging, **changes)))


def _puzzle(board: Board, seed: int) -> Puzzle | None:
    start = SearchNode(board, graph := graph_of(board))
    ways = graph.exits_at[board.pacman.address]
    closed_by = {way: finish(catchers(start, way, FRAMES_TO_SURVIVE)) for way in ways}
    if len(open_ways := [way for way in ways if not closed_by[way]]) != 1:
        return None
    crowds = {way: Crowd(board, way, FRAMES_TO_SURVIVE) for way in ways}
    best = crowds[open_ways[0]]
    if finish(best.grow(_CROWD, most_caught=3)) < 0.85:
        return None
    odds = {way: finish(crowd.grow(_CROWD)) for way, crowd in crowds.items()}
    if sorted(odds.values())[-2] > 0.2 or not _holds_for_others(board, ways, best.way):
        return None
    way_out = finish(find_way_out(best, FRAMES_TO_SURVIVE + 60))
    if way_out is None or (theme := _theme(board, odds, way_out, closed_by.values())) is None:
        return None
    solution = Replay(board.settings, ((1, switches) for switches in way_out.inputs))
    return Puzzle(0, theme, _rating(board), odds, seed, str(solution))


def _holds_for_others(board: Board, ways: Iterable[Direction], answer: Direction) -> bool:
    """The others are slower, and may think better of their way after their reaction time.

    For half of them each ghost is at its tile's centre, so that no answer hangs on a pixel.
    """
    centred = {ghost.name: (ghost.tile, ghost.heading, CENTRE) for ghost in board.ghosts}
    boards = board, _restaged(board, **centred)
    for way in ways:
        survivors = 0
        for count, delay in enumerate(_SLOW_DELAYS):
            tried, player = boards[count // 4 % 2].copy(), SimulatedPlayer(7000 + count, delay)
            finish(player.play(tried, delay, way))
            finish(player.play(tried, FRAMES_TO_SURVIVE))
            survivors += not is_caught(tried)
        if survivors < 12 if way is answer else survivors > 5:
            return False
    return True


def _theme(
    board: Board, odds: dict[Direction, float], way_out: WayOut, closers: Collection[set[str]]
) -> Theme | None:
    """What the answer depends on. None if that is something that the screen does not show."""
    settings = board.settings

    def differs_on(other: Board) -> bool:
        crowds = (Crowd(other, way, FRAMES_TO_SURVIVE) for way in odds)
        return any(abs(finish(each.grow(6)) - odds[each.way]) > 0.6 for each in crowds)

    if board.wave.frames_left == _REVERSAL_IN:
        return Theme.REVERSAL if differs_on(_restaged(board, wave_left=None)) else None
    if way_out.theme is Theme.ENERGIZER:
        return Theme.ENERGIZER if board.fright.length >= _SHORTEST_BLUE else None
    for ghost in ("pinky", "inky", "clyde"):
        like_blinky = tuple("blinky" if name == ghost else name for name in GHOST_NAMES)
        rules = replace(settings.rules, characters=like_blinky)
        if differs_on(Board(replace(settings, rules=rules))):
            return Theme(ghost)
    if way_out.theme is not None:
        return way_out.theme
    if len(way_out.turns) > 3 and _gaps(board)[0] <= 3:
        return Theme.OUTRUN
    if any(len(names) > 1 for names in closers):
        return Theme.PINCER
    return Theme.BLINKY if {"blinky"} in closers else Theme.ONCOMING


def _rating(board: Board) -> int:
    """The Elo rating at which a crowd that is rated 1200, and is told no way, does as it does."""
    caught = 0
    for count in range(_GRADERS):
        finish(
            SimulatedPlayer(9000 + count, 12 + count).play(tried := board.copy(), FRAMES_TO_SURVIVE)
        )
        caught += is_caught(tried)
    return 1200 + 10 * round(40 * log10((caught + 1) / (_GRADERS - caught + 1)))
