"""Any frame of a replay, with its levels and deaths: the one way to walk a replay.

A timeline plays each frame for the first time only once. It then notes the milestones, such as a
death or an eaten ghost, and keeps a copy of the board every so often.
"""

import json
import pickle
import zlib
from binascii import a2b_base64, b2a_base64
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, NamedTuple

from cabinet.board import Board, Phase, Switch, most_points
from cabinet.replay import MAX_FRAMES, Replay
from cabinet.work import Work

CHECKPOINT_EVERY: Final = 7200
"""Frames between the copies that can be stored for a later run."""
BEST_GAME_CHECKPOINTS: Final = Path(__file__).with_name("pilot") / "best-game.checkpoints"
"""`python -m tests.remake_checkpoints` makes this file."""

_SPARSE: Final = 360
"""Frames between the copies that are kept for this run."""
_DENSE: Final = 12
"""Frames between the copies that a rewind leaves near the present, to make the next one quick."""
_SLICE: Final = 60
"""Frames that a long job plays between two yields."""
_FIRST_LINE: Final = "cabinet-checkpoints 2"


def is_running(board: Board) -> bool:
    """Whether someone has started a game, and GAME OVER has not come."""
    return board.in_game and board.phase is not Phase.GAME_OVER


class Milestone(NamedTuple):
    frame: int
    kind: str
    """`game` and `level` begin one. `life` is the first frame that can be steered, and `death`,
    `cleared` or `skipped` ends that. An `energizer`, a `ghost` or a `fruit` has been eaten."""
    player: int
    level: int
    points: int
    detail: Any = None
    """For a life, the level's fruit and the most points left in it. For a death, the ghost."""


class Catch(NamedTuple):
    """A ghost has caught Pac-Man."""

    game: int
    """Which of the replay's games, from 1."""
    frame: int
    ghost: str
    player: int
    level: int


@dataclass
class Level:
    """One player's play on one level, over all the lives spent on it."""

    game: int
    """Which of the replay's games, from 1."""
    player: int
    level: int
    frame: int
    """`board.frame` when it could first be steered."""
    fruit: str
    most_points: int
    """What a perfect player would have taken."""
    points: int = 0
    frames: int = 0
    """Frames of play. READY!, Pac-Man's deaths and the other player's turns are left out."""
    ghosts_eaten: list[int] = field(default_factory=list)
    """For each energizer that was eaten, in order."""
    fruit_eaten: int = 0
    deaths: int = 0
    cleared: bool = False


class Timeline:
    """`board` is the present. The replay may go on past it, until new input replaces that part.

    Milestones, levels and deaths are known as far as `explored`. Attract mode has none.
    """

    def __init__(self, replay: Replay, checkpoints: str = "") -> None:
        """It uses as many of `checkpoints`, or else of the best game's, as fit this replay."""
        self.replay = replay
        self.board = Board(replay.settings)
        self.milestones: list[Milestone] = []
        self.changes = 0
        """Goes up whenever the replay changes."""
        self._checkpoints: list[str] = []
        self._sparse = {0: pickle.dumps(self.board)}
        """By frame. Pickled, since the garbage collector is slow to visit hours of boards."""
        self._dense: dict[int, Board] = {}
        self._furthest = self.board
        """The board at `explored`. It is `board` itself while the present is there."""
        if self.board.in_game:  # A staged board.
            self._note("game")
        if self.board.steerable:
            self._note_life()
        if len(replay) >= CHECKPOINT_EVERY and not self._restore(checkpoints):
            with suppress(FileNotFoundError):
                self._restore(BEST_GAME_CHECKPOINTS.read_text("utf-8"))

    @property
    def explored(self) -> int:
        """The furthest frame that has been played. Any before it is quick to reach."""
        return self._furthest.frame

    @property
    def has_future(self) -> bool:
        return self.board.frame < len(self.replay)

    @property
    def game_start(self) -> int | None:
        """The frame at which the present game, or else the one before, began."""
        starts = [each.frame for each in self._until(self.board.frame) if each.kind == "game"]
        return starts[-1] if starts else None

    @property
    def level_starts(self) -> list[Milestone]:
        """Where each level's READY! begins. With two players, each change of level is one."""
        return [each for each in self.milestones if each.kind in ("game", "level")]

    @property
    def deaths(self) -> list[Catch]:
        return [
            Catch(game, each.frame, each.detail, each.player, each.level)
            for game, each in self._by_game()
            if each.kind == "death"
        ]

    @property
    def levels(self) -> list[Level]:
        """Every level that has been steered, in the order in which they began."""
        levels: list[Level] = []
        unfinished: dict[tuple[int, int, int], Level] = {}
        life: Milestone | None = None
        for game, each in self._by_game():
            key = game, each.player, each.level
            if each.kind == "life":
                life = each
                if key not in unfinished:
                    levels.append(Level(game, each.player, each.level, each.frame, *each.detail))
                level = unfinished.setdefault(key, levels[-1])
            elif each.kind == "energizer":
                level.ghosts_eaten.append(0)
            elif each.kind == "ghost":
                level.ghosts_eaten[-1] += 1
            elif each.kind == "fruit":
                level.fruit_eaten += 1
            elif life is not None:
                level.points += each.points - life.points
                level.frames += each.frame - life.frame
                level.deaths += each.kind == "death"
                life = None
                if each.kind != "death":
                    unfinished.pop(key).cleared = each.kind == "cleared"
        if life is not None:
            level.points += self._furthest.points - life.points
            level.frames += self.explored - life.frame
        return levels

    def step(self, switches: Switch) -> None:
        """Play one new frame, dropping whatever came after the present.

        Past the most frames that a replay can hold, the board goes on unrecorded.
        """
        self.drop_future()
        if self.board.frame < MAX_FRAMES:
            self.replay.append(switches)
        self.changes += 1
        self._play_new_frame(switches)

    def drop_future(self) -> None:
        if self.has_future:
            frame, self._furthest = self.board.frame, self.board
            self.replay.truncate(frame)
            self.milestones = self._until(frame)
            del self._checkpoints[frame // CHECKPOINT_EVERY :]
            self._sparse = {at: data for at, data in self._sparse.items() if at <= frame}
            self._dense = {at: board for at, board in self._dense.items() if at <= frame}

    def seek(self, frame: int) -> None:
        """Go to where `board.frame` is `frame`, or as near as the replay reaches."""
        frame = max(0, min(frame, len(self.replay)))
        if frame >= self.explored:
            self.board = self._furthest
            self._explore_to(frame)
        elif 0 <= frame - self.board.frame < _DENSE:
            for switches in self.replay.frames(self.board.frame, frame):
                self.board.step(switches)
        else:
            self.board = self.board_at(frame)

    def board_at(self, frame: int) -> Board:
        """A new board at a frame that has been explored. The present stays where it is."""
        self._dense = {at: kept for at, kept in self._dense.items() if abs(at - frame) <= _SPARSE}
        board = self._copy_before(frame)
        for switches in self.replay.frames(board.frame, frame):
            board.step(switches)
            if board.frame % _DENSE == 0 and frame - board.frame <= _SPARSE:
                self._dense[board.frame] = board.copy()
            if board.frame % _SPARSE == 0:
                self._sparse[board.frame] = pickle.dumps(board)
        return board

    def explore(self, until: Callable[[], object] = lambda: False) -> Work[None]:
        """Play on to the replay's end, or `until` is true. The present stays where it is."""
        first = self.explored
        while self.explored < len(self.replay) and not until():
            if self.board is self._furthest:
                self._furthest = self.board.copy()
            self._explore_to(self.explored + _SLICE)
            yield (self.explored - first) / (len(self.replay) - first)

    def go_to(self, frame: int) -> Work[None]:
        """`seek` as a long job. If it is given up, the present stays where it was."""
        yield from self.explore(lambda: self.explored >= frame)
        frame = min(frame, self.explored)
        if not 0 <= frame - self.board.frame <= _SPARSE:
            for on_the_way in range(frame - frame % CHECKPOINT_EVERY, frame, _SPARSE):
                if on_the_way not in self._sparse:
                    self.board_at(on_the_way)
                    yield None
        self.seek(frame)

    def find(self, is_wanted: Callable[[Milestone], object]) -> Work[Milestone | None]:
        """The first such milestone, exploring as far as it takes."""
        yield from self.explore(lambda: any(map(is_wanted, self.milestones)))
        return next(filter(is_wanted, self.milestones), None)

    def find_level(self, level: int) -> Work[Milestone | None]:
        """The start of a level in the present game or a later one."""
        first = self.game_start or 0
        return self.find(lambda each: each.level == level and each.frame >= first)

    def recording(self) -> Replay:
        """A copy of the replay as far as the present."""
        replay = self.replay.copy()
        replay.truncate(self.board.frame)
        return replay

    def copy(self) -> "Timeline":
        """An independent branch. Stored boards never change, so the two share them."""
        twin = object.__new__(Timeline)
        twin.replay, twin.changes = self.replay.copy(), self.changes
        twin.board = self.board.copy()
        twin._furthest = twin.board if self.board is self._furthest else self._furthest.copy()
        twin.milestones, twin._checkpoints = self.milestones.copy(), self._checkpoints.copy()
        twin._sparse, twin._dense = self._sparse.copy(), {}
        return twin

    def checkpoints(self) -> str:
        """A cache that saves a later timeline of this replay from playing it all through.

        Each line has a checksum of all that led to it, the milestones since the last, and a board.
        """
        return "\n".join([_FIRST_LINE, *self._checkpoints, ""])

    def _until(self, frame: int) -> list[Milestone]:
        return self.milestones[: bisect_right(self.milestones, frame, key=lambda each: each.frame)]

    def _by_game(self) -> Iterator[tuple[int, Milestone]]:
        game = 0
        for each in self.milestones:
            game += each.kind == "game"
            yield game, each

    def _copy_before(self, frame: int) -> Board:
        """A copy of the last stored board at or before a frame."""
        if (board := self._dense.get(frame - frame % _DENSE)) is not None:
            return board.copy()
        at = frame - frame % _SPARSE
        while at not in self._sparse and at % CHECKPOINT_EVERY:
            at -= _SPARSE
        if at in self._sparse:
            board = pickle.loads(self._sparse[at])
            assert isinstance(board, Board)
            return board
        return self._board_in(self._checkpoints[at // CHECKPOINT_EVERY - 1])

    def _explore_to(self, frame: int) -> None:
        for switches in self.replay.frames(self.explored, frame):
            self._play_new_frame(switches)

    def _play_new_frame(self, switches: Switch) -> None:
        board = self._furthest
        phase, was_steerable, points = board.phase, board.steerable, board.points
        board.step(switches)
        if was_steerable:
            if board.points - points > 10:
                self._note_meal(board.points - points)
            # A ghost that arrives in the same frame as the last dot goes takes no life.
            if not board.steerable and board.dots_left and board.caught_by is not None:
                self._note("death", board.caught_by.name)
            elif not board.steerable:
                self._note("skipped" if board.dots_left else "cleared")
        elif board.in_game:
            if phase is Phase.START_SCREEN:
                self._note("game")
            elif board.phase is not phase and board.level != self.milestones[-1].level:
                self._note("level")
            if board.steerable:
                self._note_life()
        if board.frame % _SPARSE == 0 and board.frame <= MAX_FRAMES:
            self._sparse[board.frame] = pickle.dumps(board)
            if board.frame % CHECKPOINT_EVERY == 0:
                self._add_checkpoint()

    def _note(self, kind: str, detail: object = None) -> None:
        board = self._furthest
        self.milestones.append(
            Milestone(board.frame, kind, board.player, board.level, board.points, detail)
        )

    def _note_life(self) -> None:
        board, graph = self._furthest, None
        if board.level == 256:  # No other level has dots that cannot be reached.
            from cabinet.mazes.graph import graph_of

            graph = graph_of(board)
        self._note("life", [board.level_fruit.name, most_points(board, graph)])
        if board.energized:  # A staged game can begin in a fright.
            self._note("energizer")

    def _note_meal(self, points: int) -> None:
        """Ghosts and fruit are worth whole hundreds, and an energizer is worth 50."""
        board = self._furthest
        if points % 100 == 50:
            self._note("energizer")
        if points >= 200 and board.eating_ghost:
            self._note("ghost")
            points -= 100 << board.fright.ghosts_eaten
        if points >= 100:
            self._note("fruit")

    def _add_checkpoint(self) -> None:
        since = self.explored - CHECKPOINT_EVERY
        milestones = self.milestones[len(self._until(since)) if since else 0 :]
        board = b2a_base64(self._furthest.to_bytes(), newline=False).decode()
        content = f"{json.dumps(milestones, separators=(',', ':'))} {board}"
        self._checkpoints.append(f"{self._checksum(self._checkpoints, content)} {content}")

    def _checksum(self, earlier: list[str], content: str) -> str:
        """For the checkpoint after `earlier`. The chain of checksums starts from the settings."""
        start = len(earlier) * CHECKPOINT_EVERY
        before = earlier[-1][:8] if earlier else str(Replay(self.replay.settings))
        inputs = bytes(self.replay.frames(start, start + CHECKPOINT_EVERY))
        return f"{zlib.crc32(f'{before}{content}'.encode() + inputs):08x}"

    def _board_in(self, checkpoint: str) -> Board:
        return Board.from_bytes(a2b_base64(checkpoint.rpartition(" ")[2]), self.replay.settings)

    def _restore(self, text: str) -> bool:
        """Take the checkpoints that fit this replay and this version. Returns whether any do."""
        first_line, *lines = text.split("\n")
        fitting: list[str] = []
        for line in lines[: len(self.replay) // CHECKPOINT_EVERY]:
            if first_line != _FIRST_LINE or line[:8] != self._checksum(fitting, line[9:]):
                break
            fitting.append(line)
        try:
            lists = [json.loads(line[9:].rpartition(" ")[0]) for line in fitting]
            milestones = [Milestone(*each) for listed in lists for each in listed]
            self._furthest = self._board_in(fitting[-1])
        except (ValueError, TypeError, IndexError):
            return False
        self._checkpoints, self.milestones = fitting, milestones
        return True
