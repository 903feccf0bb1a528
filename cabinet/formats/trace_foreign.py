"""Another program's trace, as its author wrote it: their own names, words and extra columns."""

import csv
import re
from functools import lru_cache
from itertools import compress, count
from typing import Any, Final, NamedTuple

from cabinet.board import GHOST_NAMES
from cabinet.formats import trace_csv
from cabinet.formats.files import MEGABYTE, StrPath, quoted
from cabinet.formats.trace_csv import Lines, TraceError

MAX_ROWS: Final = 250_000
"""All rows are held in memory. This is over an hour of frames."""
MAX_SIZE: Final = 128 * MEGABYTE

_MAX_PIXEL: Final = 1e6
_EMPTY: Final = frozenset(("", "-", "na", "n/a", "#n/a", "nan", "null", "nil", "none", "undefined"))


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in (name, *words.split())}


# Names are compared by their letters and digits alone.
_COUNTERS: Final = _by_spelling(
    {
        "frame": "frames frameno framenum framenumber framecount frameindex tick ticks step f",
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


class ForeignTrace(NamedTuple):
    """The rows that have a value, column by column."""

    lines: list[int]
    frames: list[int]
    """By the file's own numbering."""
    columns: dict[str, list[Any]]
    """By their names in Cabinet's own traces. An empty cell is None, a position may be a fraction,
    and a look is `normal`, `blue` or `eyes`."""
    left_out: list[str]
    """Each of the file's other columns."""


def read(lines: Lines, source: StrPath) -> ForeignTrace:
    """With no column for the frame, the rows are frames 0, 1, 2 and so on."""
    header_line, delimiter, titles = _find_header(lines, source)
    names = _names(titles)
    for title, name in zip(titles, names, strict=True):
        if name and names.count(name) > 1:
            raise TraceError(source, header_line, f"{quoted(title)} is one of two {name} columns")
    left_out = [quoted(t) for t, name in zip(titles, names, strict=True) if t and not name]
    is_read = [name not in (None, "frame") for name in names]
    read_names = [name for name in compress(names, is_read) if name]
    unreadable: dict[str, str] = {}
    row_numbers = count()
    numbers = trace_csv.WholeNumbers()

    @lru_cache(maxsize=8192)
    def value(name: str, cell: str) -> float | str | None:
        try:
            return _value(numbers, name, cell)
        except KeyError:
            unreadable.setdefault(name, cell)
            return None

    def parse(cells: list[str]) -> tuple[int, tuple[Any, ...]]:
        frame = next(row_numbers)
        if frame == MAX_ROWS:
            raise ValueError(f"the scorecard takes no more than {MAX_ROWS:,} rows")
        if extra := "".join(cells[len(names) :]).strip():
            raise ValueError(f"cell {quoted(extra)} is under no column")
        cells += [""] * (len(names) - len(cells))
        if "frame" in names:
            frame = numbers.read("frame", cells[names.index("frame")].strip())
        return frame, tuple(map(value, read_names, compress(cells, is_read)))

    if delimiter == " ":
        lines = ((number, " ".join(text.split())) for number, text in lines)
    rows = list(trace_csv.parsed_rows(lines, source, delimiter, parse))
    for name, cell in unreadable.items():
        title = titles[names.index(name)]
        left_out.append(f"{quoted(title)} (what {quoted(cell)} means is not known)")
    kept = {name: n for n, name in enumerate(read_names) if name not in unreadable}
    rows = [row for row in rows if any(row[2][n] is not None for n in kept.values())]
    if not rows:
        raise TraceError(source, None, "nothing to compare: no row has a value")
    columns = {name: [cells[n] for _, _, cells in rows] for name, n in kept.items()}
    return ForeignTrace([row[0] for row in rows], [row[1] for row in rows], columns, left_out)


def _find_header(lines: Lines, source: StrPath) -> tuple[int, str, list[str]]:
    """The first line, even a comment, that some delimiter cuts into known names."""
    for number, line in trace_csv.header_candidates(lines):
        text = line.lstrip("# ")
        for delimiter in ",;\t| ":
            spaced = " ".join(text.split()) if delimiter == " " else text
            cells = next(csv.reader([spaced], delimiter=delimiter, skipinitialspace=True), [])
            known = [name for name in _names(cells) if name]
            # A title in words may well hold two of the names.
            if len(known) >= 2 and (delimiter != " " or len(known) * 3 >= len(cells) * 2):
                return number, delimiter, [cell.strip() for cell in cells]
    cause = "not a trace: no header has two known columns, such as frame and pacman_x"
    raise TraceError(source, 1, cause)


def _names(titles: list[str]) -> list[str | None]:
    """Ghosts that go by number count from 0 if there is a ghost 0, and from 1 if not."""
    plain = [re.sub(r"[(\[] *(px|pixels?) *[)\]]|[\W_]", "", title.lower()) for title in titles]
    first = int(not any((ghost := _NUMBERED_GHOST.match(p)) and ghost[1] == "0" for p in plain))
    ghosts = (*GHOST_NAMES, "?")
    named = [_NUMBERED_GHOST.sub(lambda ghost: ghosts[int(ghost[1]) - first], p) for p in plain]
    return [_COLUMNS.get(name) for name in named]


def _value(numbers: trace_csv.WholeNumbers, column: str, cell: str) -> float | str | None:
    """A word that is not known is a KeyError, and a bad number a ValueError."""
    word, fact = cell.strip().lower(), column.rpartition("_")[2]
    if word in _EMPTY:
        return None
    if fact in _WORDS:
        return _WORDS[fact][word.rpartition(".")[2]]  # As an enum prints: Direction.LEFT.
    if column == "fruit":
        return int(not _NO_FRUIT.fullmatch(word))
    if fact not in ("x", "y"):
        return numbers.read(column, cell.strip())
    try:
        if abs(pixel := float(word.replace(",", "."))) < _MAX_PIXEL:
            return pixel
    except ValueError:
        pass
    raise ValueError(f"{column} must be a number of pixels, not {quoted(cell)}")
