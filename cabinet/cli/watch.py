"""Watch a replay, in practice.

F pauses, B goes back, N skips a level and J goes to one. Steer at any moment to play on from there.
"""

import argparse

from cabinet.cli.options import add_replay_argument, frame_number, named_replay, whole_number
from cabinet.cli.window_options import add_window_flags, check_frame, play_in_window
from cabinet.formats.files import InputError
from cabinet.frontend.launch import Launch
from cabinet.replay import Replay
from cabinet.timeline import Timeline
from cabinet.work import finish


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
    timeline, frame = Timeline(named_replay(args.replay, Replay.load)), None
    if args.frame is not None:
        check_frame(args.replay, args.frame, len(timeline.replay))
        frame = args.frame + 1
    if args.level is not None:
        frame = _start_of_level(timeline, args.level, args.replay)
    is_paused = args.frame is not None
    launch = Launch(
        open_screen=lambda ui: ui.opener("practice", timeline, frame, is_paused=is_paused)()
    )
    return play_in_window(args, launch)


def _start_of_level(timeline: Timeline, level: int, source: str) -> int:
    """Found before the window opens, so that a level that is not there is refused in a line."""
    if (start := finish(timeline.find_level(level))) is None:
        levels = [start.level for start in timeline.level_starts]
        has = f"it begins on {levels[0]} and reaches {max(levels)}" if levels else "it has no game"
        raise InputError(source, None, f"there is no level {level}: {has}")
    return start.frame
