"""The ways into puzzles, and which puzzle comes next in each."""

import random
from collections.abc import Iterable
from datetime import date
from functools import partial
from itertools import chain
from typing import Final

from cabinet import puzzles
from cabinet.board import Board
from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.play.title import daily_puzzle, today
from cabinet.frontend.puzzles.results import PuzzleResult, Results
from cabinet.frontend.puzzles.screen import PuzzleScreen, Record
from cabinet.frontend.review.progress import read_deaths, saved_analysis
from cabinet.frontend.review.screen import question_of
from cabinet.frontend.review.try_it import Question
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.panel import Figure, Text
from cabinet.frontend.ui.screen import Control, Effect
from cabinet.puzzles import Puzzle, Theme
from cabinet.puzzles.puzzle import FRAMES_TO_SURVIVE
from cabinet.render import palette
from cabinet.review import words
from cabinet.review.way_out import trace
from cabinet.work import Work

_TIPS: Final = words.TIPS | {
    Theme.REVERSAL: "When a wave ends, every ghost turns round.",
    Theme.OUTRUN: "With a ghost close behind, take corners early: you gain at each.",
}
_GRADED: Final = Text("Puzzles are graded by how simulated players fare.", palette.GREY)


def open_puzzles(ui: Ui) -> None:
    visit = PuzzleVisit(ui)
    results = visit.results
    ui.stack.open_menu(
        "Puzzles",
        lambda: [
            Control("Next puzzle", visit.open_rated, detail=_solved(results.first_tries.values())),
            daily_puzzle(ui)._replace(effect=partial(visit.open_named, "daily")),
            Control("My mistakes", visit.open_mistake, detail=_solved(*results.mistakes.values())),
        ],
        lambda: [Figure("Your rating", str(results.rating)), _GRADED],
    )


def open_puzzle(ui: Ui, word: str) -> None:
    """`word` is one that `puzzles.named` takes."""
    PuzzleVisit(ui).open_named(word)


def open_three(ui: Ui, theme: str) -> None:
    PuzzleVisit(ui).open_of_theme(theme, 1)


class PuzzleVisit:
    def __init__(self, ui: Ui) -> None:
        self.results = Results(ui)
        self._ui = ui
        self._shown: set[int] = set()
        self._blameless: set[str] = set()
        """Deaths in which the review finds no mistake."""

    def open_named(self, word: str) -> None:
        self._open(self._daily() if word.lower() == "daily" else puzzles.named(word))

    def open_rated(self) -> None:
        self._open(self._pick(puzzles.shipped()))

    def open_of_theme(self, theme: str, count: int) -> None:
        puzzle = self._pick(each for each in puzzles.shipped() if each.theme == theme)
        go_on = partial(self.open_of_theme, theme, count + 1) if count < 3 else self._ui.stack.pop
        self._open(puzzle, f"Puzzle {count} of 3", go_on)

    def open_mistake(self) -> None:
        def show(found: tuple[str, Question] | None) -> None:
            if found is None:
                self._ui.notices.say("No mistake is due. Play a game, or come back tomorrow.")
            else:
                record = partial(self._record_mistake, found[0])
                self._show(found[1], "My mistakes", record, self.open_mistake)

        self._ui.stack.wait_for("Finding a mistake", self._find_mistake(), show)

    def _record_mistake(self, name: str, got_away: bool, is_first: bool) -> str:
        if is_first:
            self.results.add(name, got_away)
        days = round((self.results.due(name) - self._ui.platform.now()) / 86_400)
        return f"This comes back in {plural(days, 'day')}." if days else "This comes back soon."

    def _daily(self) -> Puzzle:
        return puzzles.daily(date.fromordinal(today(self._ui)))

    def _pick(self, among: Iterable[Puzzle]) -> Puzzle:
        """An untried puzzle near the player's rating, and not the one of the day."""
        results, kept_out = self.results, {*self._shown, self._daily().number}
        return min(
            among,
            key=lambda each: (
                each.number in kept_out,
                str(each.number) in results.first_tries,
                abs(each.rating - results.rating) + random.randrange(100),
            ),
        )

    def _open(self, puzzle: Puzzle, title: str = "", go_on: Effect | None = None) -> None:
        results, day = self.results, today(self._ui) if puzzle == self._daily() else 0

        def record(got_away: bool, is_first: bool) -> str:
            before = results.rating
            if is_first or (day and got_away):
                results.add(str(puzzle.number), got_away, puzzle.rating, day)
            change = f" ({results.rating - before:+})" if results.rating != before else ""
            run = daily_puzzle(self._ui).detail if got_away else "Get away, and today counts."
            return f"Your rating: {results.rating}{change}. {run if day else ''}".strip()

        solution = puzzle.solution
        board, exits = Board(solution.settings), tuple(puzzle.odds)
        way_out = trace(board, bytes(solution.frames(0, FRAMES_TO_SURVIVE)))
        if way_out.theme is not puzzle.theme:
            way_out = way_out._replace(place=None)
        tile, tip = board.pacman_tile, _TIPS[puzzle.theme]
        question = Question(board, FRAMES_TO_SURVIVE, tile, exits, puzzle.odds, way_out, tip)
        self._shown.add(puzzle.number)
        title = title or ("Daily puzzle" if day else f"Puzzle {puzzle.number}")
        self._show(question, title, record, go_on or self.open_rated)

    def _show(self, question: Question, title: str, record: Record, go_on: Effect) -> None:
        stack, screen = self._ui.stack, PuzzleScreen(self._ui, question, title, record, go_on)
        (stack.replace if isinstance(stack.top, PuzzleScreen) else stack.push)(screen)

    def _find_mistake(self) -> Work[tuple[str, Question] | None]:
        """One that is due, or else a new one, or else one that was failed a moment ago."""
        ui, results = self._ui, self.results
        due = [name for name in results.mistakes if results.due(name) <= ui.platform.now()]
        if found := (yield from self._any_of(due)):
            return found
        for game in random.sample(ui.library.played(), len(ui.library.played())):
            lives = (yield from read_deaths(ui, Entry.all_of(game)[:1])).get(game, ())
            names = {f"{game.id} {life.frame}" for life in lives}
            if found := (yield from self._any_of(names - results.mistakes.keys())):
                return found
        failed = [name for name, tries in results.mistakes.items() if not tries[-1].is_solved]
        return (yield from self._any_of(failed))

    def _any_of(self, names: Iterable[str]) -> Work[tuple[str, Question] | None]:
        games = {game.id: game for game in self._ui.library.played()}
        for name in sorted(set(names) - self._blameless, key=lambda _: random.random()):
            id, _, frame = name.rpartition(" ")
            if id in games and frame.isdecimal():
                found = yield from saved_analysis(self._ui, games[id], int(frame))
                if found is not None and found[1].mistake is not None:
                    return name, question_of(found[1])
                self._blameless.add(name)
        return None


def _solved(*tries: Iterable[PuzzleResult]) -> str:
    solved = [each.is_solved for each in chain(*tries)]
    return f"{sum(solved)} of {len(solved)} solved" if solved else ""
