"""Progress: a player's scores from game to game, and their commonest kind of death."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final, NamedTuple

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Held
from cabinet.frontend.review.screen import Analysed, DeathPages
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.job import Job
from cabinet.frontend.ui.panel import Block, Meter, Panel, Plot, Table, Text
from cabinet.frontend.ui.screen import Control, Screen, choice
from cabinet.review import Kind, words
from cabinet.review.death import THEMES, analyse
from cabinet.review.history import History
from cabinet.review.kinds import classify, find_approach
from cabinet.work import Work

LATEST_GAMES: Final = 50
"""Deaths are read from this many games."""

_RECENT: Final = 10
"""The trend is the mean of this many games."""
_MOST_BARS: Final = 50
_CACHE: Final = "deaths-2"
"""Change its number when the kinds are told apart in another way."""
_MOST_CACHED: Final = 4 * LATEST_GAMES


class LostLife(NamedTuple):
    """A death, as far as Progress needs it and caches it."""

    frame: int
    player: int
    kind: Kind | None
    dots_eaten: int


def open_progress(ui: Ui) -> None:
    ui.stack.push(ProgressScreen(ui))


class ProgressScreen(Screen):
    """Each top ten's settings have a page, and so has the second player of their games for two."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._pages: dict[tuple[str, int], list[Entry]] = {}
        for game in ui.library.played():
            if game.date and game.status is not Status.UNFINISHED:
                for entry in Entry.all_of(game):
                    self._pages.setdefault((game.settings, entry.player), []).append(entry)
        self._turn_to(next(iter(self._pages), ("", 1)))

    def controls(self) -> Sequence[Control]:
        pages, kind = list(self._pages), self._commonest()
        controls = [Control("See those deaths", self._open_deaths, when=kind is not None)]
        if len(pages) > 1:
            names = {page: f"{place} of {len(pages)}" for place, page in enumerate(pages, 1)}
            games = choice("Games", pages, self._page, self._turn_to, spell=names.__getitem__)
            controls.append(games)
        return [*controls, self._ui.stack.back()]

    def panel(self) -> Panel:
        if not self._entries:
            return Panel("Progress", (Text("Finish a game, and your scores will show here."),))
        return Panel("Progress", (*self._scores, *self._habits()), is_wide=True)

    def update(self, frames: int, held: Held) -> None:
        self._reading.run()

    def _turn_to(self, page: tuple[str, int]) -> None:
        self._page = page
        self._entries = sorted(self._pages.get(page, ()), key=lambda e: (e.game.date, e.game.saved))
        self._scores = self._describe_scores() if self._entries else []
        self._reading = Job(read_deaths(self._ui, self._entries[-LATEST_GAMES:]))

    def _describe_scores(self) -> list[Block]:
        entries, (settings, player) = self._entries, self._page
        points = [entry.score.points for entry in entries]
        whose = f" of player {player}" if (settings, 2) in self._pages else ""
        settings = self._ui.saves.generated_mazes.with_names(settings)
        half = min(len(points) // 2, _RECENT)
        recent, earlier = points[-half:], points[-2 * half : -half]
        trend = f"{fmean(recent) - fmean(earlier):+,.0f}" if half else "-"
        header = "Latest", "Best", f"Mean of last {len(recent)}", "Trend"
        values = f"{points[-1]:,}", f"{max(points):,}", f"{fmean(recent):,.0f}", trend
        return [
            Text(f"{plural(len(entries), 'game')}{whose}. {settings}"),
            Table((values,), header),
            self._plot("Score", points),
        ]

    def _plot(self, label: str, values: Sequence[int]) -> Plot:
        """The latest games' values. With too many games, a bar is the mean of several."""
        count, games = min(len(values), _MOST_BARS), self._entries[-len(values) :]
        edges = [len(values) * n // count for n in range(count + 1)]
        bars = tuple(fmean(values[edges[n] : edges[n + 1]]) for n in range(count))
        trend = tuple(fmean(bars[max(n - _RECENT, 0) : n]) for n in range(1, count + 1))
        first, last, top = games[0].game.date[:10], games[-1].game.date[:10], max(bars)
        return Plot(label, bars, top, f"{top:,.0f}", first, last, count - 1, trend)

    def _habits(self) -> list[Block]:
        if not self._reading.is_done:
            return [Meter("Reading your deaths", round(self._reading.progress or 0, 2))]
        by_game, told = self._reading.result, list[Block]()
        if (kind := self._commonest()) is not None:
            lives = [life for lives in by_game.values() for life in lives]
            count = sum(life.kind is kind for life in lives)
            share = f"{count} of your last {plural(len(lives), 'death')}"
            told.append(Text(f"{words.KINDS[kind][0]}: {share}. {words.TIPS[THEMES[kind]]}"))
        levels = [entry.score.level for entry in self._entries[-LATEST_GAMES:]]
        if max(levels) > min(levels):
            return [self._plot("Level", levels), *told]
        dots = [lives[-1].dots_eaten if lives else 0 for lives in by_game.values()]
        return [self._plot(f"Dots eaten on level {levels[0]}", dots), *told]

    def _commonest(self) -> Kind | None:
        by_game = self._reading.result.values() if self._reading.is_done else ()
        kinds = Counter(life.kind for lives in by_game for life in lives if life.kind)
        return next((kind for kind, _ in kinds.most_common(1)), None)

    def _open_deaths(self) -> None:
        """The latest comes first."""
        kind = self._commonest()
        analyses = [
            saved_analysis(self._ui, game, life.frame)
            for game, lives in self._reading.result.items()
            for life in lives
            if life.kind is kind
        ]
        DeathPages(self._ui, analyses[::-1]).open(0)


def read_deaths(ui: Ui, entries: Sequence[Entry]) -> Work[dict[GameInfo, list[LostLife]]]:
    """These entries' deaths, by game. Each game is played through only once, and then cached."""
    found = {}
    cached = stored if isinstance(stored := ui.saves.read_cache(_CACHE), dict) else {}
    for done, (game, player) in enumerate(entries):
        yield done / len(entries)
        key = f"{game.id} {game.checksum} {game.frames}"
        if (lives := _from_cache(cached.get(key))) is None:
            lives = cached[key] = yield from _lives_lost_in(ui, game)
            ui.saves.write_cache(_CACHE, dict(list(cached.items())[-_MOST_CACHED:]))
        found[game] = [life for life in lives if life.player == player]
    return found


def _lives_lost_in(ui: Ui, game: GameInfo) -> Work[list[LostLife]]:
    """An earlier release's game may go on as practice, past the scores that counted."""
    if (loaded := ui.library.load(game)) is None:
        return []
    timeline, lives = ui.saves.timeline_of(loaded), []
    for _ in timeline.explore():
        yield None
    for catch in timeline.deaths:
        history = yield from History.load(timeline, catch)
        board, counted = history.board(catch.frame), game.scores[catch.player - 1 :]
        if catch.frame > game.start and counted and board.points <= counted[0].points:
            kind, _ = yield from classify(history, (yield from find_approach(history)))
            lives.append(LostLife(catch.frame, catch.player, kind, board.dots_eaten))
    return lives


def saved_analysis(ui: Ui, game: GameInfo, frame: int) -> Work[Analysed | None]:
    """The death at this frame of a saved game."""
    if (loaded := ui.load(game)) is None:
        return None
    timeline = ui.saves.timeline_of(loaded)
    yield from timeline.explore(lambda: timeline.explored >= frame)
    catch = next((catch for catch in timeline.deaths if catch.frame == frame), None)
    return None if catch is None else (timeline, (yield from analyse(timeline, catch)))


def _from_cache(rows: Any) -> list[LostLife] | None:
    try:
        return [LostLife(int(a), int(b), kind and Kind(kind), int(n)) for a, b, kind, n in rows]
    except (TypeError, ValueError, OverflowError):
        return None
