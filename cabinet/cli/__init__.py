"""The `cabinet` command: arguments in, one call out.

Each command is a module of this package with `add_arguments(parser)` and `run(args) -> int`. Its
docstring is what its `--help` says. Only the one that is named is imported. If it needs Pyxel,
Pillow or an extra's library and that is missing, `main` says what to install.
"""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final, NoReturn

from cabinet.formats.files import InputError, printable

__all__ = ["main"]

_COMMANDS: Final = {
    "play": "play in a window",
    "watch": "watch a replay in a window, and play on from any frame",
    "review": "find the turn that lost each life of a replay, and the better way",
    "puzzle": "open today's puzzle, or another",
    "shot": "save a frame of a replay as a PNG, or several as a GIF",
    "export": "write all your games, scores and settings to one file",
    "import": "add the games, scores and settings of an export",
    "web": "build the game as a web app",
    "resources": "write a copy of the art, tunes and maze, for `pyxel edit`",
    "trace": "print a replay's frames as CSV, or check them against a trace",
    "convert": "turn a MAME recording into a replay, or back, or a level into a pattern",
    "vectors": "write test cases for other clones, as JSON",
    "scorecard": "judge another clone's log, behaviour by behaviour",
    "solve": "search for the highest score",
    "pattern": "check, draw, find and practise patterns",
    "maze": "check, make or measure a maze",
    "study": "play every combination of rules, mazes and pilots, or run a tournament",
    "grid": "play the three-dot console game",
}
_DEFAULT: Final = "play"
# By module, the package that holds it. Those in a group are needed together.
_PACKAGES: Final = (
    {"pyxel": "pyxel==2.9.9"},
    {"PIL": "pillow"},
    {name: name for name in ("networkx", "matplotlib", "scipy", "tqdm")},
    {"distributed": "distributed"},
)

_PILOT_FAILED: Final = 1
_BAD_INPUT: Final = 2
# A shell reports a process that a signal ends as this plus the signal's number.
_SIGNALLED: Final = 128
_PIPE_CLOSED: Final = 141
# `kill`, a closed terminal, and Ctrl-Break on Windows.
_ENDING_SIGNALS: Final = tuple(
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A shortened flag would stop working on the day that another one began the same way.
        super().__init__(**{"allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, printable(f"{self.prog}: {message}") + "\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    _prepare_streams()
    try:
        with _ending_like_ctrl_c():
            code = _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
    except KeyboardInterrupt as ended:
        code = _SIGNALLED + next(iter(ended.args), signal.SIGINT)
    except BrokenPipeError:
        code = _PIPE_CLOSED
    except Exception as error:
        code = _report(error)
    _drop_unwritable_output()
    return code


def _run(words: list[str]) -> int:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, _DEFAULT)
    try:
        if words[0] not in _COMMANDS:
            _top_parser().parse_args(words[:1])  # It prints the help, the version or an error.
        command = import_module(f"{__name__}.{words[0]}")
        parser = _Parser(prog=f"cabinet {words[0]}", description=command.__doc__)
        command.add_arguments(parser)
        args = parser.parse_args(words[1:])
    except SystemExit as done:
        return int(done.code or 0)
    return int(command.run(args))


def _top_parser() -> _Parser:
    from importlib.metadata import distributions  # It is slow to import.

    parser = _Parser(
        prog="cabinet",
        description="The 1980 maze arcade board, exact on every frame.",
        epilog=f"With no command it runs `{_DEFAULT}`, as in `cabinet --level 256`. "
        "Each command has its own --help.",
    )
    versions = (each.version for each in distributions(name="cabinet-arcade"))
    version = next(versions, "(not installed, so of no known version)")
    parser.add_argument("--version", action="version", version=f"cabinet {version}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        subparsers.add_parser(name, help=summary)
    return parser


def _report(error: Exception) -> int:
    """Print an error that the user can mend, and return its exit code. Raise any other."""
    from cabinet.pilot import PilotError

    if isinstance(error, InputError | PilotError):
        message = str(error)
    elif isinstance(error, OSError):
        message = printable(f"{error.filename or 'cabinet'}: {error.strerror or error}")
    elif isinstance(error, ModuleNotFoundError) and (missing := _missing_packages(error)):
        install = f"{sys.executable} -m pip install {' '.join(missing)}"
        message = f"cabinet: this command needs {', '.join(missing)}. Run: {install}"
    else:
        raise error
    with suppress(OSError):
        print(message, file=sys.stderr)
    return _PILOT_FAILED if isinstance(error, PilotError) else _BAD_INPUT


def _missing_packages(error: ModuleNotFoundError) -> list[str]:
    module = str(error.name).partition(".")[0]
    group = next((group for group in _PACKAGES if module in group), {})
    return [package for name, package in group.items() if find_spec(name) is None]


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """Raise `KeyboardInterrupt(number)` at a signal that would end the process with no clean-up.

    A signal that is ignored, as under `nohup`, or that has a handler, is left alone.
    """

    def terminate(number: int, _: object) -> NoReturn:
        raise KeyboardInterrupt(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [n for n in _ENDING_SIGNALS if in_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, terminate)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _prepare_streams() -> None:
    """Put the null device in place of a closed stream, and let output hold any character."""
    # In this order each takes its own descriptor, which the next file opened would otherwise get.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, open(descriptor, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
    # Under an ASCII locale, or redirected on Windows, the encoding lacks most characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python would try again as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
