"""The progress page: scores and levels from game to game, and the commonest kind of death."""

import textwrap
from collections.abc import Sequence
from operator import attrgetter
from typing import Final, NamedTuple

from cabinet.board import Direction, screen
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.review.findings import SECONDS_PER_UPDATE, run_for
from cabinet.frontend.review.habits import Habits
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.review import words
from cabinet.work import Work

_LEFT: Final = 8
_WIDTH: Final = WIDTH - 2 * _LEFT
_LETTERS: Final = _WIDTH // 8
_MOST_BARS: Final = _WIDTH // 4
_WIDEST_BAR: Final = 16
_SLICE: Final = 500
_FOOT: Final = HEIGHT - 10


class Bar(NamedTuple):
    """One game, or with many games a run of them."""

    mean: float
    best: int


class Plots(NamedTuple):
    games: list[GameInfo]
    scores: list[Bar]
    levels: list[Bar]
    habits: Habits


def bars(values: Sequence[int]) -> list[Bar]:
    count = min(len(values), _MOST_BARS)
    runs = [values[len(values) * n // count : len(values) * (n + 1) // count] for n in range(count)]
    return [Bar(sum(run) / len(run), max(run)) for run in runs]


def _is_plotted(game: GameInfo) -> bool:
    """The player's own games, played out or given up with a score. A retry is not another game."""
    has_ended = game.status is Status.OVER or (game.scores and game.status is not Status.UNFINISHED)
    return bool(has_ended and game.date) and not (game.autopilot or game.retry_of)


def open_progress(ui: Ui) -> None:
    ui.stack.push(ProgressPage(ui))


class ProgressPage(Screen):
    """Each top ten's games have their own page, and so have the practice games of its settings."""

    is_menu = True

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._tables: list[list[GameInfo]] = []
        self._table = 0
        self.plots: Plots | None = None
        """None for a moment, while a long list of games is sorted."""
        self._work = self._open()

    def _open(self) -> Work[None]:
        by_settings: dict[tuple[str, bool], list[GameInfo]] = {}
        for count, game in enumerate(self._ui.library.games()):
            if _is_plotted(game):
                by_settings.setdefault((game.settings, bool(game.scores)), []).append(game)
            if count % _SLICE == 0:
                yield
        self._tables = list(by_settings.values()) or [[]]
        yield from self._plot()

    def _plot(self) -> Work[None]:
        games = sorted(self._tables[self._table], key=attrgetter("date", "saved"))
        yield
        scores, levels = bars([game.score for game in games]), bars([game.level for game in games])
        self.plots = Plots(games, scores, levels, Habits(self._ui.saves, games))
        yield from self.plots.habits.run()

    def _show(self, table: int) -> None:
        self._table, self._work = table % len(self._tables), self._plot()

    def press(self, press: Press) -> None:
        has_others = len(self._tables) > 1
        match press:
            case Steer(Direction.LEFT | Direction.RIGHT as way) if has_others:
                self._show(self._table + way.delta[0])
            case Action.NEXT_LEVEL if has_others:
                self._show(self._table + 1)
            case Click(_, y) if has_others and y < _FOOT:
                self._show(self._table + 1)
            case Action.MENU | Action.BACK | Action.CONFIRM | Click():
                self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        run_for(self._work, SECONDS_PER_UPDATE)

    def panel(self) -> Panel:
        others = (Button(Action.NEXT_LEVEL, "Other games"),) * (len(self._tables) > 1)
        return Panel(buttons=(Button(Action.BACK, "Back"), *others))

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, WIDTH, HEIGHT, palette.BLACK)
        title = "PROGRESS"
        if len(self._tables) > 1:
            title = f"◀ PROGRESS {self._table + 1}/{len(self._tables)} ▶"
        font.large_centred(canvas, 4, title, screen.PINK)
        if self._ui.controls.device is not Device.TOUCH:
            key = self._ui.controls.name(Action.BACK) or self._ui.controls.name(Action.MENU)
            font.large_centred(canvas, _FOOT, f"{key}:BACK", screen.WHITE)
        if self.plots is None:
            return
        games, scores, levels, habits = self.plots
        if not games:
            _draw_words(canvas, 120, "Finish a game, and your scores will show here.", screen.WHITE)
            return
        settings = self._ui.saves.dealt_mazes.with_names(games[0].settings)
        settings = settings if games[0].scores else f"Practice: {settings}"
        font.centred(canvas, 15, settings.upper()[: WIDTH // font.LETTER], palette.GREY)
        _draw_plot(canvas, 26, 70, "SCORE", scores, palette.YELLOW)
        _draw_plot(canvas, 114, 36, "LEVEL", levels, palette.CYAN)
        first, last = games[0].date[:10], games[-1].date[:10]
        canvas.text(_LEFT, 165, first + last.rjust(_LETTERS - len(first)), screen.WHITE, clear=True)
        count = words.count_of(len(games), "game")
        if len(games) > len(scores):
            count += ": mean, best"
        font.large_centred(canvas, 176, count.upper(), screen.WHITE)
        _draw_habit(canvas, 198, habits)


def _draw_habit(canvas: Canvas, y: int, habits: Habits) -> None:
    kind = habits.commonest()
    if habits.counted < len(habits.games):
        _draw_words(canvas, y, f"Reading game {habits.counted + 1} of {len(habits.games)}")
        canvas.rect(_LEFT, y + 14, _WIDTH, 4, palette.DARK_GREY)
        done = _WIDTH * habits.counted // len(habits.games)
        canvas.rect(_LEFT, y + 14, done, 4, palette.YELLOW)
    elif kind is not None:
        _draw_words(canvas, y, "Your commonest death:")
        _draw_words(canvas, y + 12, words.KIND_NAMES[kind], screen.YELLOW)
        _draw_words(canvas, y + 24, f"{habits.kinds[kind]} of your last {habits.kinds.total()}")
        _draw_words(canvas, y + 42, words.TIPS[kind], screen.PEACH)


def _draw_words(canvas: Canvas, y: int, text: str, colour: int = screen.WHITE) -> None:
    for place, line in enumerate(textwrap.wrap(text.upper(), _LETTERS)):
        font.large_centred(canvas, y + 10 * place, line, colour)


def _draw_plot(
    canvas: Canvas, top: int, height: int, name: str, plotted: Sequence[Bar], shade: int
) -> None:
    """A bar is as high as its games' mean, and a white line above it is their best."""
    best, floor = max(bar.best for bar in plotted), top + 11 + height
    heading = name + f"BEST {best}".rjust(_LETTERS - len(name))
    canvas.text(_LEFT, top, heading, screen.WHITE, clear=True)
    pitch = min(_WIDTH // len(plotted), _WIDEST_BAR)
    left = _LEFT + (_WIDTH - pitch * len(plotted)) // 2
    for place, bar in enumerate(plotted):
        x, tall = left + pitch * place, max(round(height * bar.mean / max(best, 1)), 1)
        canvas.rect(x, floor - tall, pitch - 1, tall, shade)
        if bar.best > bar.mean:
            canvas.rect(x, floor - height * bar.best // best, pitch - 1, 1, palette.WHITE)
    canvas.rect(_LEFT, floor, _WIDTH, 1, palette.BLUE)
