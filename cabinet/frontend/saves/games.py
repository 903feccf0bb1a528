"""Which games a set of files holds. `find_games` is a pure function of the files.

Files with the same id are copies of one game. A copy that another continues is hidden behind that
one. Copies that were played on differently are forks, and each is a game.
"""

from collections.abc import Callable, Collection
from functools import cached_property
from itertools import zip_longest

from cabinet.formats import saved_game
from cabinet.formats.files import InputError
from cabinet.formats.saved_game import GameInfo, Score, Status, checksum
from cabinet.replay import Replay


class LoadedGame:
    """One file, which is parsed only when its replay is needed."""

    def __init__(self, info: GameInfo, text: str) -> None:
        self.info = info
        self._text = text
        self.body = saved_game.without_description(text)

    @property
    def replay(self) -> Replay:
        """Of a damaged file, the part that comes before the damage."""
        return self._parsed[0]

    @property
    def has_replay(self) -> bool:
        """A staged game has something to show even before its first frame."""
        return len(self.replay) > 0 or self.replay.settings.staging is not None

    @cached_property
    def is_intact(self) -> bool:
        """Whether the file is exactly as Cabinet wrote it. Only then may it be rewritten."""
        if self.info.revision:
            return checksum(self.body) == self.info.checksum
        return bool(self.info.origin) and self.body == str(self.replay) and not self.damage

    @cached_property
    def damage(self) -> str:
        """What is wrong, if the replay is not the one that `info` describes."""
        (replay, error), info = self._parsed, self.info
        if error or len(replay) < info.frames:
            return error or "it is cut short"
        is_edited = info.revision and not self.is_intact and checksum(str(replay)) != info.checksum
        return "its input has been edited" if is_edited else ""

    def goes_beyond(self, replay: Replay) -> bool:
        """Whether this is that replay, played further."""
        is_longer = self.info.frames > len(replay) and not self.damage
        return is_longer and self._beginning(len(replay)) == replay

    def continues(self, earlier: "LoadedGame") -> bool:
        """Whether this begins with the other's input, as that is or as it was before an edit."""
        if not earlier.has_replay or self._beginning(len(earlier.replay)) == earlier.replay:
            return True
        was = earlier.info
        return bool(earlier.damage) and checksum(str(self._beginning(was.frames))) == was.checksum

    def _beginning(self, frames: int) -> Replay:
        replay = self.replay.copy()
        replay.truncate(frames)
        return replay

    @cached_property
    def _parsed(self) -> tuple[Replay, str]:
        try:
            return Replay.parse(self._text), ""
        except InputError as error:
            line = error.line or 1
            damage = f"line {line}: {error.cause}"
        try:
            return Replay.parse("\n".join(self._text.split("\n")[: line - 1])), damage
        except InputError:
            return Replay(), damage


def undescribed(text: str, file: str) -> GameInfo:
    """A stand-in for the description of a replay that has none, such as one from elsewhere."""
    return GameInfo(f"replay-{checksum(text):08x}-{len(text)}", "", 0.0, Status.OVER, "", file=file)


def find_games(
    files: Collection[GameInfo], load: Callable[[GameInfo], LoadedGame | None]
) -> list[GameInfo]:
    """The games, the last played first. A file is loaded only to compare it with a copy."""
    # An old file that was migrated by writing a copy beside it still has no id.
    ids = dict(sorted(((f.origin, f.id) for f in files if f.origin and f.id), reverse=True))
    by_id: dict[str | int, list[GameInfo]] = {}
    for file in files:
        by_id.setdefault(ids.get(file.origin, file.id) or file.origin, []).append(file)
    games = []
    for id, copies in by_id.items():
        for game in copies if len(copies) == 1 else _forks(copies, load):
            games.append(game._replace(id=id) if id != game.id and isinstance(id, str) else game)
    return sorted(games, key=lambda game: (-game.saved, game.file))


def _forks(copies: list[GameInfo], load: Callable[[GameInfo], LoadedGame | None]) -> list[GameInfo]:
    first, *others = copies = sorted(copies, key=lambda copy: (len(copy.file), copy.file))
    if all(copy.stamp == first.stamp for copy in others):  # A whole folder may have been copied.
        return [first._replace(copies=tuple(copy.file for copy in others))]
    forks: dict[LoadedGame, GameInfo] = {}
    for copy in sorted(filter(None, map(load, copies)), key=_rank, reverse=True):
        if (fork := next((fork for fork in forks if fork.continues(copy)), None)) is None:
            forks[copy] = copy.info
        else:
            forks[fork] = _with_copy(forks[fork], copy.info)
    return list(forks.values())


def _rank(game: LoadedGame) -> tuple[int, bool, int, bool, float, tuple[Score, ...]]:
    """The longest copy comes first. Input that someone has added to a file does not count."""
    info = game.info
    frames = min(len(game.replay), info.frames) if game.damage else len(game.replay)
    return frames, not game.damage, info.revision, game.is_intact, info.saved, info.scores


def _with_copy(game: GameInfo, copy: GameInfo) -> GameInfo:
    """`game`, with any initials, higher score or Keep that only its hidden copy has."""
    game = game._replace(copies=(*game.copies, copy.file), kept=game.kept or copy.kept)
    if game.id and not copy.id:  # Migration has taken this copy's scores, and corrected them.
        return game
    scores = (
        max(ours, theirs)._replace(initials=ours.initials or theirs.initials)
        for ours, theirs in zip_longest(game.scores, copy.scores, fillvalue=Score(0, 0))
    )
    return game._replace(scores=tuple(scores))
