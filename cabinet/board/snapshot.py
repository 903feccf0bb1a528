"""A state as plain data: nested tuples to compare and hash, or bytes to store, and the way back.

It goes by each class's `__slots__`, so it cannot miss a field. The data holds only numbers and
text, and names no class. Thawing fills in a blank state, which says what type each field has.
"""

import json
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict
from functools import cache
from itertools import zip_longest
from operator import attrgetter
from typing import Any, Final

from cabinet.board.config.rules import ARCADE_RULES
from cabinet.board.config.settings import Settings
from cabinet.board.flow import attract, endings, get_ready, scenes
from cabinet.board.flow.attract import initial_state
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.sound import Sounds
from cabinet.board.hardware.timing import Rotor, rotor
from cabinet.board.rules.actors import Ghost, PacMan
from cabinet.board.rules.state import LevelProgress, Life, Player, Setup, State
from cabinet.board.rules.tables import Difficulty, difficulty

Snapshot = tuple[Any, ...]

_VERSION: Final = 1
"""Raise it when a field keeps its name but changes its meaning. Other changes are detected."""
_MAX_BYTES: Final = 65536
"""The limit for a state before compression. A real one takes about a tenth of this."""

PARTS: Final[list[type]] = [State, Player, LevelProgress, Life, PacMan, Ghost, Coins, Sounds]
_STEPS: Final = attract.STEPS + get_ready.STEPS + endings.STEPS
_PLAIN: Final = frozenset([int, bool, str, tuple, type(None)])


def freeze(state: State) -> Snapshot:
    """Everything but the settings."""
    frozen: Snapshot = _freeze(state)
    return frozen


def thaw(snapshot: Sequence[Any], settings: Settings) -> State:
    # A compiled class cannot be made without its `__init__`, so the blank has every part.
    state = initial_state(settings, 0)
    state.life = scenes.waiting_actors(state, 0)
    _thaw(snapshot, state, settings)
    return state


def encode(state: State) -> bytes:
    data = [_LAYOUT, _checksum(state.setup.settings), freeze(state)]
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())


def decode(data: bytes, settings: Settings) -> State:
    try:
        # Data that was cut short, or that is too long, ends before zlib's checksum.
        stream = zlib.decompressobj()
        saved_layout, checksum, snapshot = json.loads(stream.decompress(data, _MAX_BYTES))
        if not stream.eof:
            raise ValueError("the data is incomplete")
        if saved_layout == _LAYOUT and checksum == _checksum(settings):
            return thaw(snapshot, settings)
    except (zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise ValueError("these bytes are not a saved board, or they are damaged") from error
    cause = "with other settings" if saved_layout == _LAYOUT else "by another version of Cabinet"
    raise ValueError(f"this board was saved {cause}")


def field_names(kind: Any) -> list[str]:
    """A compiled class has no `__slots__`, and lists the same names elsewhere."""
    return sorted(getattr(kind, "__mypyc_attrs__", None) or kind.__slots__)


def layout(parts: list[type]) -> str:
    """The version, and a checksum of the names of every field and step."""
    names = [field_names(kind) for kind in parts], [step.__name__ for step in _STEPS]
    return f"board {_VERSION} {zlib.crc32(json.dumps(names).encode()):08x}"


_LAYOUT: Final = layout(PARTS)


def _checksum(settings: Settings) -> int:
    """A checksum of what differs from the factory's, so a new setting spoils no saved board."""
    factory = asdict(Settings())
    changes = {name: value for name, value in asdict(settings).items() if value != factory[name]}
    return zlib.crc32(json.dumps(changes, default=sorted).encode())


@cache
def _field_reader(kind: Any) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*field_names(kind))


def _freeze(part: Any) -> Any:
    kind: Any = type(part)
    if kind is Rotor:
        return part.recipe
    if kind is Difficulty:
        row, rules, dots = part.recipe
        return row, rules == ARCADE_RULES, dots
    if kind is Setup:
        return None
    if kind is bytes or kind is bytearray:
        return part.hex()
    if callable(part):
        return _STEPS.index(part)
    fields = part if kind is list else _field_reader(kind)(part)
    return tuple([field if type(field) in _PLAIN else _freeze(field) for field in fields])


def _thaw(frozen: Any, blank: Any, settings: Settings) -> Any:
    kind: Any = type(blank)
    if kind is Setup:
        return blank
    if kind is Rotor:
        return rotor(*_thaw(frozen, (), settings))
    if kind is Difficulty:
        # The scenes play by the arcade's rules, whatever the settings say.
        row, arcade_rules, dots = _thaw(frozen, (0, False, 0), settings)
        return difficulty(row, ARCADE_RULES if arcade_rules else settings.rules, dots)
    if kind is bytes or kind is bytearray:
        return kind.fromhex(frozen)
    if callable(blank):
        return _STEPS[frozen]
    if kind is list or kind is tuple:
        pairs = zip_longest(frozen, blank[: len(frozen)], fillvalue=0)
        return kind([_thaw(item, blank_item, settings) for item, blank_item in pairs])
    if blank is None:  # A ghost that has made no decision.
        return None if frozen is None else _thaw(frozen, (), settings)
    if kind in PARTS:
        for name, field in zip(field_names(kind), frozen, strict=True):
            setattr(blank, name, _thaw(field, getattr(blank, name), settings))
        return blank
    if type(frozen) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {frozen!r:.40}")
    return frozen


def play_key(state: State) -> Hashable:
    """The part of a state that decides how this life goes on, by which a search merges boards.

    It leaves out sounds, looks, past decisions, coins, the high score and the other player.
    """
    life, player = state.life, state.player
    pacman, progress = life.pacman, player.progress
    ghosts = [
        (
            (ghost.x, ghost.y, ghost.cell, ghost.ahead_col, ghost.ahead_row),
            (ghost.heading, ghost.next_heading, ghost.stride, ghost.next_stride),
            (ghost.reversing, ghost.place, ghost.eyes, ghost.blue),
            (ghost.rotor, ghost.blue_rotor, ghost.slow_rotor),
        )
        for ghost in life.ghosts
    ]
    return (
        (state.frame, state.phase, state.setup, life.difficulty, bytes(state.memory)),
        (state.fruit_timers, state.random_state, player.levels_cleared, player.points),
        (progress.eaten, tuple(progress.counters), progress.fruits_seen, progress.died_here),
        (life.pause, life.pause_ends, life.death_count, life.caught),
        (life.fruit, life.fruit_timer_running),
        (life.fright, life.ghosts_eaten, life.blue_turn, life.wave, life.wave_frames, life.elroy),
        (life.shared_counter, life.idle, life.house_moves),
        (pacman.x, pacman.y, pacman.heading, pacman.facing, pacman.request, pacman.stall),
        (pacman.noted_dots, pacman.rotor, pacman.energized_rotor),
        tuple(ghosts),
    )
