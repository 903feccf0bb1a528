"""Flags and checks for the commands that draw the board."""

import argparse
from pathlib import Path
from typing import Any

from cabinet.board import OnOff, Parameter, Settings
from cabinet.cli.options import whole_number
from cabinet.cli.output import check_writable
from cabinet.formats import mame_inp
from cabinet.formats.files import InputError
from cabinet.frontend.launch import Launch
from cabinet.frontend.options import Options
from cabinet.frontend.xray import VIEWS
from cabinet.render.resources import Resources, default_resources


def add_xray_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--xray",
        nargs="?",
        const="all",
        type=str.lower,
        choices=VIEWS,
        metavar="GHOST",
        help="show what the ghosts aim at, in practice: all, or blinky, pinky, inky or clyde",
    )


def add_resources_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resources",
        type=Path,
        metavar="FILE",
        help="your own art, tunes and maze: an edited copy from `cabinet resources`",
    )


def chosen_resources(args: argparse.Namespace) -> Resources:
    return default_resources() if args.resources is None else Resources(args.resources)


def drawn_settings(args: argparse.Namespace, resources: Resources) -> Settings:
    """The factory's settings, in the maze of the resource file unless --maze names another."""
    return Settings() if "maze" in args else Settings(maze=resources.maze())


def add_window_flags(parser: argparse.ArgumentParser) -> None:
    """The flags that `play_in_window` reads."""
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="keep a replay of all play in this file"
    )
    add_xray_flag(parser)
    add_resources_flag(parser)
    parser.add_argument(
        "--scale",
        type=whole_number(1, 16),
        metavar="K",
        help="open the window at K times 288 lines (default: the largest that fits)",
    )
    group = parser.add_argument_group("options", "Each overrides the menu's for this run only.")
    for option in Options.parameters.values():
        _add_option_flag(group, option)


def play_in_window(args: argparse.Namespace, launch: Launch) -> int:
    """Open the cabinet, with what the flags add to `launch`."""
    if args.record is not None:
        _check_recording(args.record)
    resources = chosen_resources(args)
    drawn = drawn_settings(args, resources)

    from cabinet.host import window
    from cabinet.web.start import overlay

    given = {name: getattr(args, name) for name in Options.parameters}
    flagged = launch._replace(
        adjust=lambda stored: launch.adjust(overlay(drawn, stored)),
        options={name: value for name, value in given.items() if value is not None},
        xray=args.xray,
        record=args.record,
    )
    window.play(flagged, resources, args.scale)
    return 0


def _add_option_flag(group: argparse._ArgumentGroup, option: Parameter) -> None:
    kind: dict[str, Any] = {"type": int, "choices": option.choices, "metavar": "N"}
    if isinstance(option, OnOff):
        kind = {"action": argparse.BooleanOptionalAction}
    group.add_argument(f"--{option.name.replace('_', '-')}", help=option.help, **kind)


def _check_recording(path: Path) -> None:
    """Refuse a file that `--record` could not keep up to date."""
    if mame_inp.has_ending(path):
        raise InputError(path, None, "record a .replay, and then use `cabinet convert` for MAME")
    check_writable(path)


def check_frame(source: str, frame: int, frames: int) -> None:
    if frame >= frames:
        last = f"its last is {frames - 1}" if frames else "it has none"
        raise InputError(source, None, f"there is no frame {frame}: {last}")
