"""What a link asks for: the query of `index.html?level=256&xray=1`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Final
from urllib.parse import parse_qsl

from cabinet.board import Settings
from cabinet.board.config.rules import GHOST_NAMES
from cabinet.board.config.settings import CHOICES, parse_setting
from cabinet.mazes import STYLES, generate
from cabinet.pilot import PILOTS

MAX_QUERY: Final = 2000
"""Characters."""
NAMES: Final = (*CHOICES, "maze", "style", "xray", "autopilot")

_YES: Final = ("", "1", "on", "true", "yes")
_NO: Final = ("0", "off", "false", "no")


@dataclass
class Link:
    changes: dict[str, Any] = field(default_factory=dict)
    """To the stored settings."""
    xray: str | None = None
    pilot: str | None = None
    faults: list[str] = field(default_factory=list)
    """Why each ignored part was ignored. They never repeat the link's own text."""

    def adjust(self, stored: Settings) -> Settings:
        return replace(stored, **self.changes)


def read_link(query: str) -> Link:
    """A bad value is left out, and the rest still counts. Of a repeated name, the last counts."""
    link = Link()
    if len(query) > MAX_QUERY:
        link.faults.append(f"it is longer than {MAX_QUERY:,} characters")
        return link
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    words = {name.strip().lower(): word.strip().lower() for name, word in pairs}
    style = STYLES[0]
    # The style comes first, because the maze needs it.
    for name, word in sorted(words.items(), key=lambda pair: pair[0] != "style"):
        try:
            if name in CHOICES:
                link.changes[name] = parse_setting(name, word)
            elif name == "style":
                style = _one_of(name, word, STYLES)
                if "maze" not in words:
                    raise ValueError("style needs a maze, as in maze=7")
            elif name == "maze":
                link.changes[name] = (
                    Settings().maze if word == "arcade" else generate(_seed(word), style)
                )
            elif name == "xray":
                link.xray = _switch(name, word, "all", ("all", *GHOST_NAMES))
            elif name == "autopilot":
                link.pilot = _switch(name, word, "search", PILOTS)
            else:
                _refuse_misspelling(name)
        except ValueError as fault:
            link.faults.append(str(fault).partition(", not ")[0])
    return link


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
