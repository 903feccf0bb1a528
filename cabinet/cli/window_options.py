"""Flags and checks for the commands that draw the board."""

import argparse
from pathlib import Path

from cabinet.formats.files import InputError
from cabinet.frontend.xray import VIEWS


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


def check_frame(source: str, frame: int, frames: int) -> None:
    if frame >= frames:
        last = f"its last is {frames - 1}" if frames else "it has none"
        raise InputError(source, None, f"there is no frame {frame}: {last}")
