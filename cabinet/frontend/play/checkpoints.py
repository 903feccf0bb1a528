"""A timeline's checkpoints as text, so that a long game need not be played through again.

The text is a cache. It is used only with the very input that it was made from, and only if this
version of the board can load it. `python -m cabinet.frontend.play.checkpoints` makes the best
game's again.
"""

import json
from base64 import b64decode, b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Final

from cabinet.board import Board
from cabinet.formats.files import write_atomic
from cabinet.frontend.play.timeline import CHECKPOINT_EVERY, LevelStart, Timeline
from cabinet.pilot import best_game
from cabinet.replay import Replay

_FIRST_LINE: Final = "cabinet-checkpoints 1"
_BEST: Final = "best-game.checkpoints"


def write(timeline: Timeline) -> str:
    """A first line, a digest and the starts of the levels, and then one board on each line."""
    boards = [b64encode(board).decode() for board in timeline.checkpoints]
    starts = timeline.level_starts_until(len(boards) * CHECKPOINT_EVERY)
    starts_text = json.dumps(starts, separators=(",", ":"))
    digest = _digest(timeline.replay, starts_text, boards)
    return "\n".join([_FIRST_LINE, f"{digest} {starts_text}", *boards, ""])


def restore(replay: Replay, text: str) -> Timeline:
    """A timeline at power-on. If the checkpoints do not fit the replay, it simply has none."""
    timeline = Timeline(replay)
    try:
        first_line, second_line, *boards = text.splitlines()
        digest, starts_text = second_line.split()
        if first_line == _FIRST_LINE and digest == _digest(replay, starts_text, boards):
            checkpoints = [b64decode(board) for board in boards]
            Board.from_bytes(checkpoints[-1], replay.settings)
            timeline.restore(checkpoints, [LevelStart(*each) for each in json.loads(starts_text)])
    except (ValueError, IndexError):
        pass
    return timeline


def timeline_of(replay: Replay) -> Timeline:
    """A timeline for any replay. The best game's comes with its checkpoints."""
    shipped = files("cabinet.frontend.play") / _BEST
    is_long = len(replay) > CHECKPOINT_EVERY and shipped.is_file()
    return restore(replay, shipped.read_text("utf-8") if is_long else "")


def _digest(replay: Replay, starts: str, boards: list[str]) -> str:
    covered = replay.copy()
    covered.truncate(len(boards) * CHECKPOINT_EVERY)
    return sha256("\n".join([str(covered), starts, *boards]).encode()).hexdigest()


if __name__ == "__main__":
    best = Timeline(best_game())
    best.seek(len(best.replay))
    write_atomic(Path(__file__).with_name(_BEST), write(best))
