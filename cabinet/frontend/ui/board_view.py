"""How a board is drawn: with the player's options, and the X-ray if it is on."""

from collections.abc import Sequence
from typing import Final

from cabinet.board import Board, Picture, screen
from cabinet.frontend import options
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.xray import VIEWS, XRay

_MOST_SHOWN: Final = 999_990
"""The board's high score has six digits. A longer one is written over it."""


class BoardView:
    def __init__(self, preferences: Preferences) -> None:
        self.xray: str | None = None
        self._preferences = preferences
        self._xray = XRay()
        self._last_xray = VIEWS[0]

    def show_xray(self, view: str | None) -> None:
        self.xray = view
        self._last_xray = view or self._last_xray

    def toggle_xray(self) -> None:
        self.show_xray(None if self.xray else self._last_xray)

    def next_ghost(self) -> str:
        view = VIEWS[(VIEWS.index(self.xray or VIEWS[0]) + 1) % len(VIEWS)]
        self.show_xray(view)
        return view

    def picture(self, board: Board, high_score: int | None = None) -> Picture:
        """With no `high_score`, the board's own is shown."""
        shown = None if high_score is None else min(high_score, _MOST_SHOWN)
        return board.picture(steady=self._preferences[options.REDUCED_FLASHING], high_score=shown)

    def draw(self, canvas: Canvas, board: Board, high_score: int | None = None) -> None:
        canvas.picture(
            self.picture(board, high_score), marks=self._preferences[options.GHOST_MARKS]
        )
        if high_score is not None and high_score > _MOST_SHOWN:
            canvas.text(80, 8, f"{high_score:7}", screen.WHITE)

    def draw_xray(
        self, canvas: Canvas, board: Board, *, explain: bool, plan: Sequence[tuple[int, int]] = ()
    ) -> None:
        if self.xray is not None:
            self._xray.draw(canvas, board, self.xray, explain=explain, plan=plan)
