"""The `cabinet` command: arguments in, one call out.

Each command is a module of this package with `add_parser(subparsers)` and `run(args) -> int`.
All of them are imported for every command, so each leaves its heavy imports to `run`.
"""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, Final, NoReturn

from cabinet.cli import process
from cabinet.formats.files import InputError, printable
from cabinet.pilot import PilotError

__all__ = ["main"]

# In the order of `cabinet --help`.
_COMMANDS: Final = (
    "play",
    "watch",
    "review",
    "shot",
    "web",
    "resources",
    "trace",
    "convert",
    "vectors",
    "scorecard",
    "solve",
    "pattern",
    "maze",
    "study",
    "grid",
)
_DEFAULT: Final = "play"

_PILOT_FAILED: Final = 1
_BAD_INPUT: Final = 2
# A shell reports a process that a signal ends as this plus the signal's number.
_SIGNALLED: Final = 128
_INTERRUPTED: Final = 130
_PIPE_CLOSED: Final = 141


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A shortened flag would stop working on the day that another one began the same way.
        super().__init__(**{"allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, printable(f"{self.prog}: {message}") + "\n")


class _Version(argparse.Action):
    """Looks the version up only when asked, because the look-up is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print("cabinet", version("cabinet-arcade"))
        except PackageNotFoundError:
            print("cabinet (not installed, so of no known version)")
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and give its exit code."""
    process.prepare_streams()
    try:
        with process.ending_like_ctrl_c():
            code = _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
    except process.Terminated as ended:
        code = _SIGNALLED + ended.number
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except BrokenPipeError:
        code = _PIPE_CLOSED
    except PilotError as error:
        with suppress(OSError):
            print(error, file=sys.stderr)
        code = _PILOT_FAILED
    except InputError as error:
        code = _refuse(str(error))
    except OSError as error:
        where = "cabinet" if error.filename is None else error.filename
        code = _refuse(f"{where}: {error.strerror or error}")
    process.drop_unwritable_output()
    return code


def _run(words: list[str]) -> int:
    parser = _Parser(
        prog="cabinet",
        description="The 1980 maze arcade board, exact on every frame.",
        epilog=f"With no command it runs `{_DEFAULT}`, as in `cabinet --level 256`. "
        "Each command has its own --help.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        module.add_parser(subparsers)
        subparsers.choices[name].set_defaults(run=module.run)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, _DEFAULT)
    try:
        args = parser.parse_args(words)
    except SystemExit as done:
        return int(done.code or 0)
    return int(args.run(args))


def _refuse(message: str) -> int:
    with suppress(OSError):
        print(printable(message), file=sys.stderr)
    return _BAD_INPUT
