"""What a link asks for: settings in `?level=256&xray=1`, and a game or a maze after the `#`.

Most visits have no link, so whatever only a link needs is imported when it is needed.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Final

from cabinet.board import Maze, OneOf, OnOff, Rules, Settings
from cabinet.formats.files import InputError
from cabinet.frontend.options import IN_LINKS, Options
from cabinet.replay import Replay

MAX_QUERY: Final = 2000
"""Characters."""
_OPTIONS: Final = {name: Options.parameters[name] for name in IN_LINKS} | {
    # A page's canvas cannot change its shape.
    "rotation": OneOf((0, 180)).named("rotation")
}
_OTHERS: Final = ("maze", "style", "xray", "autopilot", "puzzle")
NAMES: Final = (*Settings.parameters, *Rules.parameters, *_OPTIONS, *_OTHERS)


@dataclass
class Link:
    changes: dict[str, Any] = field(default_factory=dict)
    """To the stored settings."""
    rules: dict[str, Any] = field(default_factory=dict)
    """To the stored rules."""
    generated_maze: tuple[str, int] | None = None
    """The style and seed of its maze."""
    xray: str | None = None
    pilot: str | None = None
    """One of the built-in pilots. A link never names code to load."""
    puzzle: str | None = None
    """`daily`, a date or a number."""
    errors: list[str] = field(default_factory=list)
    """Why each ignored part was ignored. They never repeat the link's own text."""
    options: dict[str, Any] = field(default_factory=dict)

    def adjust(self, stored: Settings) -> Settings:
        return replace(stored, **self.changes, rules=replace(stored.rules, **self.rules))


def read_link(query: str) -> Link:
    """A bad value is left out, and the rest still counts. Of a repeated name, the last counts."""
    if not query:
        return Link()
    if len(query) > MAX_QUERY:
        return Link(errors=[f"it is longer than {MAX_QUERY:,} characters"])
    from urllib.parse import parse_qsl

    link, pairs = Link(), parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    words = {name.strip().lower().replace("-", "_"): word.strip().lower() for name, word in pairs}
    # The style comes first, because the maze needs it.
    for name in sorted(words, key=lambda name: name != "style"):
        try:
            _take(link, name, words)
        except ValueError as error:
            link.errors.append(str(error).partition(", not ")[0])
    return link


def _take(link: Link, name: str, words: dict[str, str]) -> None:
    word = words[name] or "on"  # As in `?speed_up`.
    if name in Settings.parameters:
        link.changes[name] = Settings.parameters[name].parse(word)
    elif name in Rules.parameters:
        link.rules[name] = Rules.parameters[name].parse(word)
    elif name in _OPTIONS:
        link.options[name] = _OPTIONS[name].parse(word)
    elif name == "maze" and word == "arcade":
        link.changes[name] = Settings().maze
    elif name in ("maze", "style"):
        from cabinet.mazes import STYLES, generate

        if name == "style":
            OneOf(STYLES).named(name).parse(word)
            if "maze" not in words:
                raise ValueError("style needs a maze, as in maze=7")
        elif word.isdecimal():
            style = words["style"] if words.get("style") in STYLES else STYLES[0]
            link.changes[name], link.generated_maze = generate(int(word), style), (style, int(word))
        else:
            raise ValueError("maze must be a whole number or arcade")
    elif name == "xray":
        from cabinet.frontend.xray import VIEWS

        link.xray = _switch(name, word, "all", VIEWS)
    elif name == "puzzle":
        from cabinet.puzzles import named

        named(words[name] or "daily")
        link.puzzle = words[name] or "daily"
    elif name == "autopilot":
        from cabinet.pilot import PILOTS

        link.pilot = _switch(name, word, "search", PILOTS)
    else:
        from difflib import get_close_matches

        # Other names pass in silence, because sites add their own to the links that people share.
        for near in get_close_matches(name, NAMES, 1, 0.75):
            raise ValueError(f"a name is unknown: try {near}")


def _switch(name: str, word: str, usual: str, choices: tuple[str, ...]) -> Any:
    """One of the choices; or the usual one for on, and None for off."""
    with suppress(ValueError):
        return usual if OnOff().named(name).parse(word) else None
    return OneOf(choices).named(name).parse(word)


def fragment_of(shared: Replay | Maze) -> str:
    """The end of a link that carries a game or a maze. One that is too long is a ValueError."""
    from cabinet.formats import share_link
    from cabinet.formats.maze.text import text_of

    if isinstance(shared, Replay):
        return f"#game={share_link.pack(str(shared))}"
    return f"#maze={share_link.pack(text_of(shared))}"


def read_fragment(fragment: str) -> Replay | Maze | None:
    """None if it is not one of ours. A ValueError never repeats the link's text."""
    from urllib.parse import unquote

    from cabinet.formats import share_link
    from cabinet.mazes.files import parse_link

    kind, _, packed = fragment.removeprefix("#").partition("=")
    if kind not in ("game", "maze"):
        return None
    text = share_link.unpack(unquote(packed))
    try:
        return Replay.parse(text) if kind == "game" else parse_link(text)
    except InputError:
        raise ValueError(f"it holds no {kind} that this Cabinet can play") from None
