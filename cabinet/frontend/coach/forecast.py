"""Whether the rest of a pattern still works, from a board on which a turn was late."""

from cabinet.board import Board
from cabinet.frontend.coach.course import FRAMES_AN_UPDATE, Course
from cabinet.frontend.coach.fault import Fault
from cabinet.patterns.drive import Driver
from cabinet.render.monitor import FPS


class Forecast:
    """Plays the remaining letters on time, on a copy, a part in each update."""

    def __init__(self, course: Course, board: Board, suspect: Fault) -> None:
        self.suspect = suspect
        self.is_done = False
        self.fault: Fault | None = None
        """Once it is done: the suspect, if the outcome is no longer the pattern's."""
        self._course = course
        self._board = board.copy()
        self._began = board.frame
        self._index = suspect.leg_index + 1

    def work(self) -> None:
        board, course = self._board, self._course
        limit = board.frame + FRAMES_AN_UPDATE
        while board.frame < limit and not self.is_done:
            if self._index == len(course.legs) or Driver(board).follow(course.legs[self._index]):
                self.is_done = True
                if consequence := self._consequence():
                    self.fault = self.suspect._replace(consequence=consequence)
            self._index += 1

    def _consequence(self) -> str:
        board, goal = self._board, self._course.end
        if board.caught_by is not None and board.dots_left:
            seconds = (board.frame - self._began) / FPS
            return f"{board.caught_by.name.title()} would catch Pac-Man in {seconds:.1f} seconds."
        if board.points != goal.points:
            return f"The pattern would end on {board.points:,} points, not {goal.points:,}."
        return ""
