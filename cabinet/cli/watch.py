"""`cabinet watch`: a replay in the window."""

import argparse
import sys
from typing import TYPE_CHECKING

from cabinet.cli.options import Subparsers, frame_number, whole_number
from cabinet.cli.replay_option import add_replay_argument, named_replay
from cabinet.cli.window_options import add_window_flags, check_frame, play_in_window
from cabinet.formats.files import InputError

if TYPE_CHECKING:
    from cabinet.frontend.play.timeline import Timeline


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "watch",
        help="watch a replay in a window, and take over from any frame",
        description="Watch a replay. Left and right skip five seconds, and up and down a level. "
        "F pauses, J goes to a level, and T takes over.",
    )
    add_replay_argument(parser)
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--frame", type=frame_number, metavar="N", help="begin frozen, as this frame ends"
    )
    start.add_argument(
        "--level", type=whole_number(1), metavar="N", help="begin where this level does"
    )
    add_window_flags(parser)


def run(args: argparse.Namespace) -> int:
    from cabinet.frontend.launch import Launch
    from cabinet.frontend.play.checkpoints import timeline_of
    from cabinet.replay import Replay

    timeline = timeline_of(named_replay(args.replay, Replay.load))
    if args.frame is not None:
        check_frame(args.replay, args.frame, len(timeline.replay))
    if args.level is not None:
        _go_to_level(timeline, args.level, args.replay)
    return play_in_window(args, Launch(watch=timeline, frame=args.frame))


def _go_to_level(timeline: "Timeline", level: int, source: str) -> None:
    """Before the window opens, so that a level that is not there is refused in a line."""
    from cabinet.frontend.play.seek import Seek

    seek = Seek.to_level(timeline, level)
    while not seek.is_done:
        seek.continue_seek()
        if sys.stderr.isatty():
            words = "" if seek.is_done else f"seeking: level {timeline.board.level}"
            print(f"{words:24}", end="\r", file=sys.stderr, flush=True)
    if not seek.was_found:
        levels = [start.level for start in timeline.level_starts]
        has = f"it begins on {levels[0]} and reaches {max(levels)}" if levels else "it has no game"
        raise InputError(source, None, f"there is no level {level}: {has}")
