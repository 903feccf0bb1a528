"""Pace: at the end of each level, the points against the player's best game and against perfect."""

from cabinet.formats.words import plural
from cabinet.frontend.context import Ui
from cabinet.frontend.saves.saves import Autosave
from cabinet.frontend.ui.job import Job
from cabinet.frontend.ui.panel import Block, Heading, Table, Text
from cabinet.render import palette
from cabinet.timeline import Level, Milestone, Timeline
from cabinet.work import Work


class Pace:
    """It works only in the break after a level, so it never delays a frame of play."""

    def __init__(self, ui: Ui, game: Autosave) -> None:
        self.words: tuple[Block, ...] = ()
        """About the last level that was cleared."""
        self.is_fresh = False
        """Whether the break after that level is still going on."""
        self._ui = ui
        self._game = game
        self._best: Timeline | None = None
        self._job: Job[tuple[Block, ...]] | None = None

    def update(self) -> None:
        timeline = self._game.timeline
        if timeline.board.steerable:
            self.is_fresh, self._job = False, None
        elif self._job is None and timeline.milestones[-1].kind == "cleared":
            self._job = Job(self._compare(timeline.milestones[-1]))
        elif self._job is not None and self._job.run(in_background=True):
            self.words, self.is_fresh = self._job.result, True

    def _compare(self, cleared: Milestone) -> Work[tuple[Block, ...]]:
        every = self._game.timeline.levels
        levels = [e for e in every if (e.game, e.player) == (every[-1].game, cleared.player)]
        rows = [("You", f"{cleared.points:,}", "")]
        others = {
            "Your best": (yield from self._best_points(cleared.level)),
            "Perfect": sum(each.most_points for each in levels),
        }
        for name, points in others.items():
            if points is not None:
                rows.append((name, f"{points:,}", f"{cleared.points - points:+,}"))
        missed = _missed(levels[-1], self._game.timeline)
        return Heading(f"After level {cleared.level}"), Table(tuple(rows)), missed

    def _best_points(self, level: int) -> Work[int | None]:
        """What the best other game of this top ten had scored on clearing a level, if it did."""
        ui, info = self._ui, self._game.info
        entries = (each for each in ui.library.top_ten(info.settings) if each.game.id != info.id)
        if (best := next(entries, None)) is None or best.score.level < level:
            return None
        if self._best is None:
            if (loaded := ui.library.load(best.game)) is None:
                return None
            self._best = ui.saves.timeline_of(loaded)
        wanted = "cleared", best.player, level
        found = yield from self._best.find(
            lambda each: (
                (each.kind, each.player, each.level) == wanted and each.frame > best.game.start
            )
        )
        return None if found is None or found.points > best.score.points else found.points


def _missed(level: Level, timeline: Timeline) -> Text:
    board = timeline.board_at(level.frame)
    can_eat = len(board.ghosts) * len(board.energizers) if board.fright.length else 0
    counts = (
        (can_eat - sum(level.ghosts_eaten), "ghost"),
        (len(board.level_fruit.due_at) - level.fruit_eaten, "fruit"),
    )
    missed = " and ".join(plural(count, noun) for count, noun in counts if count > 0)
    if not missed:
        return Text("A perfect level!", palette.YELLOW)
    return Text(f"You missed {missed}.", palette.GREY)
