"""A timeline's checkpoints as text, so that a long game need not be played through again.

The text is a cache. Each checkpoint is used only with the very input that led to it, and only if
this version of the board can load it.
`python -m tests.remake_checkpoints` makes the best game's again.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

from cabinet.board import Board
from cabinet.frontend.play.timeline import (
    CHECKPOINT_EVERY,
    Checkpoint,
    LevelStart,
    Timeline,
    input_checksum,
)
from cabinet.replay import Replay

BEST_GAME: Final = Path(__file__).with_name("best-game.checkpoints")
_FIRST_LINE: Final = "cabinet-checkpoints 1"


def write(timeline: Timeline) -> str:
    """After the first line, each has a digest, the levels begun since the last, and a board."""
    lines, digest, written = [_FIRST_LINE], _first_digest(timeline.replay), 0
    for number, (board, inputs) in enumerate(timeline.checkpoints, 1):
        starts = timeline.level_starts_until(number * CHECKPOINT_EVERY)[written:]
        written += len(starts)
        content = f"{json.dumps(starts, separators=(',', ':'))} {b64encode(board).decode()}"
        digest = _next_digest(digest, inputs, content)
        lines.append(f"{digest} {content}")
    return "\n".join([*lines, ""])


def timeline_of(replay: Replay, cached: str = "") -> Timeline:
    """A timeline at power-on, with the `cached` or the best game's checkpoints that fit it."""
    timeline = Timeline(replay)
    if len(replay) >= CHECKPOINT_EVERY:
        _restore(timeline, cached)
        if not timeline.checkpoints and BEST_GAME.is_file():
            _restore(timeline, BEST_GAME.read_text("utf-8"))
    return timeline


def _restore(timeline: Timeline, text: str) -> None:
    with suppress(ValueError, TypeError):
        if fitting := list(_fitting(timeline.replay, text)):
            checkpoints = [checkpoint for checkpoint, _ in fitting]
            Board.from_bytes(checkpoints[-1].board, timeline.replay.settings)
            timeline.restore(checkpoints, [start for _, starts in fitting for start in starts])


def _fitting(replay: Replay, text: str) -> Iterator[tuple[Checkpoint, list[LevelStart]]]:
    first_line, *lines = text.split("\n")
    digest = _first_digest(replay)
    for number, line in enumerate(lines[: len(replay) // CHECKPOINT_EVERY], 1):
        stated, _, content = line.partition(" ")
        inputs = input_checksum(replay, number * CHECKPOINT_EVERY)
        digest = _next_digest(digest, inputs, content)
        if first_line != _FIRST_LINE or stated != digest:
            return
        starts, board = content.split(" ")
        yield Checkpoint(b64decode(board), inputs), [LevelStart(*s) for s in json.loads(starts)]


def _first_digest(replay: Replay) -> str:
    """The chain of digests starts from the settings."""
    return str(Replay(replay.settings))


def _next_digest(digest: str, inputs: int, content: str) -> str:
    return sha256(f"{digest} {inputs} {content}".encode()).hexdigest()[:16]
