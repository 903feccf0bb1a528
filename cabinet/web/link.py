"""What a link asks for: settings in `?level=256&xray=1`, and a game or a maze after the `#`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Final
from urllib.parse import parse_qsl, unquote

from cabinet.board import Maze, Rules, Settings
from cabinet.formats import share_link
from cabinet.formats.files import InputError
from cabinet.formats.maze.text import text_of
from cabinet.frontend.options import BY_NAME, Option
from cabinet.frontend.xray import VIEWS
from cabinet.mazes import STYLES, generate
from cabinet.mazes.files import parse_link
from cabinet.pilot import PILOTS
from cabinet.replay import Replay

MAX_QUERY: Final = 2000
"""Characters."""
_OPTIONS: Final = {name: option for name, option in BY_NAME.items() if option.in_links}
_OTHERS: Final = ("maze", "style", "xray", "autopilot")
NAMES: Final = (*Settings.parameters, *Rules.parameters, *_OPTIONS, *_OTHERS)

_YES: Final = ("", "1", "on", "true", "yes")
_NO: Final = ("0", "off", "false", "no")


@dataclass
class Link:
    changes: dict[str, Any] = field(default_factory=dict)
    """To the stored settings."""
    rules: dict[str, Any] = field(default_factory=dict)
    """To the stored rules."""
    dealt: tuple[str, int] | None = None
    """The style and seed of its maze."""
    xray: str | None = None
    pilot: str | None = None
    """One of the built-in pilots. A link never names code to load."""
    errors: list[str] = field(default_factory=list)
    """Why each ignored part was ignored. They never repeat the link's own text."""
    options: dict[Option[Any], Any] = field(default_factory=dict)

    def adjust(self, stored: Settings) -> Settings:
        return replace(stored, **self.changes, rules=replace(stored.rules, **self.rules))


def read_link(query: str) -> Link:
    """A bad value is left out, and the rest still counts. Of a repeated name, the last counts."""
    link = Link()
    if len(query) > MAX_QUERY:
        link.errors.append(f"it is longer than {MAX_QUERY:,} characters")
        return link
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    words = {name.strip().lower().replace("-", "_"): word.strip().lower() for name, word in pairs}
    style = STYLES[0]
    # The style comes first, because the maze needs it.
    for name, word in sorted(words.items(), key=lambda pair: pair[0] != "style"):
        try:
            if name in Settings.parameters:
                link.changes[name] = Settings.parameters[name].parse(word)
            elif name in Rules.parameters:
                # A name with no value turns a rule on, as in `?speed_up`.
                link.rules[name] = Rules.parameters[name].parse(word or "on")
            elif name in _OPTIONS:
                link.options[_OPTIONS[name]] = _OPTIONS[name].parse(word)
            elif name == "style":
                style = _one_of(name, word, STYLES)
                if "maze" not in words:
                    raise ValueError("style needs a maze, as in maze=7")
            elif name == "maze" and word == "arcade":
                link.changes[name] = Settings().maze
            elif name == "maze":
                link.changes[name] = generate(seed := _seed(word), style)
                link.dealt = style, seed
            elif name == "xray":
                link.xray = _switch(name, word, "all", VIEWS)
            elif name == "autopilot":
                link.pilot = _switch(name, word, "search", PILOTS)
            else:
                _refuse_misspelling(name)
        except ValueError as error:
            link.errors.append(str(error).partition(", not ")[0])
    return link


def fragment_of(shared: Replay | Maze) -> str:
    """The end of a link that carries a game or a maze. One that is too long is a ValueError."""
    if isinstance(shared, Replay):
        return f"#game={share_link.pack(str(shared))}"
    return f"#maze={share_link.pack(text_of(shared))}"


def read_fragment(fragment: str) -> Replay | Maze | None:
    """None if it is not one of ours. A ValueError never repeats the link's text."""
    kind, _, packed = fragment.removeprefix("#").partition("=")
    if kind not in ("game", "maze"):
        return None
    text = share_link.unpack(unquote(packed))
    try:
        return Replay.parse(text) if kind == "game" else parse_link(text)
    except InputError:
        raise ValueError(f"it holds no {kind} that this Cabinet can play") from None


def _one_of(name: str, word: str, choices: tuple[str, ...]) -> str:
    if word not in choices:
        raise ValueError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}")
    return word


def _switch(name: str, word: str, usual: str, choices: tuple[str, ...]) -> str | None:
    if word in _NO:
        return None
    return usual if word in _YES else _one_of(name, word, choices)


def _seed(word: str) -> int:
    if not re.fullmatch("[0-9]+", word):
        raise ValueError("maze must be a whole number or arcade")
    return int(word)


def _refuse_misspelling(name: str) -> None:
    """Other names pass in silence, because sites add their own to the links that people share."""
    from difflib import get_close_matches

    for near in get_close_matches(name, NAMES, 1, 0.75):
        raise ValueError(f"a name is unknown: try {near}")
