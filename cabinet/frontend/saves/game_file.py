"""One game's file: reading it, describing it, and comparing it with another copy of the game."""

from functools import lru_cache
from itertools import zip_longest
from typing import Final, NamedTuple

from cabinet.formats import saved_game
from cabinet.formats.files import InputError
from cabinet.formats.saved_game import GameInfo, Score, Status, checksum
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.replay import Replay
from cabinet.timeline import Timeline, is_running

FOLDER: Final = "games"
SUFFIX: Final = ".replay"


class LoadedGame(NamedTuple):
    info: GameInfo
    replay: Replay
    is_ours: bool = True
    """Whether the file is exactly as Cabinet wrote it. Only then may it be rewritten."""
    damage: str = ""
    """What is wrong, if the replay is not the one that `info` describes."""

    @property
    def has_replay(self) -> bool:
        """A staged game has something to show even before its first frame."""
        return len(self.replay) > 0 or self.replay.settings.staging is not None


def file_name(name: str) -> str:
    """The file for a game's id or name."""
    return f"{FOLDER}/{saved_game.plain_name(name)}{SUFFIX}"


def checkpoints_name(game: GameInfo) -> str:
    return f"checkpoints-{checksum(game.id):08x}"


def read(info: GameInfo, text: str) -> LoadedGame:
    """A damaged file gives the part of its replay that comes before the damage."""
    replay, damage = _parse(text)
    body = saved_game.without_description(text)
    if info.revision:
        is_ours = checksum(body) == info.checksum
        is_as_described = is_ours or checksum(str(replay)) == info.checksum
    else:
        is_ours = body != text and body == str(replay)
        is_as_described = len(replay) >= info.frames
    if not (damage or is_as_described):
        damage = "it is cut short" if len(replay) < info.frames else "its input has been edited"
    return LoadedGame(info, replay.copy(), is_ours and not damage, damage)


@lru_cache(maxsize=2)
def _parse(text: str) -> tuple[Replay, str]:
    try:
        return Replay.parse(text), ""
    except InputError as error:
        line = error.line or 1
        damage = f"line {line}: {error.cause}"
    try:
        return Replay.parse("\n".join(text.split("\n")[: line - 1])), damage
    except InputError:
        return Replay(), damage


def undescribed(text: str, file: str) -> GameInfo:
    """A stand-in for the description of a replay that has none, such as one from elsewhere."""
    code = checksum(text)
    return GameInfo(
        f"replay-{code:08x}-{len(text)}", "", 0.0, Status.OVER, "", checksum=code, file=file
    )


def describe(info: GameInfo, timeline: Timeline, *, counts: bool = False) -> GameInfo:
    """Fill in a description by playing the game to its end."""
    timeline.seek(len(timeline.replay))
    board = timeline.board
    return info._replace(
        status=Status.LEFT if is_running(board) else Status.OVER,
        settings=top_ten_key(board.settings),
        score=max(board.points_by_player),
        level=board.level,
        start=timeline.game_start or 0,
        frame=board.frame,
        frames=board.frame,
        scores=tuple(Score(points, board.level) for points in board.points_by_player if counts),
        counts=counts,
    )


def continues(game: LoadedGame, earlier: LoadedGame) -> bool:
    """Whether a game begins with all of the other's input, which may be none."""
    beginning = game.replay.copy()
    beginning.truncate(len(earlier.replay))
    return not earlier.has_replay or beginning == earlier.replay


def rank(game: LoadedGame) -> tuple[int, int, bool, float, str]:
    """Of copies of a game, the one that ranks highest stands for the others that it continues."""
    info = game.info
    return len(game.replay), info.revision, game.is_ours, info.saved, repr(info.scores)


def merged(game: GameInfo, other: GameInfo) -> GameInfo:
    """`game`, with any initials, higher score or KEEP that only its other copy has."""
    pairs = zip_longest(game.scores, other.scores, fillvalue=Score(0, 0))
    scores = tuple(_merged_score(*pair) for pair in pairs)
    return game._replace(scores=scores, kept=game.kept or other.kept)


def _merged_score(ours: Score, theirs: Score) -> Score:
    initials = ours.initials or (ours.initials if theirs.initials is None else theirs.initials)
    return (theirs if theirs.points > ours.points else ours)._replace(initials=initials)
