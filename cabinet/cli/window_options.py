"""Flags and checks for the commands that draw the board."""

import argparse
from pathlib import Path

from cabinet.board import Settings
from cabinet.formats.files import InputError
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
        help="show what the ghosts aim at: all, or blinky, pinky, inky or clyde",
    )


def add_record_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="keep a replay of all play in this file"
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


def check_frame(source: str, frame: int, frames: int) -> None:
    if frame >= frames:
        last = f"its last is {frames - 1}" if frames else "it has none"
        raise InputError(source, None, f"there is no frame {frame}: {last}")
