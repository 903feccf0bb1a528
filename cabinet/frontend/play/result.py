"""The result of a game. It waits, and one press plays again."""

from collections.abc import Sequence
from typing import Final

from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.play import sides
from cabinet.frontend.saves.saves import Autosave
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Block, Figure, Panel, Sides, Text
from cabinet.frontend.ui.screen import Control, Effect, Screen, key_only
from cabinet.render import palette
from cabinet.render.monitor import FPS
from cabinet.timeline import Timeline

_DEAF_FRAMES: Final = FPS // 2
"""A press that comes this soon was meant for the game."""
_BEFORE_THE_CATCH: Final = 3 * FPS


class ResultScreen(Screen):
    def __init__(self, ui: Ui, game: Autosave, play_again: Effect) -> None:
        self._ui = ui
        self._game = game
        self._play_again = play_again
        self._timeline = game.timeline.copy()  # The original runs on into attract mode.
        self._frames = 0
        # The board writes GAME OVER a little after the game has ended.
        self._board = game.timeline.board.copy()

    @property
    def shared(self) -> Timeline:
        return self._timeline

    def controls(self) -> Sequence[Control]:
        ui, entries = self._ui, self._game.entries()
        review = ui.opener("review", self._timeline, self._game.info.start)
        return [
            Control("Play again", self._play_again),
            Control("Review", review, (Action.REVIEW,), help="Why each life was lost."),
            Control("Practise", self._practise, (Action.TAKE_OVER,), help="Try the end again."),
            *ui.name_controls(entries, is_remembered=True),
            ui.share_control(),
            ui.stack.back("Title"),
            key_only(self._play_again, Action.NEW_GAME, Action.START1, Action.START2),
            key_only(ui.arcade.coin, Action.COIN),
        ]

    def panel(self) -> Panel:
        ui, entries, key = self._ui, self._game.entries(), self._game.info.settings
        words: list[Block] = []
        for entry in entries:
            place = ui.library.place(entry)
            label = "Score" if len(entries) == 1 else f"Player {entry.player}"
            if place == 1:
                label = "A new record!" if len(entries) == 1 else f"{label}: a new record!"
            rank = f"number {place} in the top ten" if place else "not in the top ten"
            words.append(Figure(label, f"{entry.score.points:,}", is_record=place == 1))
            words.append(Text(f"Level {entry.score.level}, {rank}."))
        words.append(Text(f"Best: {ui.library.high_score(key):,}", palette.CYAN))
        return Panel("Game over", tuple(words), Sides(right=sides.top_ten(ui, key, entries)))

    def press(self, press: Press, *, is_repeat: bool = False) -> None:
        if self._frames >= _DEAF_FRAMES or press is Action.COIN:
            super().press(press, is_repeat=is_repeat)

    def update(self, frames: int, held: Held) -> None:
        for _ in range(min(frames, _DEAF_FRAMES - self._frames)):
            self._board.step()
        self._frames += frames

    def draw(self, canvas: Canvas) -> None:
        best = self._ui.library.high_score(self._game.info.settings)
        self._ui.draw(canvas, self._ui.picture(self._board, is_still=True, best=best))

    def _practise(self) -> None:
        """From a little before the last death."""
        timeline = self._timeline.copy()
        *_, life, death = (m.frame for m in timeline.milestones if m.kind in ("life", "death"))
        timeline.seek(max(death - _BEFORE_THE_CATCH, life))
        self._ui.opener("practice", timeline, is_paused=True)()
