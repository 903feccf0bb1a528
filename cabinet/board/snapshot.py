"""A state as nested tuples, which can be compared, hashed and pickled, and the way back.

It goes by each class's `__slots__`, so it cannot miss a field. A frozen part is its class followed
by its fields. What boards share and never change is frozen as the arguments that make it.
"""

from collections.abc import Callable
from functools import cache
from itertools import zip_longest
from operator import attrgetter
from typing import Any, Final

from cabinet.board.config.rules import ARCADE_RULES
from cabinet.board.config.settings import Settings
from cabinet.board.flow.power_on import power_on
from cabinet.board.hardware.rotor import Rotor, rotor
from cabinet.board.rules.actors import Decision, Ghost
from cabinet.board.rules.state import Setup, State
from cabinet.board.rules.tables import ARCADE_DOTS, Difficulty, difficulty

Snapshot = tuple[Any, ...]

_IMMUTABLE: Final = frozenset([int, bool, str, bytes, tuple, type(None)])

_MAKERS: Final[dict[type, Callable[..., object]]] = {
    Rotor: rotor,
    Difficulty: difficulty,
    Setup: Setup,
    bytearray: bytearray,
}

# A compiled class cannot be made without its `__init__`, so thawing fills in the parts of a state
# that has just been powered on. These are the parts that such a state may lack.
_BLANKS: Final[dict[type, Callable[[], object]]] = {
    Ghost: lambda: Ghost(difficulty(1, ARCADE_RULES, ARCADE_DOTS), 0, 0, 0, 0),
    Decision: lambda: Decision(0, 0, 0, ()),
}


def freeze(state: State) -> Snapshot:
    frozen: Snapshot = _freeze(state)
    return frozen


def thaw(snapshot: Snapshot) -> State:
    state: State = _thaw(snapshot, power_on(Settings(), 0))
    return state


def field_names(kind: Any) -> list[str]:
    """A compiled class has no `__slots__`, and lists the same names elsewhere."""
    return sorted(getattr(kind, "__mypyc_attrs__", None) or kind.__slots__)


@cache
def _field_reader(kind: Any) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter("__class__", *field_names(kind))


def _freeze(part: Any) -> Any:
    kind: Any = type(part)
    if kind is Rotor or kind is Difficulty:
        return (kind, *part.recipe)
    if kind is Setup:
        return (kind, part.settings)
    if kind is bytearray:
        return (kind, bytes(part))
    if callable(part):
        return part
    fields = (list, *part) if kind is list else _field_reader(kind)(part)
    return tuple([field if type(field) in _IMMUTABLE else _freeze(field) for field in fields])


def _thaw(frozen: Any, blank: Any) -> Any:
    if not (isinstance(frozen, tuple) and frozen and isinstance(frozen[0], type)):
        return frozen
    kind, *fields = frozen
    if kind in _MAKERS:
        return _MAKERS[kind](*fields)
    if kind is list:
        return [_thaw(item, old) for item, old in zip_longest(fields, blank[: len(fields)])]
    part = _BLANKS[kind]() if blank is None else blank
    for name, field in zip(field_names(kind), fields, strict=True):
        setattr(part, name, _thaw(field, getattr(part, name)))
    return part
