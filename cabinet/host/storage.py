"""High scores, the menu's choices and the last game. Nothing that goes wrong here stops play."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from cabinet.board import Maze, Settings
from cabinet.board.config.settings import CHOICES, setting_word
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.formats.files import MEGABYTE, InputError
from cabinet.formats.replay_text import MAX_SIZE, VERSION
from cabinet.host.shelf import Shelf
from cabinet.replay import Replay

STATE: Final = "cabinet.json"
LAST_GAME: Final = "last-game.replay"
_VERSION: Final = 1
_FAIR: Final = "# This game still counts for the high score.\n"

_ON_OFF: Final = (False, True)
OPTIONS: Final[dict[str, tuple[Any, tuple[Any, ...]]]] = {
    "turn_assist": (True, _ON_OFF),
    "volume": (7, tuple(range(11))),
    "muted": (False, _ON_OFF),
    "fullscreen": (False, _ON_OFF),
    "picture": ("crisp", ("crisp", "crt")),
    "reduced_flashing": (False, _ON_OFF),
    "ghost_marks": (False, _ON_OFF),
}
"""The host's own choices: each one's default, and all its values."""


class _Newer(Exception):
    """What is stored was written by a later release."""


def score_key(settings: Settings) -> str:
    """The settings that a score is kept for. The price of a game makes no odds to it."""
    key = f"lives {settings.lives}, bonus {setting_word(settings.bonus)}, {settings.difficulty}"
    factory = Settings()
    if settings.maze != factory.maze:
        key += f", maze {zlib.crc32(''.join(settings.maze.rows).encode()):08x}"
    return key


def _is_choice(name: str, value: object) -> bool:
    if name == "maze":
        try:
            return value is None or (isinstance(value, list) and bool(Maze(tuple(value))))
        except (ValueError, TypeError):
            return False
    if name not in CHOICES and name not in OPTIONS:
        return True  # Not ours to judge, and kept as it is.
    allowed = CHOICES[name] if name in CHOICES else OPTIONS[name][1]
    return any(value == choice and type(value) is type(choice) for choice in allowed)


def _parse(text: str) -> tuple[dict[str, Any], dict[str, int], str | None]:
    """The choices and scores that are sound, and what was wrong with the rest."""
    try:
        state = json.loads(text)
    except json.JSONDecodeError as fault:
        return {}, {}, f"line {fault.lineno} is not JSON"
    except (ValueError, RecursionError):
        return {}, {}, "it is not JSON"
    version = state.get("version") if isinstance(state, dict) else None
    if type(version) is not int or version < 1:
        return {}, {}, "it has no version"
    if version > _VERSION:
        raise _Newer
    tests: dict[str, Callable[[str, Any], bool]] = {
        "choices": _is_choice,
        "scores": lambda _, score: type(score) is int and 0 <= score < ROLLOVER,
    }
    sound: dict[str, dict[str, Any]] = {}
    damage = None
    for part, is_sound in tests.items():
        entries = state.get(part, {})
        if not isinstance(entries, dict):
            entries, damage = {}, f"its {part} are no table"
        sound[part] = {name: value for name, value in entries.items() if is_sound(name, value)}
        for name in entries.keys() - sound[part].keys():
            damage = f"{name[:40]!r} has a bad value"
    return sound["choices"], sound["scores"], damage


class Store:
    """Changes gather here, and `flush` merges them with whatever other cabinets have saved."""

    def __init__(self, shelf: Shelf, warn: Callable[[str, str], None]) -> None:
        """`warn` takes a few words for the screen, and a full line for the terminal."""
        self._shelf = shelf
        self._warn = warn
        self._warned: set[str] = set()
        self._choices: dict[str, Any] = {}
        self._scores: dict[str, int] = {}
        self._changed: dict[str, Any] = {}
        self._dirty = False
        self._last_game: str | None = None
        with self._guard(STATE):
            self._choices, self._scores = self._read()
        self.flush()

    def option(self, name: str) -> Any:
        return self._choices.get(name, OPTIONS[name][0])

    def settings(self) -> Settings:
        chosen = {name: self._choices[name] for name in CHOICES if name in self._choices}
        if self._choices.get("maze"):
            chosen["maze"] = Maze(tuple(self._choices["maze"]))
        return Settings(**chosen)

    def choose(self, name: str, value: object) -> None:
        if isinstance(value, Maze):
            value = None if value == Settings().maze else list(value.rows)
        self._choices[name] = self._changed[name] = value
        self._dirty = True

    def high_score(self, key: str) -> int:
        return self._scores.get(key, 0)

    def offer_score(self, key: str, score: int) -> None:
        if score > self.high_score(key):
            self._scores[key] = score
            self._dirty = True

    def flush(self) -> None:
        if not self._dirty:
            return
        with self._guard(STATE), self._shelf.locked():
            choices, scores = self._read()
            for key, score in scores.items():
                self.offer_score(key, score)
            state = {"version": _VERSION, "choices": choices | self._changed}
            self._shelf.write(STATE, json.dumps(state | {"scores": self._scores}, indent=2) + "\n")
            self._changed.clear()
            self._dirty = False

    def save_game(self, replay: Replay, fair: bool) -> None:
        text = str(replay) + (_FAIR if fair else "")
        if text != self._last_game:
            with self._guard(LAST_GAME):
                if self._last_game is None:
                    self._stored_game()
                self._shelf.write(LAST_GAME, text)
                self._last_game = text

    def load_game(self) -> tuple[Replay, bool] | None:
        """The last game, and whether it still counts for the high score."""
        with self._guard(LAST_GAME):
            try:
                if (text := self._stored_game()) is not None:
                    return Replay.parse(text), text.endswith(_FAIR)
            except InputError as fault:
                self._set_aside(LAST_GAME, f"line {fault.line}: {fault.cause}")
        return None

    def _stored_game(self) -> str | None:
        try:
            text = self._shelf.read(LAST_GAME, MAX_SIZE)
        except InputError as fault:
            self._set_aside(LAST_GAME, fault.cause)
            return None
        header = re.match(r"cabinet-replay (\d{1,9})\b", text or "")
        if header and int(header[1]) > VERSION:
            raise _Newer
        return text

    def _read(self) -> tuple[dict[str, Any], dict[str, int]]:
        try:
            text = self._shelf.read(STATE, MEGABYTE)
        except InputError as fault:
            self._set_aside(STATE, fault.cause)
            return {}, {}
        if text is None:
            return {}, {}
        choices, scores, damage = _parse(text)
        if damage is not None:
            self._changed = choices | self._changed
            self._choices = choices | self._choices
            for key, score in scores.items():
                self.offer_score(key, score)
            self._dirty = True
            self._set_aside(STATE, damage)
        return choices, scores

    def _set_aside(self, name: str, cause: str) -> None:
        aside = self._shelf.set_aside(name)
        line = f"{self._shelf.place(name)}: damaged ({cause}); it is kept as {aside}"
        self._warn("A DAMAGED SAVE WAS SET ASIDE", line)

    @contextmanager
    def _guard(self, name: str) -> Iterator[None]:
        place = self._shelf.place(name)
        try:
            yield
        except BlockingIOError:
            pass  # Another cabinet is saving. Ours is still to do, at the next flush.
        except _Newer:
            line = f"{place}: written by a newer Cabinet, so it is left as it is"
            self._warn_once("A NEWER CABINET'S SAVE IS LEFT ALONE", line)
        except OSError as fault:
            line = f"{place}: {fault.strerror or fault}; scores and choices will not be saved"
            self._warn_once("SCORES CANNOT BE SAVED", line)

    def _warn_once(self, brief: str, line: str) -> None:
        if brief not in self._warned:
            self._warned.add(brief)
            self._warn(brief, line)
