"""Work with maze files. Play one with `cabinet play --maze FILE`."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final

from cabinet.board import ARCADE_MAZE, Maze
from cabinet.cli.options import whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.formats.files import InputError, printable
from cabinet.formats.maze.grid import place
from cabinet.formats.maze.text import text_of
from cabinet.formats.maze_lines import areas
from cabinet.mazes import STYLES, MazeError, generate
from cabinet.mazes.files import check_file
from cabinet.mazes.names import find

_PICTURES: Final = ("png", "svg", "pdf")
_NEAR_MISS: Final = 40
"""The most walls in which a maze may differ from the arcade's, and be taken for a copy."""
_OUTPUT_HELP: Final = "write it here, and do not print it"

_Action = Callable[[argparse.Namespace], int]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add(name: str, action: _Action, about: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=about, description=about.capitalize() + ".")
        command.set_defaults(action=action)
        return command

    check = add("check", _check, "say how a maze file is read, and show its errors")
    check.add_argument("file", metavar="FILE", help="the maze file")
    check.add_argument(
        "-o", "--output", metavar="FILE", help="also write the maze in Cabinet's own format"
    )

    arcade = add("arcade", _arcade, "write the arcade's maze, as a start for editing")
    arcade.add_argument("-o", "--output", metavar="FILE", help=_OUTPUT_HELP)

    new = add("new", _new, "make a maze from a seed")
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
    new.add_argument("-o", "--output", metavar="FILE", help=_OUTPUT_HELP)

    stats = add("stats", _stats, "print the measures of a maze's graph")
    stats.add_argument(
        "file",
        metavar="MAZE",
        nargs="?",
        help="a file, or a style and seed such as tunnels-7 (default: arcade)",
    )
    stats.add_argument("--graphml", metavar="FILE", help="also write the graph as GraphML")
    stats.add_argument(
        "--nodes",
        type=str.lower,
        choices=("tiles", "dots", "junctions"),
        help="the GraphML's nodes: all tiles (the default), junctions and dots, or junctions alone",
    )
    stats.add_argument("--picture", metavar="FILE", help="also draw it, as .png, .svg or .pdf")


def run(args: argparse.Namespace) -> int:
    return int(args.action(args))


def _check(args: argparse.Namespace) -> int:
    try:
        maze, inferred = check_file(args.file)
    except MazeError as error:
        print(error.report, file=sys.stderr)
        return 2
    if inferred:
        print(printable(f"{args.file}: inferred {'; '.join(inferred)}"))
    cells = "".join(maze.rows)
    counts = f"dots: {cells.count('.')}, energizers: {cells.count('o')}"
    print(printable(f"{args.file}: no errors ({counts}){_likeness(maze)}"))
    if maze != Maze(maze.rows):
        for name, tiles in (("no-turn", maze.no_turn), ("slow", maze.slow)):
            print(printable(f"{args.file}: {name} zones: {', '.join(areas(tiles)) or 'none'}"))
    if args.output is not None:
        write_output(args.output, text_of(maze))
    return 0


def _likeness(maze: Maze) -> str:
    """The arcade's zones go with its walls, so a maze that nearly has them is pointed out."""
    if maze == ARCADE_MAZE:
        return "; it is the arcade's maze"
    if maze.has_arcade_walls:
        zones = " and zones" if maze == Maze(maze.rows) else ""
        return f"; it has the arcade's walls{zones}"
    moved = set(maze.tiles("#-")) ^ set(ARCADE_MAZE.tiles("#-"))
    if len(moved) > _NEAR_MISS or maze.no_turn:
        return ""
    first = place(min(moved, key=lambda tile: tile[::-1]))
    more = f" and {len(moved) - 1} more" if len(moved) > 1 else ""
    return f"; its walls differ from the arcade's at {first}{more}, so it has no no-turn zones"


def _arcade(args: argparse.Namespace) -> int:
    return _write(ARCADE_MAZE, args.output)


def _new(args: argparse.Namespace) -> int:
    return _write(generate(args.seed, args.style), args.output)


def _write(maze: Maze, output: str | None) -> int:
    if output is None:
        sys.stdout.write(text_of(maze))
    else:
        write_output(output, text_of(maze))
    return 0


def _stats(args: argparse.Namespace) -> int:
    maze = ARCADE_MAZE if args.file is None else find(args.file)
    kind = Path(args.picture or "").suffix[1:].lower()
    if args.picture is not None and kind not in _PICTURES:
        raise InputError(args.picture, None, "a picture's name ends in .png, .svg or .pdf")
    if args.nodes is not None and args.graphml is None:
        raise InputError("--nodes", None, "it needs --graphml FILE")
    for output in filter(None, (args.graphml, args.picture)):
        if args.file is not None and Path(output).resolve() == Path(args.file).resolve():
            raise InputError(output, None, "this is the maze itself: name another file")
        check_writable(output)

    from cabinet.study.measures import graphml, measure

    if args.graphml is not None:
        write_output(args.graphml, graphml(maze, args.nodes or "tiles"))
    if args.picture is not None:
        from cabinet.study.plots import graph_picture, image

        write_output(args.picture, image(graph_picture(maze), kind))
    for name, value in measure(maze)._asdict().items():
        print(f"{name.replace('_', ' '):<18} {value}")
    return 0
