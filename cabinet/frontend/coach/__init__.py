"""The pattern coach: the course of shipped patterns, and the page of one pattern."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cabinet.formats.pattern_text import level_words
from cabinet.formats.words import plural
from cabinet.frontend.coach.drill import Drill
from cabinet.frontend.coach.marks import draw_route
from cabinet.frontend.coach.progress import CHOICES, PatternProgress, choose, chosen
from cabinet.frontend.coach.screen import CoachScreen, speed_control
from cabinet.frontend.context import Ui
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Meter, Panel, Text
from cabinet.frontend.ui.screen import Control, Effect, Screen, choice
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.recording import converting
from cabinet.patterns.shipped_set import GOALS, shipped_patterns
from cabinet.replay import Replay
from cabinet.work import Work

_ABOUT: Final = {
    "clear": "A pattern is a fixed route that clears a level every time. These take every dot and "
    "fruit. The coach teaches ten turns at a time.",
    "score": "These take every point, with all the ghosts. With five lives they make the perfect "
    "game: 3,333,360.",
}
_HINTS_HELP: Final = "With Fade, a section has fewer hints after every two clean passes."


def open_course(ui: Ui) -> None:
    ui.stack.push(CourseScreen(ui))


def open_pattern(ui: Ui, pattern: Pattern, level: int | None = None) -> None:
    """Open a pattern's page, and go on into its coached game."""
    page = PatternScreen(ui, Drill(pattern, pattern.settings_on(level).level))
    ui.stack.push(page)
    page.practise()


def learn_level(ui: Ui, replay: Replay, level: int) -> None:
    """Coach the player in a level as a replay plays it, or say why it cannot be a pattern."""

    def convert() -> Work[Effect]:
        try:
            return partial(open_pattern, ui, (yield from converting(replay, level)))
        except ValueError as error:
            return partial(ui.notices.warn, f"There is no pattern to learn: {error}.")

    ui.stack.wait_for("Tracing the route", convert(), lambda then: then())


class CourseScreen(Screen):
    """The shipped patterns for the cabinet's difficulty and chip, with the progress in each."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._settings = ui.arcade.settings
        self._goals = GOALS[:1] if self._settings.rules.speed_up else GOALS
        goal, level = chosen(ui.preferences, "goal"), chosen(ui.preferences, "level")
        self._show(goal if goal in self._goals else GOALS[0])
        self.cursor = next(n for n, (d, _) in enumerate(self._rows, 1) if level in d.pattern.levels)

    def controls(self) -> Sequence[Control]:
        controls = [choice("Goal", self._goals, self._goal, self._choose_goal)]
        for drill, progress in self._rows:
            label = level_words(drill.pattern.levels).capitalize()
            detail = f"{plural(drill.turns, 'turn')}, {progress.share:.0%} learnt"
            controls.append(Control(label, partial(self._open, drill, progress), detail=detail))
        return [*controls, self._ui.stack.back()]

    def panel(self) -> Panel:
        passes = [section for _, progress in self._rows for section in progress.passes]
        done = sum(section.total > 0 for section in passes)
        meter = Meter(f"{done} of {len(passes)} sections passed", done / len(passes))
        settings = self._rows[0][0].pattern.settings
        extras = {
            "the hard setting": settings.changes(),
            "the speed-up chip": settings.rules.changes(),
        }
        names = " and ".join(name for name, is_on in extras.items() if is_on)
        about = _ABOUT[self._goal] + (f" They are for {names}." if names else "")
        return Panel("Coach", (meter, Text(about)))

    def _show(self, goal: str) -> None:
        drills = [Drill(each, each.levels[0]) for each in shipped_patterns(goal, self._settings)]
        self._goal = goal
        self._rows = [(drill, PatternProgress(self._ui.preferences, drill)) for drill in drills]

    def _choose_goal(self, goal: str) -> None:
        choose(self._ui.preferences, "goal", goal)
        self._show(goal)

    def _open(self, drill: Drill, progress: PatternProgress) -> None:
        if chosen(self._ui.preferences, "level") not in drill.pattern.levels:
            choose(self._ui.preferences, "level", drill.level)
        drill = Drill(drill.pattern, chosen(self._ui.preferences, "level"))
        self._ui.stack.push(PatternScreen(self._ui, drill, progress))


class PatternScreen(Screen):
    def __init__(self, ui: Ui, drill: Drill, progress: PatternProgress | None = None) -> None:
        self._ui = ui
        self._drill = drill
        self._progress = progress or PatternProgress(ui.preferences, drill)

    def controls(self) -> Sequence[Control]:
        ui, drill, progress = self._ui, self._drill, self._progress
        levels = sorted({*drill.pattern.levels, drill.level})
        sections = [*range(drill.sections), None]
        section = choice(
            "Section", sections, progress.section, progress.move_to, spell=_section_word
        )
        hints, set_hints = chosen(ui.preferences, "hints"), partial(choose, ui.preferences, "hints")
        return [
            Control("Practise", self.practise, help="A coached game sets no high score."),
            section,
            choice("Level", levels, drill.level, self._choose_level)._replace(when=len(levels) > 1),
            speed_control(ui),
            choice("Hints", CHOICES["hints"].choices, hints, set_hints, help=_HINTS_HELP),
            ui.stack.back(),
        ]

    def panel(self) -> Panel:
        drill, progress = self._drill, self._progress
        size = f"{plural(drill.turns, 'turn')} in {plural(drill.sections, 'section')}"
        meters = [Meter(f"{size}, {progress.share:.0%} learnt", progress.share)]
        if progress.section is not None:
            passes = progress.passes[progress.section]
            label = f"This section: {plural(passes.total, 'pass', 'passes')}"
            meters.append(Meter(label, passes.share))
        return Panel(level_words(drill.pattern.levels or (drill.level,)).capitalize(), (*meters,))

    def draw(self, canvas: Canvas) -> None:
        drill, legs = self._drill, self._drill.legs_of(self._progress.section)
        self._ui.draw_board(canvas, drill.board, is_still=True)
        draw_route(canvas, drill.legs[legs.start : legs.stop], most=None)

    def practise(self) -> None:
        ui, drill = self._ui, self._drill

        def begin(_: None) -> None:
            if drill.legs_of(self._progress.section):
                ui.stack.push(CoachScreen(ui, drill, self._progress))
            else:
                ui.notices.warn("Pac-Man does not get this far with the pattern.")

        ui.stack.wait_for("Getting ready", drill.prepare(), begin)

    def _choose_level(self, level: int) -> None:
        self._drill = Drill(self._drill.pattern, level)


def _section_word(section: int | None) -> str:
    return "All" if section is None else str(section + 1)
