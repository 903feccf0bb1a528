"""`cabinet maze`: check a maze file, make a new one, or measure one."""

import argparse
import sys
from pathlib import Path
from typing import Final

from cabinet.cli.options import Subparsers, whole_number
from cabinet.formats.files import InputError, printable, write_atomic
from cabinet.mazes import STYLES, MazeError, generate, load, save
from cabinet.mazes.text import text_of

_PICTURES: Final = ("png", "svg", "pdf")


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "maze",
        help="check, make or measure a maze",
        description="Work with maze files. Play one with `cabinet play --maze FILE`.",
    )
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    about = "name the row and column of every fault in a maze file"
    check = actions.add_parser("check", help=about, description=about.capitalize() + ".")
    check.add_argument("file", metavar="FILE", help="the maze file")
    check.set_defaults(action=_check)

    about = "make a maze from a seed"
    new = actions.add_parser("new", help=about, description=about.capitalize() + ".")
    new.add_argument(
        "--seed",
        type=whole_number(0),
        required=True,
        metavar="N",
        help="the same seed and style give the same maze",
    )
    new.add_argument(
        "--style",
        type=str.lower,
        choices=STYLES,
        default=STYLES[0],
        help="the kind of maze (default: %(default)s)",
    )
    new.add_argument("-o", "--output", metavar="FILE", help="write it here, and do not print it")
    new.set_defaults(action=_new)

    about = "print the measures of a maze's graph"
    stats = actions.add_parser("stats", help=about, description=about.capitalize() + ".")
    stats.add_argument("file", metavar="FILE", nargs="?", help="a maze (default: the arcade's)")
    stats.add_argument("--graphml", metavar="FILE", help="also write the graph as GraphML")
    stats.add_argument("--picture", metavar="FILE", help="also draw it, as .png, .svg or .pdf")
    stats.set_defaults(action=_stats)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args))


def _check(args: argparse.Namespace) -> int:
    try:
        maze = load(args.file)
    except MazeError as error:
        for fault in error.every or (error,):
            print(fault, file=sys.stderr)
        return 2
    cells = "".join(maze.rows)
    counts = f"dots: {cells.count('.')}, energizers: {cells.count('o')}"
    print(printable(f"{args.file}: no faults ({counts})"))
    return 0


def _new(args: argparse.Namespace) -> int:
    maze = generate(args.seed, args.style)
    if args.output is None:
        sys.stdout.write(text_of(maze))
    else:
        save(maze, args.output)
    return 0


def _stats(args: argparse.Namespace) -> int:
    from cabinet.board.config.maze import ARCADE_MAZE
    from cabinet.study.extras import require

    maze = ARCADE_MAZE if args.file is None else load(args.file)
    kind = Path(args.picture or "").suffix[1:].lower()
    if args.picture is not None and kind not in _PICTURES:
        raise InputError(args.picture, None, "a picture's name ends in .png, .svg or .pdf")
    for output in filter(None, (args.graphml, args.picture)):
        if args.file is not None and Path(output).resolve() == Path(args.file).resolve():
            raise InputError(output, None, "this is the maze itself: name another file")
    require("cabinet maze stats", "study", "networkx", *["matplotlib"] * bool(args.picture))

    from cabinet.study.measures import graphml, measure

    if args.graphml is not None:
        write_atomic(args.graphml, graphml(maze))
    if args.picture is not None:
        from cabinet.study.maps import graph_picture, image

        write_atomic(args.picture, image(graph_picture(maze), kind))
    for name, value in measure(maze)._asdict().items():
        print(f"{name.replace('_', ' '):<18} {value}")
    return 0
