"""The menu's first page, and what closing it does."""

from collections.abc import Callable
from functools import partial

from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui.menus.games import GamesMenu
from cabinet.frontend.ui.menus.learn import learn_page
from cabinet.frontend.ui.menus.options import options_page
from cabinet.frontend.ui.menus.practice import PracticeMenu
from cabinet.frontend.ui.menus.settings import SettingsMenu
from cabinet.frontend.ui.saved_games import score_and_level, unfinished_game
from cabinet.frontend.ui.screens.confirm import confirm, confirm_leaving_game
from cabinet.frontend.ui.screens.initials import ask_for_initials
from cabinet.frontend.ui.screens.menu import Item, Page, link_item, open_page
from cabinet.frontend.ui.screens.starting import continue_game, start_new_game
from cabinet.frontend.ui.screens.ui import Ui


class MainMenu:
    """One visit to the menu."""

    def __init__(self, ui: Ui, current: CurrentGame) -> None:
        self._ui = ui
        self._current = current
        self._settings_before = current.settings
        self._settings = SettingsMenu(ui, current)
        self._practice = PracticeMenu(ui, current, self._close)

    def open(self) -> None:
        self._ui.saves.autosave.save(check_file=True)
        self._ui.saves.refresh()
        open_page(self._ui, self._page)

    def _page(self) -> Page:
        ui, current = self._ui, self._current
        items = [
            self._first_item(),
            Item("NEW GAME", lambda _: self._ask_for_new_game(1)),
            Item("NEW GAME FOR TWO", lambda _: self._ask_for_new_game(2), "Players take turns."),
            self._settings.level_item(),
            Item(
                "MY GAMES",
                lambda _: GamesMenu(ui, current).open(),
                "Your saved games, and the top ten.",
            ),
            link_item(
                ui, "PRACTICE", self._practice.page, "Rewind, slow motion, X-ray, autopilot."
            ),
            link_item(
                ui,
                "WATCH AND LEARN",
                lambda: learn_page(ui, current),
                "The best game, lessons and the pattern coach.",
            ),
            link_item(ui, "SETTINGS", self._settings.page, "Lives, difficulty, speed and maze."),
            link_item(ui, "OPTIONS", lambda: options_page(ui), "Controls, sound and picture."),
        ]
        if ui.is_kiosk:
            items = [item for item in items if item.label != "PRACTICE"]
        if (leave := ui.platform.quit) is not None:
            items.append(self._quit_item(leave))
        return Page("CABINET", items, leave=self._close)

    def _quit_item(self, leave: Callable[[], None]) -> Item:
        ui = self._ui

        def quit_if_saved() -> None:
            ui.saves.flush()
            if ui.saves.has_unsaved:
                warning = "Some games, initials or options cannot be saved, and would be lost."
                confirm(
                    ui, "QUIT?", warning, "STAY", "QUIT AND LOSE THEM", leave, is_destructive=True
                )
            else:
                leave()

        def act(_: int) -> None:
            if not ask_for_initials(ui, self._current, then=quit_if_saved):
                quit_if_saved()

        help = "Something is not saved." if ui.saves.has_unsaved else "Your games are saved."
        return Item("QUIT", act, help)

    def _first_item(self) -> Item:
        session = self._current.session
        if session.is_running:
            return Item("RESUME", lambda _: self._close(session.resume))
        if (game := unfinished_game(self._ui, self._current)) is None:
            return Item("BACK", lambda _: self._close())
        return Item(
            "CONTINUE",
            lambda _: continue_game(self._ui, self._current, game),
            f"Your game of {game.date}.",
            detail=score_and_level(game),
        )

    def _close(self, then: Callable[[], None] = lambda: None) -> None:
        """Only `then` can set the game going: going back leaves it paused."""
        current = self._current

        def close() -> None:
            self._ui.stack.close_all()
            current.apply_settings()
            then()

        is_changed = current.settings not in (self._settings_before, current.session.board.settings)
        if is_changed and current.session.is_running:
            reason = "The new settings are for a new game, now or later. "
            confirm_leaving_game(
                self._ui, current, "NEW GAME NOW", self._new_game, close, reason=reason
            )
        else:
            close()

    def _ask_for_new_game(self, players: int) -> None:
        ui, start = self._ui, partial(self._new_game, players)
        confirm_leaving_game(ui, self._current, "NEW GAME", start, ui.stack.close_all)

    def _new_game(self, players: int = 1) -> None:
        start_new_game(self._ui, self._current, players, self._practice.choose_again)
