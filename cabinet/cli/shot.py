"""Draw a replay without a window."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from cabinet.board import Board
from cabinet.cli.options import add_replay_argument, frame_number, named_replay, whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.cli.window_options import (
    add_resources_flag,
    add_xray_flag,
    check_frame,
    chosen_resources,
)
from cabinet.formats.files import InputError, quoted
from cabinet.replay import Replay
from cabinet.timeline import Timeline

_LONGEST_CLIP: Final = 3600
_CLIP_STEP: Final = 3
"""Frames to a picture. A GIF counts in hundredths of a second, and three frames are just five."""
_PICTURE_MILLISECONDS: Final = 50


def _span(word: str) -> range:
    first, colon, last = word.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"must be two frames, as in 300:600, not {quoted(word)}")
    frames = range(frame_number(first), frame_number(last) + 1)
    if not frames:
        raise argparse.ArgumentTypeError(f"{quoted(word)} ends before it begins")
    if frames[-1] - frames[0] > _LONGEST_CLIP:
        raise argparse.ArgumentTypeError(f"a clip is at most a minute ({_LONGEST_CLIP} frames)")
    return frames


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_replay_argument(parser)
    when = parser.add_mutually_exclusive_group(required=True)
    when.add_argument("--frame", type=frame_number, metavar="N", help="a PNG, as this frame ends")
    when.add_argument("--frames", type=_span, metavar="A:B", help="a GIF, from frame A to B")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the .png or .gif to write"
    )
    parser.add_argument(
        "--scale", type=whole_number(1, 16), default=1, metavar="K", help="enlarge K times"
    )
    add_xray_flag(parser)
    add_resources_flag(parser)


def _boards(timeline: Timeline, frames: range) -> Iterator[Board]:
    """The one board, as each of these frames ends."""
    for frame in frames:
        timeline.seek(frame + 1)
        yield timeline.board


def run(args: argparse.Namespace) -> int:
    from PIL.Image import Image

    from cabinet.render import images

    frames = args.frames or range(args.frame, args.frame + 1)
    flag, kind = ("--frames", ".gif") if args.frames else ("--frame", ".png")
    if args.output.suffix.lower() != kind:
        raise InputError(args.output, None, f"{flag} writes a {kind} file, so name it that way")
    check_writable(args.output)
    resources = chosen_resources(args)
    replay = named_replay(args.replay, Replay.load)
    check_frame(args.replay, frames[-1], len(replay))
    boards = _boards(Timeline(replay), frames[::_CLIP_STEP])
    pictures: Iterator[Image]
    if args.xray is None:
        pictures = (images.from_picture(board.picture(), resources) for board in boards)
    else:
        from cabinet.host.screenshot import xray_images

        pictures = xray_images(boards, args.xray, resources, explain=not args.frames)
    if args.frames:
        write_output(args.output, images.gif(pictures, _PICTURE_MILLISECONDS, args.scale))
    else:
        write_output(args.output, images.png(next(pictures), args.scale))
    return 0
