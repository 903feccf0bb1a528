"""Finds puzzles in seeded games of the simulated player. docs/reference/puzzles.md says how."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import log10
from typing import Any, Final

from cabinet.board import CENTRE, GHOST_NAMES, Board, Direction, Place, Settings, StagingError
from cabinet.game import Game
from cabinet.mazes.graph import ON_SCREEN, graph_of
from cabinet.pilot.player import DELAY, Crowd, SimulatedPlayer, is_caught
from cabinet.puzzles.puzzle import FRAMES_TO_SURVIVE, Puzzle
from cabinet.replay import Replay
from cabinet.review.way_out import Theme, WayOut, find_way_out
from cabinet.timeline import is_running
from cabinet.work import finish

GAMES: Final = 1200
"""The shipped set is chosen from the games whose seeds are below this."""
_MOST_OF_A_THEME: Final = 80

_LEVELS: Final = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 18, 21)
_REVERSAL_IN: Final = 30
"""Frames. In one game in eight, each position is staged this long before a new wave."""
_SHORTEST_BLUE: Final = 120
"""Frames. Nothing on the screen warns of an energizer that lasts less."""
_CROWDS: Final = ((1, 0.0, 1.0), (2, 0.5, 0.5), (6, 0.65, 0.35), (20, 0.85, 0.2))
"""As the crowds grow: their size, the least safety of the best way, and the most of another."""
_SLOW_DELAYS: Final = (21, 24, 27, 30) * 4
"""One for each of the other players, who check the answer."""
_STILL_SAFE: Final = 0.75
_STILL_UNSAFE: Final = 0.32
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


def _is_worth_trying(board: Board) -> bool:
    """All four ghosts are in plain sight, with no timer running on them, and two are near."""
    ghosts, steps = board.ghosts, graph_of(board).steps_to(board.pacman.address)
    if board.energized or any(ghost.place is not Place.OUT or ghost.eyes for ghost in ghosts):
        return False
    if any(abs(a.x - b.x) + abs(a.y - b.y) < 10 for a, b in combinations(ghosts, 2)):
        return False
    nearest, second, *_ = sorted(steps[ghost.address] for ghost in ghosts)
    return nearest >= 3 and second <= 10 and all(ON_SCREEN[ghost.address] for ghost in ghosts)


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
    if (crowds := _crowds_if_clear(board)) is None:
        return None
    best = max(crowds, key=lambda crowd: crowd.safety)
    odds = {crowd.way: crowd.safety for crowd in crowds}
    way_out = finish(find_way_out(best, FRAMES_TO_SURVIVE + 60))
    if way_out is None or (theme := _theme(board, odds, way_out)) is None:
        return None
    if not _holds_for_others(board, odds, best.way):
        return None
    solution = Replay(board.settings, ((1, switches) for switches in way_out.inputs))
    return Puzzle(0, theme, _rating(board), odds, seed, str(solution))


def _crowds_if_clear(board: Board) -> list[Crowd] | None:
    """A crowd for each way, if just one is safe."""
    ways = graph_of(board).exits_at[board.pacman.address]
    crowds = [Crowd(board, way, FRAMES_TO_SURVIVE) for way in ways]
    for size, least, most in _CROWDS:
        best, second, *_ = sorted((finish(crowd.grow(size)) for crowd in crowds), reverse=True)
        if best < least or second > most or (size == 1 and all(c.survivors for c in crowds)):
            return None
    return crowds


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
        share = survivors / len(_SLOW_DELAYS)
        if share < _STILL_SAFE if way is answer else share > _STILL_UNSAFE:
            return False
    return True


def _theme(board: Board, odds: dict[Direction, float], way_out: WayOut) -> Theme | None:
    """What the answer depends on. None if that is something that the screen does not show."""
    answer, settings = way_out.turns[0].direction, board.settings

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
    catchers = {_catcher(board, way) for way in odds if way is not answer}
    if len(way_out.turns) > 3 and _is_followed(board):
        return Theme.OUTRUN
    if catchers == {"blinky"}:
        return Theme.BLINKY
    return Theme.PINCER if len(catchers) > 1 else Theme.ONCOMING


def _catcher(board: Board, way: Direction) -> str:
    """Who catches the first player that is caught after taking this way."""
    for seed in range(_GRADERS):
        tried = board.copy()
        finish(SimulatedPlayer(seed).play(tried, FRAMES_TO_SURVIVE, way))
        if tried.caught_by is not None:
            return tried.caught_by.name
    return ""


def _is_followed(board: Board) -> bool:
    """Whether a ghost is close behind Pac-Man."""
    graph, pacman = graph_of(board), board.pacman
    behind = graph.links[pacman.address][pacman.heading.opposite.value]
    return any(
        graph.steps_to(behind)[ghost.address] < graph.steps_to(pacman.address)[ghost.address] <= 4
        for ghost in board.ghosts
    )


def _rating(board: Board) -> int:
    """The Elo rating at which a crowd that is rated 1200, and is told no way, does as it does."""
    caught = 0
    for count in range(_GRADERS):
        finish(
            SimulatedPlayer(9000 + count, 12 + count).play(tried := board.copy(), FRAMES_TO_SURVIVE)
        )
        caught += is_caught(tried)
    return 1200 + 10 * round(40 * log10((caught + 1) / (_GRADERS - caught + 1)))
