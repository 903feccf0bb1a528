"""Try it, as a puzzle: the first try counts, and Next brings another."""

from collections.abc import Callable, Sequence

from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action
from cabinet.frontend.review.try_it import Question, Stage, TryIt
from cabinet.frontend.ui.panel import Block, Panel, Text
from cabinet.frontend.ui.screen import Control, Effect
from cabinet.render import palette
from cabinet.render.monitor import FPS

Record = Callable[[bool, bool], str]
"""It takes whether a try got away and whether it was the first, and returns what to say."""


class PuzzleScreen(TryIt):
    def __init__(
        self, ui: Ui, question: Question, title: str, record: Record, go_on: Effect
    ) -> None:
        super().__init__(ui, question)
        self._title = title
        self._record = record
        self._go_on = go_on
        self._has_tried = False
        self._standing = ""

    def title(self) -> str:
        return self._title

    def controls(self) -> Sequence[Control]:
        """Enter never gives a puzzle up, since it is also the press that brings one."""
        controls = super().controls()
        if self.stage is Stage.READY:
            return [controls[0]._replace(actions=(Action.XRAY,)), *controls[1:]]
        if self.stage is Stage.PLAYING and not self._has_tried:
            return [controls[0]._replace(label="Give up", effect=self.tell)]
        return [Control("Next", self._go_on, (Action.NEXT_LEVEL,), when=self.is_menu), *controls]

    def panel(self) -> Panel:
        panel = super().panel()
        if self.stage is Stage.READY:
            return panel._replace(words=(*panel.words, Text(self._situation())))
        return panel

    def answer_words(self) -> Sequence[Block]:
        return [*super().answer_words(), Text(self._standing, palette.YELLOW)]

    def on_result(self, got_away: bool) -> None:
        self._standing = self._record(got_away, not self._has_tried)
        self._has_tried = True

    def tell(self) -> None:
        if not self._has_tried:
            self.on_result(False)
        super().tell()
        self.cursor = 0

    def _situation(self) -> str:
        """What a player in a game would know, and a still picture does not show."""
        wave, frames = self.board.wave, self.question.until - self.board.frame
        mode = "scatter" if wave.scatter else "chase"
        if wave.frames_left is not None and wave.frames_left < frames and not self.board.energized:
            mode += f", and turn round in {wave.frames_left / FPS:.1f} s"
        goal = f"Stay alive for {plural(round(frames / FPS), 'second')}."
        return f"Level {self.board.level}. The ghosts {mode}. {goal}"
