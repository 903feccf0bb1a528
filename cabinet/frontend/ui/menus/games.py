"""My games: the saved games with their retries, and the top tens."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Final

from cabinet.formats import mame_inp
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.review import open_progress, open_review
from cabinet.frontend.saves.top_ten import Entry, top_ten_key
from cabinet.frontend.saves.views import is_clutter
from cabinet.frontend.ui.saved_games import (
    both_scores,
    delete_games,
    is_in_hand,
    load_game,
    points_by_player,
)
from cabinet.frontend.ui.screens.confirm import confirm, confirm_leaving_game
from cabinet.frontend.ui.screens.initials import InitialsScreen, ask_for_initials
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled, link_item, open_page
from cabinet.frontend.ui.screens.starting import continue_game
from cabinet.frontend.ui.screens.top_ten import as_initials
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch import WatchScreen

_GAMES_PER_PAGE: Final = 50
_STATUS: Final = {
    Status.UNFINISHED: "UNFINISHED",
    Status.LEFT: "UNFINISHED",
    Status.STOPPED: "STOPPED",
    Status.OVER: "",
}


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _when(game: GameInfo) -> str:
    """A replay from elsewhere has no date, and is known by its file's name."""
    return game.date or game.file.rpartition("/")[2][:24].encode("ascii", "replace").decode()


class _Pager:
    """Shows a long list a page at a time, so that its length costs nothing."""

    def __init__(self) -> None:
        self._page = 0

    def items(self, games: Sequence[GameInfo], item: Callable[[GameInfo], Item]) -> list[Item]:
        pages = (len(games) - 1) // _GAMES_PER_PAGE + 1
        self._page = max(min(self._page, pages - 1), 0)
        first = self._page * _GAMES_PER_PAGE
        items = [item(game) for game in games[first : first + _GAMES_PER_PAGE]]
        if pages > 1:
            turn = partial(self._turn, pages)
            help = f"{len(games)} games, the newest first."
            items.insert(0, Item("PAGE", turn, help, f"{self._page + 1}/{pages}"))
        return items

    def _turn(self, pages: int, way: int) -> None:
        self._page = (self._page + way) % pages


class GamesMenu:
    def __init__(self, ui: Ui, current: CurrentGame) -> None:
        self._ui = ui
        self._current = current
        self._library = ui.library
        self._mazes = ui.saves.dealt_mazes
        self._key = top_ten_key(current.settings)
        """The top ten on show."""

    def open(self) -> None:
        self._ui.saves.refresh()
        open_page(self._ui, partial(self._list, _Pager()))

    def _list(self, pager: _Pager) -> Page:
        ui, games = self._ui, self._library.originals()
        lines: tuple[str, ...] = ()
        if not self._library.is_readable:
            lines = ("Storage cannot be read, so earlier games are not shown.",)
        elif not games:
            lines = ("Every game that you play is saved here.",)
        items = [
            Item("TOP TEN", lambda _: self._open_top_ten(), "Any record can be watched."),
            Item("PROGRESS", lambda _: open_progress(ui), "Your scores and levels over time."),
        ]
        if self._library.clutter():
            help = "Delete short retries and the autopilot's games. It asks first."
            items.append(Item("CLEAR OUT", lambda _: self._ask_to_clear_out(), help))
        return Page(
            "MY GAMES", [*items, *pager.items(games, self._game_item), back_item(ui)], lines
        )

    def _game_item(self, game: GameInfo) -> Item:
        retries = len(self._library.retries_of(game))
        points = points_by_player(game)
        label = f"{game.score:7}  LEVEL {game.level}" if game.level else f"{game.score or '?':>7}"
        words = (
            _when(game),
            "RETRY" if game.retry_of else "",
            "AUTOPILOT" if game.autopilot else _STATUS[game.status],
            _counted(retries, "RETRY", "RETRIES") if retries else "",
            "RECORD" if self._records(game) else "",
        )
        return Item(
            f"{points[0]:7}  VS {points[1]}" if len(points) == 2 else label,
            lambda _: open_page(self._ui, partial(self._game_page, game)),
            self._mazes.with_names(game.settings)[:130],
            detail="  ".join(filter(None, words)),
        )

    def _records(self, game: GameInfo) -> list[tuple[int, Entry]]:
        """The game's places in its top ten."""
        table = enumerate(self._library.top_ten(game.settings), 1)
        return [(place, entry) for place, entry in table if entry.game.file == game.file]

    def _game_page(self, listed: GameInfo) -> Page:
        ui, game = self._ui, self._library.latest(listed)
        items = []
        if game.status is not Status.OVER:
            items.append(Item("CONTINUE", lambda _: self._continue(game)))
        if game.frames:
            items += self._replay_items(game)
        if retries := len(self._library.retries_of(game)):
            help = f"{_counted(retries, 'retry', 'retries')} after a rewind."
            items.append(link_item(ui, "RETRIES", partial(self._retries, game, _Pager()), help))
        if is_clutter(game):
            keep = Item(
                "KEEP",
                lambda _: self._library.keep(game, not game.kept),
                "Clear out spares a kept game.",
                "YES" if game.kept else "NO",
                is_switch=True,
            )
            items.append(keep)
        items += [Item("DELETE", lambda _: self._ask_to_delete(game)), back_item(ui)]
        lines = [f"Level {game.level}, {_when(game)}" if game.level else _when(game)]
        lines.append(self._mazes.with_names(game.settings))
        if len(points := points_by_player(game)) == 2:
            lines.insert(0, both_scores(points))
        if not game.frames:
            lines.append("It has no replay.")
        return Page(f"{game.score} POINTS", items, tuple(lines))

    def _retries(self, game: GameInfo, pager: _Pager) -> Page:
        items = pager.items(self._library.retries_of(game), self._game_item)
        lines = (f"Of the game of {game.score} points, {_when(game)}.",)
        return Page("RETRIES", [*items, back_item(self._ui)], lines)

    def _continue(self, game: GameInfo) -> None:
        ui, current = self._ui, self._current
        if is_in_hand(ui, current, game) and current.session.is_running:
            ui.stack.close_all()
            ui.stack.top.pause()
        else:
            go = partial(continue_game, ui, current, game)
            confirm_leaving_game(ui, current, "CONTINUE THAT ONE", go)

    def _replay_items(self, game: GameInfo) -> list[Item]:
        items = [
            Item("WATCH", lambda _: self._watch(game)),
            Item("REVIEW", lambda _: self._review(game), "Why each life was lost, and a way out."),
        ]
        if (save_file := self._ui.platform.save_file) is not None:
            help = "As a recording that MAME can play."
            items.append(
                Item("SAVE FOR MAME", lambda _: self._save_for_mame(game, save_file), help)
            )
        return items

    def _review(self, game: GameInfo) -> None:
        if (loaded := load_game(self._ui, game)) is not None:
            open_review(self._ui, loaded.replay, loaded.info.start)

    def _save_for_mame(self, game: GameInfo, save_file: Callable[[str, bytes], object]) -> None:
        ui = self._ui
        if (loaded := load_game(ui, game)) is None:
            return
        settings = loaded.replay.settings
        title, lines = "NOT SAVED", [f"MAME cannot play it: {mame_inp.why_unplayable(settings)}."]
        if mame_inp.why_unplayable(settings) is None:
            try:
                place = str(save_file(f"cabinet-{game.score}.inp", loaded.replay.to_mame()))
            except OSError as error:
                lines = [f"The file cannot be written: {error.strerror or error}."]
            else:
                command = f"mame {mame_inp.set_name(settings)} -playback {PurePath(place).name}"
                title = "SAVED FOR MAME"
                lines = [f"`{place}`", "Put it in MAME's `inp` folder, and run:", f"`{command}`"]
        open_page(ui, lambda: Page(title, [back_item(ui)], tuple(lines)))

    def _watch(self, game: GameInfo) -> None:
        ui = self._ui
        if (loaded := load_game(ui, game)) is not None:
            timeline = ui.saves.autosave.timeline_of(loaded)
            ui.stack.push(WatchScreen(ui, self._current, timeline, start=loaded.info.start))

    def _ask_to_delete(self, game: GameInfo) -> None:
        def delete() -> None:
            delete_games(self._ui, self._current, [game])
            self._ui.stack.pop()

        title, warning = "DELETE THIS GAME?", " ".join(self._what_goes(game))
        confirm(self._ui, title, warning, "LEAVE IT", "DELETE IT", delete, is_destructive=True)

    def _what_goes(self, game: GameInfo) -> Iterator[str]:
        library = self._library
        points = " and ".join(map(str, points_by_player(game)))
        yield f"The game of {points} points would be gone for good."
        forks = [fork for fork in library.forks(game.id) if fork.file != game.file]
        shared = {pair for fork in forks for pair in enumerate(s.points for s in fork.scores)}
        for index, (points_counted, _, initials) in enumerate(game.scores):
            if not points_counted or (index, points_counted) in shared:
                continue
            if place := library.place(Entry(game, index + 1)):
                score = f"{as_initials(initials)} {points_counted}"
                yield f"So would no. {place} in the top ten: {score}."
            elif points_counted == library.high_score(game.settings):
                yield f"So would its high score of {points_counted}."
        if (copies := len(library.files_of(game))) > 1:
            yield f"All {copies} of its files would go."
        if game.date and library.is_edited(game):
            yield "So would any comments or edits of yours."
        if library.retries_of(game):
            yield "Its retries would stay."

    def _ask_to_clear_out(self) -> None:
        ui, current, library = self._ui, self._current, self._library
        is_running = current.session.is_running
        games = [
            game
            for game in library.clutter()
            if not (is_running and is_in_hand(ui, current, game))
            and len(library.files_of(game)) == 1
            and not library.is_edited(game)
        ]
        if not games:
            ui.notices.say("CLEAR OUT SPARES THE GAME IN PLAY, AND ANY THAT YOU COPIED OR EDITED")
            return
        piloted = sum(game.autopilot for game in games)
        kinds = (
            (len(games) - piloted, "retry of under a minute", "retries of under a minute"),
            (piloted, "game by the autopilot", "games by the autopilot"),
        )
        what = " and ".join(_counted(*kind) for kind in kinds if kind[0])
        warning = f"{what} would be gone for good. No score in a top ten would go."
        delete = partial(delete_games, ui, current, games)
        confirm(ui, "CLEAR OUT?", warning, "LEAVE THEM", "DELETE THEM", delete, is_destructive=True)

    def _open_top_ten(self) -> None:
        open_page(self._ui, self._top_ten)
        ask_for_initials(self._ui, self._current, then=lambda: None)

    def _top_ten(self) -> Page:
        keys = sorted({self._key, *self._library.top_tens()})
        table = self._library.top_ten(self._key)
        items = [self._record_item(place, entry) for place, entry in enumerate(table, 1)]
        if len(keys) > 1:
            tables = Item(
                "SETTINGS",
                lambda way: setattr(self, "_key", cycled(keys, self._key, way)),
                "Each set of settings has its own top ten.",
                f"{keys.index(self._key) + 1}/{len(keys)}",
            )
            items.insert(0, tables)
        lines = (self._mazes.with_names(self._key), *([] if table else ["No score yet."]))
        return Page("TOP TEN", [*items, back_item(self._ui)], lines)

    def _record_item(self, place: int, entry: Entry) -> Item:
        points, level, initials = entry.score
        return Item(
            f"{place:2} {as_initials(initials)} {points:8}",
            lambda _: open_page(self._ui, partial(self._record_page, entry)),
            detail=f"LEVEL {level}  {entry.game.date}" if level else "AN OLD HIGH SCORE",
        )

    def _record_page(self, listed: Entry) -> Page:
        ui = self._ui
        table = self._library.top_ten(listed.game.settings)
        entry = next((each for each in table if each.key == listed.key), listed)
        items = [
            Item("ENTER INITIALS", lambda _: ui.stack.push(InitialsScreen(ui, entry))),
            back_item(ui),
        ]
        if entry.game.frames:
            items[:0] = self._replay_items(entry.game)
        lines = () if entry.game.frames else ("It has no replay.",)
        return Page(f"{as_initials(entry.score.initials)} {entry.score.points}", items, lines)
