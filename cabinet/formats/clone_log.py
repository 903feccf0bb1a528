"""A clone's log: a trace that another program wrote, with its own titles, words and units."""

import re
from functools import lru_cache
from itertools import compress
from typing import Any, Final, NamedTuple

from cabinet.board import GHOST_NAMES
from cabinet.formats.files import MEGABYTE, StrPath, quoted
from cabinet.formats.trace_csv import FrameTable, Lines, TraceError

MAX_ROWS: Final = 250_000
"""All rows are held in memory. This is over an hour of frames."""
MAX_SIZE: Final = 128 * MEGABYTE

_EMPTY: Final = frozenset(("", "-", "na", "n/a", "#n/a", "nan", "null", "nil", "none", "undefined"))


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in (name, *words.split())}


# Titles are compared by their letters and digits alone.
_COUNTERS: Final = _by_spelling(
    {
        "frame": "frames frameno framenum framenumber framecount frameindex tick ticks step f",
        "time": "t seconds times timesec timeseconds timems ms millis milliseconds",
        "player": "",
        "level": "lvl round",
        "lives": "",
        "score": "points",
        "dots": "dotseaten pelletseaten eaten",
        "fruit": "",
    }
)
_ACTORS: Final = _by_spelling(
    {
        "pacman": "pac pm p player",
        "blinky": "red redghost ghostred ghostblinky",
        "pinky": "pink pinkghost ghostpink ghostpinky",
        "inky": "cyan blue cyanghost blueghost ghostcyan ghostblue ghostinky",
        "clyde": "orange orangeghost ghostorange ghostclyde",
    }
)
_FACTS: Final = _by_spelling(
    {
        "x": "posx xpos positionx px xpx pixelx",
        "y": "posy ypos positiony py ypx pixely",
        "dir": "direction heading facing",
        "look": "state mode",
    }
)
_COLUMNS: Final = {
    **{
        spelling: f"{actor}_{fact}"
        for actor_word, actor in {**_ACTORS, "": "pacman"}.items()
        for fact_word, fact in _FACTS.items()
        for spelling in (actor_word + fact_word, fact_word + actor_word)
        if (actor, fact) != ("pacman", "look")
    },
    **_COUNTERS,
}
_NUMBERED_GHOST: Final = re.compile(r"^(?:ghosts?|g)([0-4])(?![0-9])")
_NO_FRUIT: Final = re.compile(r"false|no|0([.,]0*)?(e[-+]?0+)?")
_WORDS: Final = {
    "dir": _by_spelling(
        {"up": "u north n", "down": "d south s", "left": "l west w", "right": "r east e"}
    ),
    "look": _by_spelling(
        {
            "normal": "chase scatter house home",
            "blue": "white frightened fright scared vulnerable flashing",
            "eyes": "points eaten dead",
        }
    ),
}


class CloneLog(NamedTuple):
    """The rows that have a value, column by column."""

    lines: list[int]
    frames: list[int]
    """Each row's frame, by the file's own numbering."""
    columns: dict[str, list[Any]]
    """The cells, under their names in Cabinet's own traces, and `time`. An empty cell is None, a
    position may be a fraction, and a look is `normal`, `blue` or `eyes`."""
    left_out: list[str]
    """The file's other columns, as a report names them."""
    cut_line: int | None
    """The line of a last row that was dropped because it is cut short."""


def read(lines: Lines, source: StrPath) -> CloneLog:
    """Read a whole log. With no column for the frame, the rows are frames 0, 1, 2 and so on."""
    table = FrameTable(lines, source, _names)
    titles, names = table.titles, table.names
    is_read = [name not in (None, "frame") for name in names]
    read_names = [name for name in compress(names, is_read) if name]
    unknown_words: dict[str, tuple[int, str]] = {}  # By column, the first row and its word.
    widths: list[int] = []

    @lru_cache(maxsize=1 << 16)
    def value(name: str, cell: str) -> float | str | None:
        try:
            return _value(table, name, cell.strip())
        except KeyError:
            unknown_words.setdefault(name, (len(widths) - 1, cell))
            return None

    def parse(cells: list[str]) -> tuple[int, tuple[Any, ...]]:
        frame = len(widths)
        if frame == MAX_ROWS:
            raise ValueError(f"the scorecard takes no more than {MAX_ROWS:,} rows")
        widths.append(len(cells) - (not cells[-1]))
        cells += [""] * (len(names) - len(cells))
        if "frame" in names:
            frame = table.whole_number("frame", cells[names.index("frame")].strip())
        return frame, tuple(map(value, read_names, compress(cells, is_read)))

    # A game that is closed while it writes its log may stop anywhere in the last row.
    rows: list[tuple[int, int, tuple[Any, ...]]] = []
    cut_line = None
    try:
        rows.extend(table.rows(parse))
    except TraceError as error:
        if not rows or error.line is None or any(text.strip() for _, text in lines):
            raise
        cut_line = error.line
    else:
        has_cut_word = any(row == len(rows) - 1 for row, _ in unknown_words.values())
        if len(rows) > 1 and (widths[-1] < widths[-2] or has_cut_word):
            cut_line = rows.pop()[0]

    unknown = {name: word for name, (row, word) in unknown_words.items() if row < len(rows)}
    left_out = [quoted(t) for t, name in zip(titles, names, strict=True) if t and not name]
    for name, word in unknown.items():
        left_out.append(f"{quoted(titles[names.index(name)])} ({quoted(word)} is not understood)")
    kept = {name: n for n, name in enumerate(read_names) if name not in unknown}
    rows = [row for row in rows if any(row[2][n] is not None for n in kept.values())]
    if not rows:
        raise TraceError(source, None, "nothing to compare: no row has a value")
    columns = {name: [cells[n] for _, _, cells in rows] for name, n in kept.items()}
    return CloneLog([row[0] for row in rows], [row[1] for row in rows], columns, left_out, cut_line)


def _names(titles: list[str]) -> list[str | None]:
    """Each title's column. Numbered ghosts count from 0 if there is a ghost 0, or else from 1."""
    plain = [re.sub(r"[(\[] *(px|pixels?) *[)\]]|[\W_]", "", title.lower()) for title in titles]
    first = int(not any((ghost := _NUMBERED_GHOST.match(p)) and ghost[1] == "0" for p in plain))
    ghosts = (*GHOST_NAMES, "?")
    named = [_NUMBERED_GHOST.sub(lambda ghost: ghosts[int(ghost[1]) - first], p) for p in plain]
    return [_COLUMNS.get(name) for name in named]


def _value(table: FrameTable, column: str, cell: str) -> float | str | None:
    """A cell's value. A word that is not known is a KeyError, and a bad number a ValueError."""
    word, fact = cell.lower(), column.rpartition("_")[2]
    if word in _EMPTY:
        return None
    if fact in _WORDS:
        return _WORDS[fact][word.rpartition(".")[2]]  # As an enum prints: Direction.LEFT.
    if column == "fruit":
        return int(not _NO_FRUIT.fullmatch(word))
    if fact not in ("x", "y", "time"):
        return table.whole_number(column, cell)
    try:
        if abs(number := float(word.replace(",", "."))) < (1e15 if column == "time" else 1e6):
            return number
    except ValueError:
        pass
    if column == "time":
        raise KeyError(cell)  # A date, or the time of day.
    raise ValueError(f"{column} must be a number of pixels, not {quoted(cell)}")
