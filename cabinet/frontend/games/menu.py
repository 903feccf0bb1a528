"""My games with the top tens, and the list of practice, which is kept apart from them."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cabinet.board import Settings
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.games.page import delete, open_game_page
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.panel import Panel, Text
from cabinet.frontend.ui.screen import Control, Screen, choice
from cabinet.render.monitor import FPS

_PER_PAGE: Final = 50
_SHORT_PRACTICE: Final = 60 * FPS


def open_games(ui: Ui) -> None:
    ui.stack.push(GamesScreen(ui))


def open_practice_menu(ui: Ui) -> None:
    ui.stack.push(PracticeListScreen(ui))


def _is_clutter(practice: GameInfo) -> bool:
    """Whether Clear out takes it: the autopilot's games, and practice of under a minute."""
    is_short = practice.practice_start > max(practice.frames - _SHORT_PRACTICE, 0)
    return (practice.autopilot or is_short) and not (
        practice.kept or practice.status is Status.MARK
    )


class _ListScreen(Screen):
    """Shows a long list a page at a time, so that its length costs nothing."""

    def __init__(self, ui: Ui) -> None:
        ui.saves.refresh()
        self._ui = ui
        self._page = 1

    def _rows(self, games: Sequence[GameInfo]) -> list[Control]:
        pages = range(1, max(len(games) - 1, 0) // _PER_PAGE + 2)
        self._page = min(self._page, pages[-1])
        pager = choice("Page", pages, self._page, partial(setattr, self, "_page"))
        first = (self._page - 1) * _PER_PAGE
        rows = map(self._row, games[first : first + _PER_PAGE])
        return [pager._replace(when=len(pages) > 1), *rows, self._ui.stack.back()]

    def _row(self, game: GameInfo) -> Control:
        notes = [game.when]
        if game.is_practice:
            group = "Marks" if game.status is Status.MARK else "Earlier practice"
            notes += ["autopilot"] if game.autopilot else []
        else:
            group = "Games"
            notes += [] if game.status is Status.OVER else ["unfinished"]
            entries = Entry.all_of(game)
            notes += [
                f"{e.name} is no. {place}" for e in entries if (place := self._ui.library.place(e))
            ]
        return Control(
            game.summary,
            partial(open_game_page, self._ui, game),
            detail=", ".join(notes),
            help=self._ui.saves.generated_mazes.with_names(game.settings),
            group=group,
        )


class GamesScreen(_ListScreen):
    def controls(self) -> Sequence[Control]:
        ui = self._ui
        return [
            Control("Top ten", lambda: ui.stack.push(TopTenScreen(ui))),
            Control("Progress", ui.opener("progress"), help="Your scores and deaths over time."),
            Control("Export or import", ui.opener("backup"), when=bool(ui.platform.save_file)),
            *self._rows(ui.library.played()),
        ]

    def panel(self) -> Panel:
        library = self._ui.library
        words = "Every game that you play is saved here."
        if not library.is_readable:
            words = "Storage cannot be read, so earlier games are not shown."
        return Panel("My games", () if library.played() else (Text(words),), is_wide=True)


class PracticeListScreen(_ListScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._level = ui.arcade.settings.level

    def controls(self) -> Sequence[Control]:
        ui, practice = self._ui, self._ui.library.practice()
        levels = Settings.parameters["level"].choices
        choose_level = partial(setattr, self, "_level")
        return [
            Control(f"Practise level {self._level}", ui.opener("practice at a level", self._level)),
            choice("Level", levels, self._level, choose_level, help="Before 1 comes 256."),
            Control(
                "Clear out",
                self._clear_out,
                when=any(map(_is_clutter, practice)),
                help="Deletes short practice and the autopilot's games. It asks first.",
            ),
            *self._rows(practice),
        ]

    def panel(self) -> Panel:
        words = Text("Practice has a board of its own, and is never in a top ten.")
        return Panel("Practice", (words,), is_wide=True)

    def _clear_out(self) -> None:
        ui, library = self._ui, self._ui.library
        games = [
            game
            for game in filter(_is_clutter, library.practice())
            if not (game.copies or library.is_edited(game))
        ]
        if not games:
            ui.notices.say("Clear out spares whatever you have copied or edited.")
            return
        piloted = sum(game.autopilot for game in games)
        kinds = (len(games) - piloted, "short practice run"), (piloted, "autopilot game")
        what = " and ".join(plural(*kind) for kind in kinds if kind[0])
        cost = f"{what} would be gone for good. Marks stay."
        ui.stack.confirm("Clear out?", cost, "Keep them", "Delete them", partial(delete, ui, games))


class TopTenScreen(Screen):
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._key = ui.arcade.top_ten_key

    def controls(self) -> Sequence[Control]:
        ui = self._ui
        keys = sorted({self._key, *ui.library.top_tens()})
        tables = choice(
            "Settings",
            keys,
            self._key,
            partial(setattr, self, "_key"),
            spell=lambda key: f"{keys.index(key) + 1} of {len(keys)}",
            help="Each speed and each set of settings has its own top ten.",
        )
        rows = [
            Control(
                f"{place}. {entry.name}  {entry.score.points:,}",
                partial(open_game_page, ui, entry.game),
                detail=f"Level {entry.score.level}, {entry.game.when}" if entry.score.level else "",
            )
            for place, entry in enumerate(ui.library.top_ten(self._key), 1)
        ]
        return [tables._replace(when=len(keys) > 1), *rows, ui.stack.back()]

    def panel(self) -> Panel:
        words = self._ui.saves.generated_mazes.with_names(self._key)
        if not self._ui.library.top_ten(self._key):
            words += " No scores yet."
        return Panel("Top ten", (Text(words),), is_wide=True)
