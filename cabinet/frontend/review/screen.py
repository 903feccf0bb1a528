"""The review: a page for each death, and the table of levels. Nothing here touches the game."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held
from cabinet.frontend.review.try_it import Question, TryIt
from cabinet.frontend.ui.job import Job
from cabinet.frontend.ui.panel import Block, Plot, Table, Text
from cabinet.frontend.ui.screen import Control, Effect
from cabinet.render import palette
from cabinet.render.monitor import FPS
from cabinet.review import Death, Level, diagram, report, words
from cabinet.review.death import analyse
from cabinet.review.mistake import JUDGED_AFTER
from cabinet.timeline import Catch, Timeline
from cabinet.work import Work

Analysed = tuple[Timeline, Death]

_STILL_DYING: Final = 4 * FPS


def open_review(ui: Ui, timeline: Timeline, start: int = 0, frame: int | None = None) -> None:
    """Review what was played from `start` on, opening at the death at `frame` or after it."""
    timeline = timeline.copy()

    def prepare() -> Work[Effect]:
        yield from timeline.explore()
        catches = [catch for catch in timeline.deaths if catch.frame > start]
        levels = [level for level in timeline.levels if level.frame >= start]
        pages = DeathPages(ui, [_analysis(timeline, catch) for catch in catches], levels)
        if not catches:
            no_game = partial(ui.notices.say, "There is no game to review.")
            return pages.open_levels if levels else no_game
        place = sum(catch.frame < (frame or 0) - _STILL_DYING for catch in catches) % len(catches)
        yield from pages.works[place]
        return partial(pages.open, place)

    ui.stack.wait_for("Reviewing", prepare(), lambda show: show())


def _analysis(timeline: Timeline, catch: Catch) -> Work[Analysed | None]:
    return timeline, (yield from analyse(timeline, catch))


class DeathPages:
    """Deaths that are each worked out once: when their page is opened, or is about to be."""

    def __init__(
        self, ui: Ui, analyses: Sequence[Work[Analysed | None]], levels: Sequence[Level] = ()
    ) -> None:
        """An analysis returns None if its game cannot be read, and has then said so."""
        self.works = [self._keep(place, work) for place, work in enumerate(analyses)]
        self.levels = levels
        self._ui = ui
        self._found: dict[int, Analysed | None] = {}

    def open(self, place: int, *, replaces: bool = False) -> None:
        stack = self._ui.stack

        def show(_: None) -> None:
            if (found := self._found[place]) is not None:
                page = DeathScreen(self._ui, self, place, *found)
                (stack.replace if replaces else stack.push)(page)

        stack.wait_for("Reviewing", self.works[place], show)

    def open_levels(self) -> None:
        """The count of deaths is left out, so that the table fits a small phone."""
        rows = tuple(row[:-1] for row in report.level_rows(self.levels))
        totals = tuple(place for place, row in enumerate(rows) if row[0].startswith("Total"))
        table = Table(rows, report.LEVEL_COLUMNS[:-1], totals)
        self._ui.stack.open_menu("Levels", words=lambda: [table], is_wide=True)

    def _keep(self, place: int, analysis: Work[Analysed | None]) -> Work[None]:
        self._found[place] = yield from analysis


class DeathScreen(TryIt):
    def __init__(
        self, ui: Ui, pages: DeathPages, place: int, timeline: Timeline, death: Death
    ) -> None:
        super().__init__(ui, question_of(death))
        self.death = death
        self._pages = pages
        self._place = place
        self._timeline = timeline
        self._next_page = next(map(Job, pages.works[place + 1 :]), None)
        self._marks: Sequence[diagram.Shape] = ()
        values, marked, since = diagram.safety_plot(death)
        self._plot = Plot("Safety", values, 1, "", since, "Caught", marked)
        if death.mistake is None:
            self.tell()

    def title(self) -> str:
        player = f", player {self.death.player}" if self.board.players == 2 else ""
        return f"Death {self._place + 1} of {len(self._pages.works)}{player}"

    def more_controls(self) -> Sequence[Control]:
        pages, place = self._pages, self._place
        turn_to, is_last = partial(pages.open, replaces=True), place + 1 == len(pages.works)
        levels = Control("Levels", pages.open_levels, (Action.GO_TO_LEVEL,), bool(pages.levels))
        previous = Control("Previous", partial(turn_to, place - 1), (Action.PREVIOUS_LEVEL,))
        return [
            Control("Next", partial(turn_to, place + 1), (Action.NEXT_LEVEL,), when=not is_last),
            levels._replace(is_shown=self.is_menu or is_last),
            previous._replace(when=place > 0, is_shown=self.is_menu),
            Control("Practise", self._practise, (Action.TAKE_OVER,), is_shown=self.is_menu),
        ]

    def answer_words(self) -> Sequence[Block]:
        death = self.death
        advice, what = Text(words.advice(death), palette.GREEN), Text(words.what_happened(death))
        return [advice, *super().answer_words(), what, self._plot]

    def answer_marks(self) -> Sequence[diagram.Shape]:
        self._marks = self._marks or diagram.what_happened(self.death)
        return self._marks

    def update(self, frames: int, held: Held) -> None:
        super().update(frames, held)
        if self.sounding is None and self._next_page is not None:
            self._next_page.run(in_background=True)

    def _practise(self) -> None:
        self.ui.opener("practice", self._timeline.copy(), self.death.moment, is_paused=True)()


def question_of(death: Death) -> Question:
    board, until = death.board(death.moment), death.frame + JUDGED_AFTER
    tip = words.TIPS[death.theme]
    if (mistake := death.mistake) is None:
        return Question(board, until, death.tile, (), {}, None, tip)
    run_up = bytes(map(death.history.switches, range(death.moment, mistake.frame)))
    return Question(
        board, until, mistake.tile, mistake.exits, mistake.odds, mistake.way_out, tip, run_up
    )
