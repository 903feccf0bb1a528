"""The lessons' scripts. Each step is a caption over a real board, staged for that step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from cabinet.board import Board, Direction, Icon, Settings, Switch, Tile
from cabinet.game import Game


@dataclass(frozen=True)
class Step:
    caption: str
    """It must wrap into three lines of 28 letters."""
    board: Board
    """The board at the start of the step. Copy it before stepping it."""
    frames: int = 0
    stick: Switch = Switch.NONE
    ghost: str | None = None
    """The ghost that the X-ray follows."""
    icons: Sequence[Icon] | None = None
    """If set, the step shows the fruit counter drawing these icons, and no X-ray."""

    def final_board(self) -> Board:
        board = self.board.copy()
        for _ in range(self.frames):
            board.step(self.stick)
        return board


def _chased(caption: str, pacman: Tile, way: Direction, pinky: Tile, frames: int) -> Step:
    """Pac-Man goes one way while Pinky comes down the maze. Blinky is too far off to matter."""
    game = Game.stage(
        mode="chase", pacman=(pacman, way), pinky=(pinky, "down"), blinky=((26, 4), "down")
    )
    game.hold(way.switch, until=lambda board: board.ghost("pinky").target)
    return Step(caption, game.board, frames, way.switch, "pinky")


def pinkys_bug() -> list[Step]:
    def walk(caption: str, start: Tile, way: Direction) -> Step:
        return _chased(caption, start, way, (1, 4), 90)

    right = walk(
        "When Pac-Man goes right, the box is four tiles to the right.", (9, 20), Direction.RIGHT
    )
    up = walk(
        "But going up, the box is four tiles up and four to the left. That is a bug!",
        (18, 23),
        Direction.UP,
    )
    still = (
        "A bug is a mistake. The box was meant to be where the white box is.",
        "The game keeps 'up' as two numbers: 0 steps across and -1 step down.",
        "It adds both in one sum, and the -1 spills over into the steps across.",
    )
    return [
        Step(
            "Pinky, the pink ghost, does not aim at Pac-Man. Pinky aims at the pink box.",
            right.board,
            ghost="pinky",
        ),
        right,
        walk(
            "When Pac-Man goes left, the box is four tiles to the left.", (18, 20), Direction.LEFT
        ),
        walk("When Pac-Man goes down, the box is four tiles down.", (9, 14), Direction.DOWN),
        up,
        *(Step(caption, up.final_board(), ghost="pinky") for caption in still),
        _chased(
            "Use the bug! Go up at Pinky near a turning, and Pinky turns away to the left.",
            (6, 16),
            Direction.UP,
            (6, 4),
            64,
        ),
    ]


def level_256() -> list[Step]:
    before, split = (Game.start(Settings(level=level)).board for level in (255, 256))
    icons = split.fruit_counter_icons()
    drawing = (
        ("This is level 255. On each level, the game draws a row of prizes under the maze.", 0),
        ("To know how many, it counts levels. But its counter only goes up to 255.", 0),
        ("So on level 256 the counter rolls round to 0.", 0),
        ("It draws a prize, counts down by one, and will stop when it gets to 0.", 1),
        ("But down from 0 is 255! So it draws on and on, right into the maze.", 30),
        ("It runs out of prizes, and draws other things that are in its memory.", 112),
        ("After 256 pictures it gets to 0 at last. Half of the maze is a mess.", len(icons)),
    )
    playing = (
        "The mess is real. Blue boxes are walls, and yellow rings are hidden dots.",
        f"To end a level, Pac-Man must eat {len(before.dots)} dots: all that a whole maze has.",
        f"This maze has only {len(split.dots)} dots, so nobody can ever finish level 256.",
    )
    return [
        *(Step(caption, before, icons=icons[:drawn]) for caption, drawn in drawing),
        *(Step(caption, split) for caption in playing),
    ]


LESSONS: Final[dict[str, Callable[[], list[Step]]]] = {
    "LESSON: PINKY'S BUG": pinkys_bug,
    "LESSON: LEVEL 256": level_256,
}
"""Maps each lesson's menu label to the function that builds its steps."""
