"""`cabinet convert`: a replay to a MAME recording, or back."""

import argparse

from cabinet.cli.options import Subparsers
from cabinet.cli.output import check_writable, write_output
from cabinet.cli.replay_option import add_replay_argument, named_replay
from cabinet.formats.files import InputError, printable


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "convert",
        help="turn a MAME recording into a replay, or a replay into one",
        description="Write a game as a replay or as a MAME recording, by the output's ending.",
    )
    add_replay_argument(parser)
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT", help="a name that ends in .replay or .inp"
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.formats import mame_inp
    from cabinet.replay import Replay

    for_mame = mame_inp.has_ending(args.output)
    if not for_mame and not args.output.lower().endswith(".replay"):
        raise InputError(args.output, None, "the name must end in .replay, or in .inp for MAME")
    check_writable(args.output)
    replay = named_replay(args.replay, Replay.load)
    if for_mame and (why := mame_inp.why_unplayable(replay.settings)):
        raise InputError(args.replay, None, why)
    write_output(args.output, replay.to_mame() if for_mame else str(replay))
    to_play = f", for MAME's set {mame_inp.set_name(replay.settings)}" if for_mame else ""
    print(printable(f"{args.output}: {len(replay):,} frames{to_play}"))
    return 0
