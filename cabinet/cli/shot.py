"""`cabinet shot`: a picture of one frame of a replay, or a clip of several."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from cabinet.board import Board
from cabinet.cli.options import Subparsers, frame_number, whole_number
from cabinet.cli.window_options import add_xray_flag, check_frame, check_writable
from cabinet.formats.files import InputError, quoted, write_atomic

_LONGEST_CLIP: Final = 3600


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


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "shot",
        help="save a frame of a replay as a PNG, or several as a GIF",
        description="Draw a replay without a window.",
    )
    parser.add_argument("replay", metavar="REPLAY", help="the replay file to play")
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


def _boards(board: Board, inputs: Iterable[int], frames: range) -> Iterator[Board]:
    """The one board, as each of these frames ends."""
    switches = iter(inputs)
    for frame in frames:
        for held in islice(switches, frame + 1 - board.frame):
            board.step(held)
        yield board


def run(args: argparse.Namespace) -> int:
    from cabinet.replay import open_replay

    frames = args.frames or range(args.frame, args.frame + 1)
    flag, kind = ("--frames", ".gif") if args.frames else ("--frame", ".png")
    if args.output.suffix.lower() != kind:
        raise InputError(args.output, None, f"{flag} writes a {kind} file, so name it that way")
    check_writable(args.output)
    replay = open_replay(args.replay)
    check_frame(args.replay, frames[-1], len(replay))
    output, inputs = args.output.absolute(), iter(replay)
    board = next(_boards(Board(replay.settings), inputs, frames))

    # Only now, with the replay open: starting Pyxel changes the working directory.
    from cabinet.host.screenshot import CLIP_STEP, Camera

    if args.frames:
        boards = _boards(board, inputs, frames[::CLIP_STEP])
        image = Camera(args.xray, len(frames)).clip(boards, args.scale)
    else:
        image = Camera(args.xray).still(board, args.scale)
    write_atomic(output, image)
    return 0
