"""The library's list of games, and the top tens."""

import textwrap
from functools import partial
from typing import Final

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.formats.state_json import Record
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.saves.records import score_key
from cabinet.frontend.ui.screens.confirm import confirm, confirm_leaving_game
from cabinet.frontend.ui.screens.initials import InitialsScreen, initials_of
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, link_item, open_page, turned
from cabinet.frontend.ui.screens.pause import continue_game, load_game
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch import WatchScreen

_STATUS: Final = {
    Status.UNFINISHED: "UNFINISHED",
    Status.LEFT: "UNFINISHED",
    Status.PRACTICE: "STOPPED",
    Status.OVER: "",
}


class GamesMenu:
    def __init__(self, ui: Ui, current: CurrentGame) -> None:
        self._ui = ui
        self._current = current
        self._library = current.library
        self._mazes = DealtMazes(ui.store)
        self._key = score_key(current.settings)
        """The top ten on show."""

    def open(self) -> None:
        self._current.refresh()
        open_page(self._ui, self._list)

    def _list(self) -> Page:
        records = {record.game for record in self._ui.store.records.all().values()}
        games = [self._game_item(game, game.name in records) for game in self._library.games()]
        lines: tuple[str, ...] = ()
        if not self._library.is_readable:
            lines = ("Storage cannot be read, so earlier games are not shown.",)
        elif not games:
            lines = ("Every game that you play is saved here.",)
        top_ten = link_item(self._ui, "TOP TEN", self._top_ten, "Any record can be watched.")
        return Page("MY GAMES", [top_ten, *games, back_item(self._ui)], lines)

    def _game_item(self, game: GameInfo, is_record: bool) -> Item:
        words = (
            game.date,
            "RETRY" * game.is_retry,
            _STATUS[game.status],
            "RECORD" * is_record,
            "KEPT" * game.kept,
        )
        return Item(
            f"{game.score:7}  LEVEL {game.level}",
            lambda _: open_page(self._ui, partial(self._game_page, game)),
            textwrap.shorten(self._mazes.with_names(game.settings), 130),
            detail="  ".join(filter(None, words)),
        )

    def _game_page(self, listed: GameInfo) -> Page:
        game = self._library.get(listed.name) or listed
        items = [
            Item("WATCH", lambda _: self._watch(game.name)),
            Item(
                "KEEP",
                lambda _: self._library.keep(game.name, not game.kept),
                "Newer games never push out a kept game, a record or an unfinished game.",
                "YES" if game.kept else "NO",
            ),
            Item("DELETE", lambda _: self._ask_to_delete(game)),
            back_item(self._ui),
        ]
        if game.status is not Status.OVER:
            items.insert(0, Item("CONTINUE", lambda _: self._continue(game.name)))
        lines = (f"Level {game.level}, {game.date}", self._mazes.with_names(game.settings))
        return Page(f"{game.score} POINTS", items, lines)

    def _continue(self, name: str) -> None:
        ui, current = self._ui, self._current
        if current.is_in_hand(name) and current.session.is_running:
            ui.stack.close_all()
            ui.stack.top.pause()
        else:
            confirm_leaving_game(
                ui, current, "CONTINUE THAT ONE", lambda: continue_game(ui, current, name)
            )

    def _watch(self, name: str) -> None:
        if (found := load_game(self._ui, self._current, name)) is not None:
            info, replay = found
            screen = WatchScreen(self._ui, self._current, Timeline(replay), start=info.start)
            self._ui.stack.push(screen)

    def _ask_to_delete(self, game: GameInfo) -> None:
        def delete() -> None:
            self._current.delete(game.name)
            self._ui.stack.pop()

        warning = f"The game of {game.score} points would be gone for good."
        confirm(self._ui, "DELETE THIS GAME?", warning, "LEAVE IT", "DELETE IT", delete)

    def _top_ten(self) -> Page:
        records = self._ui.store.records
        keys = sorted({self._key, *(record.settings for record in records.all().values())})
        table = records.table(self._key)
        items = [self._record_item(place, *entry) for place, entry in enumerate(table.items(), 1)]
        if len(keys) > 1:
            tables = Item(
                "SETTINGS",
                lambda way: setattr(self, "_key", turned(keys, self._key, way)),
                "Each set of settings has its own top ten.",
                f"{keys.index(self._key) + 1}/{len(keys)}",
            )
            items.insert(0, tables)
        lines = (self._mazes.with_names(self._key), *["No score yet."] * (not table))
        return Page("TOP TEN", [*items, back_item(self._ui)], lines)

    def _record_item(self, place: int, name: str, record: Record) -> Item:
        return Item(
            f"{place:2} {initials_of(record)} {record.score:8}",
            lambda _: open_page(self._ui, partial(self._record_page, name, record)),
            detail=f"LEVEL {record.level}  {record.date}" if record.game else "AN OLD HIGH SCORE",
        )

    def _record_page(self, name: str, listed: Record) -> Page:
        ui = self._ui
        record = ui.store.records.table(listed.settings).get(name, listed)
        enter = partial(InitialsScreen, ui, name, record)
        items = [Item("ENTER INITIALS", lambda _: ui.stack.push(enter())), back_item(ui)]
        if has_replay := self._library.get(record.game) is not None:
            items.insert(0, Item("WATCH", lambda _: self._watch(record.game)))
        lines = () if has_replay else ("Its replay is not here.",)
        return Page(f"{initials_of(record)} {record.score}", items, lines)
