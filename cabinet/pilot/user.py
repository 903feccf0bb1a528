"""Users' own pilots, named as `module:name`."""

import inspect
import operator
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, Final

from cabinet.board import Board, Switch, Tile, switch_bits
from cabinet.formats.files import printable, quoted
from cabinet.replay import Replay

_STICK: Final = Switch.LEFT | Switch.RIGHT | Switch.UP | Switch.DOWN
_FACTORY_ARGUMENTS: Final = ("seed", "budget")


class PilotError(Exception):
    """A user's pilot failed. The message is its own traceback, then its name and the frame.

    It pickles, so it can come back from a worker process, and bring the game so far in `replay`.
    """

    def __init__(self, name: str, frame: int | None, report: str, cause: str) -> None:
        super().__init__(name, frame, report, cause)
        self.name = name
        self.frame = frame
        """None if it failed while it was imported or made, or if its process ended."""
        self.report = report
        """The traceback, if it raised."""
        self.cause = cause
        """What went wrong and where, in one line."""
        self.replay: Replay | None = None

    def __str__(self) -> str:
        if not self.report:
            return f"The pilot {self.name} failed: {self.cause}"
        when = "as it was loaded" if self.frame is None else f"on frame {self.frame}"
        return f"{self.report}The pilot {self.name} failed {when}."


def _failure(name: str, frame: int | None, error: BaseException) -> PilotError:
    """The traceback leaves out this module and Python's importer, which are not the user's."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, import_module.__code__.co_filename, "<frozen importlib")
    report.stack[:] = [entry for entry in report.stack if not entry.filename.startswith(ours)]
    text = "".join(report.format())
    # A syntax error's own lines come first, indented.
    cause = next(line for line in report.format_exception_only() if not line.startswith(" "))
    cause = printable(cause.strip()[:200])
    when = "" if frame is None else f", on frame {frame}"
    return PilotError(name, frame, text, line_in(name, text.splitlines()[::-1]) + cause + when)


def line_in(name: str, stack: Iterable[str]) -> str:
    """The start of a cause, as `line 7: `, from a printed stack whose innermost call is first."""
    # `faulthandler` prints a file's name with escapes, and `traceback` without.
    file, text = (
        words.encode("ascii", "backslashreplace").decode()
        for words in (module_of(name).rpartition(".")[2], "\n".join(stack))
    )
    found = re.search(rf'[/\\]{re.escape(file)}\.py", (line \d+)', text)
    return f"{found[1]}: " if found else ""


def module_of(name: str) -> str:
    """The module of `module:name`, which may also be given as a file: `class/ann.py:pilot`."""
    module, _, attribute = name.partition(":")
    module = module.removesuffix(".py").replace("/", ".")
    if not (all(module.split(".")) and all(map(str.isidentifier, attribute.split(".")))):
        raise ValueError(f"{quoted(name)} is not module:name, such as mine:pilot for mine.py")
    return module


def look_in(folder: Path) -> None:
    """Put a folder first on `sys.path`, where workers inherit it. It survives a `chdir`."""
    if (place := str(folder.resolve())) not in sys.path:
        sys.path.insert(0, place)
    invalidate_caches()


def find_pilot(name: str) -> Callable[..., Any]:
    """What `module:name` names, or a ValueError of one line. A module that raises is a PilotError.

    The module is looked for in the current folder before those installed.
    """
    module_name, attribute = module_of(name), name.partition(":")[2]
    if module_name not in sys.modules:
        look_in(Path())
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError):
            if f"{module_name}.".startswith(f"{error.name}."):
                cause = f"no module {quoted(module_name)} is in this folder or installed"
                raise ValueError(cause) from None
        raise _failure(name, None, error) from error
    where = getattr(module, "__file__", None) or module_name
    try:
        found: object = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        raise ValueError(f"{where} has no {quoted(attribute)}") from None
    if not callable(found):
        raise ValueError(f"{quoted(attribute)} in {where} is not a function or a class")
    return found


def _made(found: Callable[..., Any], seed: int, budget: int | None) -> Any:
    """A class is made, and so is a function that asks for no board. Any other is the pilot."""
    parameters = inspect.signature(found).parameters
    asks_for_board = "board" in parameters or any(
        parameter.name not in _FACTORY_ARGUMENTS
        and parameter.default is parameter.empty
        and parameter.kind is not parameter.VAR_KEYWORD
        for parameter in parameters.values()
    )
    if asks_for_board and not inspect.isclass(found):
        return found
    offered = {"seed": seed, "budget": budget}
    if budget is None and "budget" in parameters:
        if parameters["budget"].default is not inspect.Parameter.empty:
            del offered["budget"]
    pilot = found(**{name: value for name, value in offered.items() if name in parameters})
    if not callable(pilot):
        raise TypeError(f"it made {pilot!r:.60}, which cannot be called with a board")
    return pilot


class UserPilot:
    """A user's pilot, with whatever goes wrong in it turned into a `PilotError`.

    It is given a copy of the board, so it cannot put a game out of step with its replay.
    """

    def __init__(self, name: str, seed: int, budget: int | None) -> None:
        self.name = name
        self.plan: tuple[Tile, ...] = ()
        found = find_pilot(name)
        try:
            self._pilot = _made(found, seed, budget)
        except (Exception, SystemExit) as error:
            raise _failure(name, None, error) from error

    def __call__(self, board: Board, /) -> Switch:
        try:
            switches = _stick(self._pilot(board.copy()))
            self.plan = _tiles(getattr(self._pilot, "plan", None))
        except (Exception, SystemExit) as error:
            raise _failure(self.name, board.frame, error) from error
        return switches


def _stick(answer: Any) -> Switch:
    with suppress(ValueError):
        if (bits := switch_bits(answer)) <= _STICK:
            return Switch(bits)
    wanted = "Switch.LEFT, RIGHT, UP, DOWN or NONE, a Direction, or a name such as 'left'"
    raise TypeError(f"a pilot returns {wanted}, not {answer!r:.60}")


def _tiles(plan: Any) -> tuple[Tile, ...]:
    """A method that happens to be called `plan` is no plan."""
    if plan is None or callable(plan):
        return ()
    try:
        return tuple([(operator.index(col), operator.index(row)) for col, row in plan])
    except (TypeError, ValueError):
        raise TypeError(f"a pilot's plan is (column, row) tiles, not {plan!r:.60}") from None
