"""Write a game as a replay or a MAME recording, or one level of it as a pattern, by the output's
ending.
"""

import argparse

from cabinet.cli.options import add_replay_argument, named_replay, whole_number
from cabinet.cli.output import write_output
from cabinet.formats import mame_inp
from cabinet.formats.files import InputError, printable
from cabinet.patterns import check, from_replay
from cabinet.patterns.report import outcome_words
from cabinet.replay import Replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
    kind = args.output.lower().rpartition(".")[2]
    if kind != "pattern" and args.level is not None:
        raise InputError(args.output, None, "--level is for a name that ends in .pattern")
    if kind not in ("replay", "pattern", "inp"):
        cause = "the name must end in .replay, .pattern, or .inp for MAME"
        raise InputError(args.output, None, cause)
    replay = named_replay(args.replay, Replay.load)
    try:
        content, summary = _converted(replay, kind, args.level)
    except ValueError as error:
        raise InputError(args.replay, None, str(error)) from None
    write_output(args.output, content)
    print(printable(f"{args.output}: {summary}"))
    return 0


def _converted(replay: Replay, kind: str, level: int | None) -> tuple[str | bytes, str]:
    if kind == "pattern":
        pattern = from_replay(replay, level)
        return str(pattern), outcome_words(pattern, check(pattern))
    frames = f"{len(replay):,} frames"
    if kind == "inp":
        return replay.to_mame(), f"{frames}, for MAME's set {mame_inp.set_name(replay.settings)}"
    return str(replay), frames
