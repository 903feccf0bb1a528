"""Playing and checking a pattern: what it does on a level, and which late turns spoil it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from cabinet.board import Board, Phase, Tile
from cabinet.formats.pattern_text import range_words
from cabinet.formats.words import plural
from cabinet.game import Game
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import CLEARED, follow
from cabinet.patterns.late import MOST_LATE, LateCases, Prizes, prizes
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import SPLIT_SCREEN, Leg, is_quick, step_name, turn_by_turn
from cabinet.replay import Replay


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
    # With two players, the next life is the other player's.
    legs = pattern.route(board.level, board.lives if board.players == 1 else 1)
    cleared, inputs = _play_legs(legs, board, late or {})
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
    start, legs = Game.start(pattern.settings_on(level)).board, pattern.route(level)
    random, turns = Random(seed), range(1, sum(leg.is_turn for leg in legs) + 1)

    def clears() -> bool:
        late = {turn: random.choice(frames) for turn in turns if random.random() < share}
        return _play_legs(legs, start.copy(), late)[0]

    return sum(clears() for _ in range(games)) / games


def _play_legs(legs: list[Leg], board: Board, late: Mapping[int, int]) -> tuple[bool, list[int]]:
    """Whether the level was cleared, and the switches of each frame."""
    node, turn = SearchNode(board, legs[0].graph), 0
    for leg in legs:
        turn += leg.is_turn
        if ending := follow(node, leg, max(late.get(turn, 0), 0) if leg.is_turn else 0):
            return ending == CLEARED, node.inputs
    return False, node.inputs


@dataclass(frozen=True)
class Report:
    """How a pattern ended: with the level cleared, Pac-Man caught, or no steps left."""

    level: int
    cleared: bool
    """Whether every dot on the screen was eaten. On level 256 play then goes on."""
    score: int
    frames: int
    fruits: int
    ghosts: int
    offered: Prizes
    letters: int
    """The number of steps that were used. The last of them was being held when play ended."""
    turns: int
    """The number of turns that were made."""
    timed: tuple[int, ...]
    """The numbers of the turns that cannot be pressed early."""
    quick: tuple[int, ...]
    """The numbers of the turns that can be pressed early, but by two tiles at most."""
    critical: dict[int, tuple[int, ...]]
    """By a turn's number, the delays that spoil it. It is empty unless the level was cleared."""
    caught_by: str | None
    tile: Tile
    dots_left: int
    legs: list[Leg] = field(repr=False, compare=False)
    """The part of the route that was played."""
    replay: Replay = field(repr=False, compare=False)

    @property
    def spoilers(self) -> int:
        return sum(map(len, self.critical.values()))


def check(pattern: Pattern, level: int | None = None) -> Report:
    """Play a pattern from the start of a level: by default the first of its own."""
    game, legs = Game.start(pattern.settings_on(level)), pattern.route(level)
    start = game.board.copy()
    cases = LateCases(start, False)
    for leg in legs:
        cases = cases.after([leg])
        if cases.ending:
            break
    cleared = cases.ending == CLEARED
    play(pattern, game)
    while game.board.dying and game.board.phase is Phase.PLAY:
        game.step()
    board = cases.board
    turns = [leg for leg in turn_by_turn(legs) if leg.is_turn][: cases.turns]
    pairs = zip([None, *turns], turns, strict=False)
    spoiled = cases.play_late().spoiled if cleared else 0
    critical: dict[int, tuple[int, ...]] = {}
    for case in range(spoiled.bit_length()):
        if spoiled >> case & 1:
            turn, late = divmod(case, MOST_LATE)
            critical[turn + 1] = (*critical.get(turn + 1, ()), late + 1)
    return Report(
        level=start.level,
        cleared=cleared,
        score=board.points,
        frames=board.frame - start.frame,
        fruits=cases.tally.fruits,
        ghosts=cases.tally.ghosts,
        offered=prizes(start),
        letters=max(leg.step for leg in legs[: cases.legs]) + 1,
        turns=cases.turns,
        timed=tuple(n for n, leg in enumerate(turns, 1) if leg.is_timed),
        quick=tuple(n for n, (before, leg) in enumerate(pairs, 1) if is_quick(before, leg)),
        critical=critical,
        caught_by=board.caught_by.name if board.caught_by and not cleared else None,
        tile=board.pacman_tile,
        dots_left=len(board.dots),
        legs=legs[: cases.legs],
        replay=game.replay,
    )


def prize_words(report: Report) -> list[str]:
    """The fruits that were eaten, after the ghosts if there were any."""
    ghosts = f"{report.ghosts} of {plural(report.offered.ghosts, 'ghost')}"
    fruits = f"{report.fruits} of {plural(report.offered.fruits, 'fruit')}"
    return [ghosts, fruits] if report.ghosts else [fruits]


def outcome_words(pattern: Pattern, report: Report) -> str:
    """How the pattern ended, in one sentence."""
    seconds = f"{report.frames / 60:.1f} s ({report.frames:,} frames)"
    *others, last = f"{report.score:,} points", *prize_words(report)
    points = f"{', '.join(others)} and {last}"
    if report.cleared and report.level == SPLIT_SCREEN:
        return f"Every dot of level {report.level} is eaten in {seconds}, with {points}."
    if report.cleared:
        return f"Level {report.level} is cleared in {seconds}, with {points}."
    step = step_name(pattern.steps, report.letters - 1)
    if report.caught_by is not None:
        what = f"{report.caught_by.title()} catches Pac-Man at tile {report.tile}, on {step},"
    elif report.legs[-1].dies:
        what = f"no ghost comes, or no life is left, on {step},"
    else:
        what = f"the letters run out at tile {report.tile}"
    left = f"{plural(report.dots_left, 'dot')} left"
    return f"Level {report.level} is not cleared: {what} after {seconds}, with {left}, {points}."


def critical_words(report: Report) -> str:
    """The critical turns, grouped by the delays that spoil them: `3, 7-9 (2-4 frames late)`."""
    by_delays: dict[tuple[int, ...], list[int]] = {}
    for turn, delays in report.critical.items():
        by_delays.setdefault(delays, []).append(turn)
    groups = []
    for delays, turns in sorted(by_delays.items()):
        late = "1 frame" if delays == (1,) else f"{range_words(delays)} frames"
        groups.append(f"{range_words(turns, ', ')} ({late} late)")
    return "; ".join(groups)
