"""Whether the rest of a pattern still works, from a board on which a turn was off time."""

from collections import deque
from itertools import groupby
from typing import Final

from cabinet.board import Board, Tile
from cabinet.frontend.coach.course import FRAMES_AN_UPDATE, Course
from cabinet.frontend.coach.slip import Catch, Slip
from cabinet.patterns.drive import CAUGHT, CLEARED, GOES_ON, follow

_TRAIL_FRAMES: Final = 60


class Forecast:
    """Plays the remaining turns on time, on a copy, a part in each update."""

    def __init__(self, course: Course, board: Board, slip: Slip) -> None:
        self.slip = slip
        """Once it is done, with what follows from it."""
        self.is_done = False
        self.still_works = False
        self._course = course
        self._index = slip.leg_index + 1
        self._starts = deque([(self._index, board.copy())], maxlen=4)
        """The board as each of the last few legs began."""

    def work(self) -> None:
        course, board = self._course, self._starts[-1][1]
        limit, ending = board.frame + FRAMES_AN_UPDATE, GOES_ON
        while not ending and self._index < len(course.legs):
            if board.frame >= limit:
                return
            node = course.node(board)
            ending = follow(node, course.legs[self._index], course.missing_dots)
            board, self._index = node.board, self._index + 1
            self._starts.append((self._index, board))
        self.is_done, self.still_works = True, ending in (GOES_ON, CLEARED)
        catch = self._catch(board) if ending == CAUGHT else None
        self.slip = self.slip._replace(points_lost=course.end.points - board.points, catch=catch)

    def _catch(self, end: Board) -> Catch:
        """Play the last legs again, this time noting where Pac-Man and the ghost go."""
        course, (first, board) = self._course, self._starts[0]
        name = end.caught_by.name if end.caught_by else ""
        tiles: deque[tuple[Tile, Tile]] = deque(maxlen=_TRAIL_FRAMES)
        node = course.node(board)
        node.on_frame = lambda now: tiles.append((now.pacman_tile, now.ghost(name).tile))
        for leg in course.legs[first : self._index]:
            follow(node, leg, course.missing_dots)
        trails = [tuple(tile for tile, _ in groupby(each)) for each in zip(*tiles, strict=True)]
        return Catch(end, *trails)
