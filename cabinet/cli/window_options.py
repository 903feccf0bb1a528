"""Flags and checks for the commands that draw the board."""

import argparse
import errno
import os
from pathlib import Path

from cabinet.board.config.rules import GHOST_NAMES
from cabinet.formats.files import InputError


def add_xray_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--xray",
        nargs="?",
        const="all",
        type=str.lower,
        choices=("all", *GHOST_NAMES),
        metavar="GHOST",
        help="show what the ghosts aim at: all, or blinky, pinky, inky or clyde",
    )


def add_record_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="keep a replay of all play in this file"
    )


def check_writable(path: Path) -> None:
    """Refuse now a file that could not be written later."""
    folder = path.resolve().parent
    if path.is_dir():
        fault = errno.EISDIR
    elif not folder.is_dir():
        raise InputError(path, None, "its folder does not exist")
    elif not os.access(path if path.exists() else folder, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise InputError(path, None, os.strerror(fault))


def check_frame(source: str, frame: int, frames: int) -> None:
    if frame >= frames:
        last = f"its last is {frames - 1}" if frames else "it has none"
        raise InputError(source, None, f"there is no frame {frame}: {last}")
