"""What a player took from a level, and the most that it held."""

from dataclasses import dataclass, field
from typing import Final

from cabinet.board import DOT, ENERGIZER, Board, address_of, terrain
from cabinet.mazes.graph import graph_of

_DOT_POINTS: Final = 10
_ENERGIZER_POINTS: Final = 50
_FIRST_GHOST_POINTS: Final = 200
_SPLIT_SCREEN: Final = 256


@dataclass
class Level:
    """One player's play on one level, over all the lives spent on it."""

    game: int
    """Which of the replay's games, from 1."""
    player: int
    level: int
    frame: int
    """`board.frame` when it could first be steered."""
    fruit: str
    most_points: int
    """What a perfect player would have taken."""
    points: int = 0
    frames: int = 0
    """Of play. READY!, Pac-Man's deaths and the other player's turns are left out."""
    ghosts_eaten: list[int] = field(default_factory=list)
    """For each energizer that was eaten, in order."""
    fruit_eaten: int = 0
    deaths: int = 0
    cleared: bool = False


class LevelCounter:
    """Follows a player through a level, by what each change of the score was made of."""

    def __init__(self, game: int, board: Board) -> None:
        fruit = board.level_fruit.name
        self.level = Level(game, board.player, board.level, board.frame, fruit, most_points(board))
        if board.energized:  # A staged game can begin in a fright.
            self.level.ghosts_eaten.append(0)
        self.begin_life(board)

    def begin_life(self, board: Board) -> None:
        self.points = board.points
        self._dots_eaten = board.dots_eaten
        self._energizers = len(board.energizers)

    def count(self, board: Board) -> None:
        """Call after each frame in which the board's points changed."""
        level = self.level
        gained, self.points = board.points - self.points, board.points
        dots, self._dots_eaten = board.dots_eaten - self._dots_eaten, board.dots_eaten
        level.points += gained
        gained -= _DOT_POINTS * dots
        if not gained:
            return
        left = len(board.energizers)
        for _ in range(self._energizers - left):
            gained -= _ENERGIZER_POINTS - _DOT_POINTS
            level.ghosts_eaten.append(0)
        self._energizers = left
        if board.eating_ghost:
            gained -= _FIRST_GHOST_POINTS << board.fright.ghosts_eaten - 1
            level.ghosts_eaten[-1] += 1
        level.fruit_eaten += gained > 0


def most_points(board: Board) -> int:
    """Every dot and fruit that is still to be had, and every ghost on every energizer."""
    graph, video_ram = graph_of(board), board.video_ram
    food = [video_ram[address_of(*tile)] for tile in board.dots if tile in graph]
    if board.level == _SPLIT_SCREEN:  # The dots in its garbage come back with each life.
        food += [DOT for tile in terrain(board).stray_dots if tile in graph] * (board.lives - 1)
    food = sorted(food, key=lambda code: code != ENERGIZER)[: board.dots_left]

    fruit = board.level_fruit
    fruits = sum(0 <= due - board.dots_eaten <= len(food) for due in fruit.due_at)
    fruits += board.fruit is not None
    chain = _chain_points(len(board.ghosts)) if board.fright.length else 0
    blue = sum(ghost.blue and not ghost.eyes for ghost in board.ghosts)
    return (
        _DOT_POINTS * food.count(DOT)
        + (_ENERGIZER_POINTS + chain) * food.count(ENERGIZER)
        + (_chain_points(blue) << board.fright.ghosts_eaten)
        + fruit.points * fruits
    )


def _chain_points(ghosts: int) -> int:
    """For that many ghosts on one energizer, each worth twice the one before."""
    return _FIRST_GHOST_POINTS * ((1 << ghosts) - 1)
