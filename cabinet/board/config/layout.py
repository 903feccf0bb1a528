"""What the board works out from a maze, once: its picture, dots, zones and the way home."""

from collections import deque
from functools import lru_cache

from cabinet.board.config.maze import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze
from cabinet.board.config.walls import wall_tiles
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import DX, DY, HOME_COL, HOME_ROW, LEFT, RIGHT, look_up
from cabinet.board.rules.tables import ARCADE_DOTS


def _draw(maze: Maze) -> bytearray:
    memory = bytearray(screen.CLEARED)
    for col in range(MAZE_WIDTH):
        screen.put(memory, col, TOP_ROW - 1, screen.BLANK_WALL, screen.MAZE)
    for index, tiles in enumerate(wall_tiles(maze.rows)):
        for col, tile in enumerate(tiles):
            colour = screen.DOOR if maze.rows[index][col] == "-" else screen.MAZE
            screen.put(memory, col, TOP_ROW + index, tile, colour)
    return memory


def _paint_zones(memory: bytearray, maze: Maze) -> None:
    """A zone is a colour. The arcade also gives the slow colour to the walls beside its tunnel."""
    for col, row in maze.slow:
        for near in (row - 1, row, row + 1):
            if near == row or (
                TOP_ROW <= near < TOP_ROW + MAZE_HEIGHT and not maze.is_open(col, near)
            ):
                memory[look_up(col, near) + screen.COLOURS] = screen.SLOW
    for col, row in maze.no_turn:
        memory[look_up(col, row) + screen.COLOURS] = screen.NO_TURN


def _way_home(maze: Maze) -> dict[int, int]:
    """The turn on the shortest way to the door, by `4 * cell + heading`, for eyes.

    Eyes cannot turn round, so the search is over tiles and headings, backwards from the two
    moves that cross the point above the door.
    """
    turns: dict[int, int] = {}
    moves = deque([(HOME_COL, HOME_ROW, RIGHT), (HOME_COL + 1, HOME_ROW, LEFT)])
    while moves:
        col, row, turn = moves.popleft()
        for heading in range(4):
            key = 4 * look_up(col, row) + heading
            if heading != turn ^ 2 and key not in turns:
                turns[key] = turn
                before_col, before_row = (col - DX[heading]) % MAZE_WIDTH, row - DY[heading]
                if maze.is_open(before_col, before_row):
                    moves.append((before_col, before_row, heading))
    return turns


class MazeLayout:
    """A maze made ready for play. It never changes."""

    def __init__(self, maze: Maze) -> None:
        self.arcade = maze.arcade_quirks
        memory = _draw(maze)
        _paint_zones(memory, maze)
        self.empty_maze = bytes(memory)

        dots = {
            look_up(col, TOP_ROW + index): screen.DOT if letter == "." else screen.ENERGIZER
            for index, line in enumerate(maze.rows)
            for col, letter in enumerate(line)
            if letter in ".o"
        }
        self.dot_cells = tuple(dots)
        self.dot_tiles = bytes(dots.values())
        self.dot_total = len(dots)
        self.energizer_cells = tuple([cell for cell in dots if dots[cell] == screen.ENERGIZER])
        self.fruit_at: tuple[int, ...] = tuple(
            [max(1, count * self.dot_total // ARCADE_DOTS) for count in (70, 170)]
        )
        # The arcade's eyes steer straight at the door, which between other walls may never end.
        self.way_home: dict[int, int] = {} if self.arcade else _way_home(maze)

    def decides(self, col: int, next_col: int) -> bool:
        """Whether a ghost leaving one column for the next chooses its turn there.

        Not when it leaves the tunnel's mouth. In the arcade the tunnel then runs straight on; in
        another maze a turning may come at once, so there the mouth is left with a choice made.
        """
        return 0 < col < MAZE_WIDTH - 1 or (not self.arcade and 0 < next_col < MAZE_WIDTH - 1)


@lru_cache(maxsize=64)
def layout_of(maze: Maze) -> MazeLayout:
    return MazeLayout(maze)
