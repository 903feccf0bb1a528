"""`cabinet convert`: a replay to a MAME recording or back, or one of its levels to a pattern."""

import argparse

from cabinet.cli.options import Subparsers, whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.cli.replay_option import add_replay_argument, named_replay
from cabinet.formats.files import InputError, printable


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "convert",
        help="turn a MAME recording into a replay, or back, or a level into a pattern",
        description="Write a game as a replay or a MAME recording, or one level of it as a "
        "pattern, by the output's ending.",
    )
    add_replay_argument(parser)
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT", help="a .replay, .inp or .pattern file"
    )
    parser.add_argument(
        "--level",
        type=whole_number(1, 256),
        metavar="N",
        help="the level to write as a pattern (default: the game's first)",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.formats import mame_inp
    from cabinet.replay import Replay

    if args.output.lower().endswith(".pattern"):
        return _to_pattern(args)
    if args.level is not None:
        raise InputError(args.output, None, "--level is for a name that ends in .pattern")
    for_mame = mame_inp.has_ending(args.output)
    if not for_mame and not args.output.lower().endswith(".replay"):
        raise InputError(
            args.output, None, "the name must end in .replay, .pattern, or .inp for MAME"
        )
    check_writable(args.output)
    replay = named_replay(args.replay, Replay.load)
    if for_mame and (why := mame_inp.why_unplayable(replay.settings)):
        raise InputError(args.replay, None, why)
    write_output(args.output, replay.to_mame() if for_mame else str(replay))
    to_play = f", for MAME's set {mame_inp.set_name(replay.settings)}" if for_mame else ""
    print(printable(f"{args.output}: {len(replay):,} frames{to_play}"))
    return 0


def _to_pattern(args: argparse.Namespace) -> int:
    from cabinet.patterns import check, from_replay
    from cabinet.patterns.report import outcome_words
    from cabinet.replay import Replay

    check_writable(args.output)
    replay = named_replay(args.replay, Replay.load)
    try:
        pattern = from_replay(replay, args.level)
    except ValueError as error:
        raise InputError(args.replay, None, str(error)) from None
    write_output(args.output, str(pattern))
    print(printable(f"{args.output}: {outcome_words(pattern, check(pattern))}"))
    return 0
