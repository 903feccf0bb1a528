"""Cutting text into rows of symbols, in each way that it might have been typed.

Nothing here chooses between the ways: the right one is that in which a maze is found.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import Final, NamedTuple

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH

BLANK: Final = " "
SCREEN_HEIGHT: Final = 36
"""The maze's rows, with three score rows above them and two below."""

_COMMENT: Final = re.compile(r"(?:^|(?<=[\s,]))//.*|/\*[^*]*\*/")
_ROW_NUMBER: Final = re.compile(r"\s*([0-9]{1,3})(?:[:)|]|\s)")
_LONG_QUOTE: Final = re.compile(r'"""|\'\'\'|`|R"\(|\)"')
_KEYWORD: Final = re.compile(r"(?i)^[\s0-9]*(?:data|\.?(?:db|byte)|defb|dc\.b)\s")
_QUOTED: Final = re.compile(r'"[^"]*"|\'[^\']*\'|`[^`]*`')
_ESCAPE: Final = re.compile(r"\\(u[0-9a-fA-F]{4}|[\\/rn])")
_DOUBLED: Final = re.compile(r"(\D)\1+")
_BRACKETED: Final = re.compile(r"[\[{(]([^][{}()]*)[]})]")

Line = tuple[int, str]
"""A line's number in its file, and its text."""


class Row(NamedTuple):
    line: int
    symbols: tuple[str, ...]
    """Without blanks at the end."""

    @property
    def indent(self) -> int:
        return next((col for col, symbol in enumerate(self.symbols) if symbol != BLANK), 0)

    @property
    def width(self) -> int:
        """From the first symbol that is not blank."""
        return len(self.symbols) - self.indent

    def shifted(self, count: int) -> "Row":
        """Moved `count` cells to the left, or to the right if that is negative."""
        return _row(self.line, [*[BLANK] * -count, *self.symbols[max(count, 0) :]])


class Table(NamedTuple):
    rows: Sequence[Row]
    notes: list[str]
    """How the text was cut, for the user."""


def tables(lines: Sequence[Line]) -> Iterator[Table]:
    """Each way of cutting the lines, those that take most away first."""
    lines = [(number, _COMMENT.sub("", text)) for number, text in _without_row_numbers(lines)]
    for wrapping, texts in (
        ("rows in quotes", list(_quoted(lines))),
        ("rows in brackets", list(_bracketed(lines))),
        ("", _bare(lines)),
    ):
        for spacing, split in _splits(texts):
            rows = [row for number, text in texts for row in _rows(number, text, split)]
            yield Table(_dedented(rows), [note for note in (wrapping, spacing) if note])


def usual_width(rows: Iterable[Row]) -> int:
    """The width of the rows that hold the most symbols between them."""
    counts = Counter(row.width for row in rows)
    return max(counts, key=lambda width: width * counts[width], default=0)


def _without_row_numbers(lines: Sequence[Line]) -> Iterator[Line]:
    """Numbers that count up the margin for as many lines as a maze has become blanks."""
    labels = [_ROW_NUMBER.match(text) for _, text in lines]
    starts = [label and int(label[1]) - index for index, label in enumerate(labels)]
    for start, group in groupby(zip(starts, labels, lines, strict=True), lambda each: each[0]):
        run = list(group)
        for _, label, (number, text) in run:
            end = label.end() if label and start is not None and len(run) >= MAZE_HEIGHT else 0
            yield number, BLANK * end + text[end:]


def _bare(lines: Sequence[Line]) -> list[Line]:
    """Whole lines, less the ends of a long string and the keyword of a line of data."""
    return [(n, max(_LONG_QUOTE.split(_KEYWORD.sub("", text)), key=_bulk)) for n, text in lines]


def _bulk(text: str) -> tuple[bool, int]:
    """Of `maze = \"\"\"####`, the row is the part that is no assignment."""
    return not text.rstrip().endswith((" =", "(")), len(text.strip())


def _quoted(lines: Sequence[Line]) -> Iterator[Line]:
    """A short string beside a long one is a key or a comment."""
    for number, text in lines:
        strings = _QUOTED.findall(text)
        longest = max(map(len, strings), default=0)
        for string in strings:
            if 2 * len(string) > min(longest, MAZE_WIDTH):
                for row in _ESCAPE.sub(_unescaped, string[1:-1]).splitlines():
                    yield number, row


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "r": "\r"}.get(code, code)


def _bracketed(lines: Sequence[Line]) -> Iterator[Line]:
    """What the innermost brackets hold, which may run over several lines."""
    text = "\n".join(text for _, text in lines)
    index = counted = 0
    for group in _BRACKETED.finditer(text):
        index += text.count("\n", counted, group.start())
        counted = group.start()
        yield lines[index][0], group[1]


Split = Callable[[str], list[str]]


def _splits(texts: Sequence[Line]) -> Iterator[tuple[str, Split]]:
    yield "", _characters
    for name, separator in (("commas", ","), ("semicolons", ";"), ("tabs", "\t")):
        if any(separator in text for _, text in texts):
            yield f"{name} between cells", _separated_by(separator)
    yield "spaces between cells", _separated_by(None)

    rows = [_row(number, _characters(text)) for number, text in texts]
    width = usual_width(rows)
    usual = [row for row in rows if row.width == width]
    if not usual or max(usual[0].symbols.count(mark) for mark in ",;") > MAZE_WIDTH // 2:
        return
    spaced = all(set(row.symbols[row.indent + 1 :: 2]) == {BLANK} for row in usual)
    for step in (2, 3):
        if ceil(width / step) == MAZE_WIDTH or (step == 2 and spaced):
            yield f"{step} characters to a cell", _every(step, usual[0].indent % step)


def _characters(text: str) -> list[str]:
    return list(text.expandtabs())


def _separated_by(separator: str | None) -> Split:
    """A cell may be in quotes, or be left empty."""
    return lambda text: [cell.strip(" \t\n\"'") or BLANK for cell in text.split(separator)]


def _every(step: int, first: int) -> Split:
    def split(text: str) -> list[str]:
        text = text.expandtabs()
        cells = (text[at : at + step].strip() for at in range(first, len(text), step))
        return [_DOUBLED.sub(r"\1", cell) or BLANK for cell in cells]

    return split


def _row(line: int, symbols: list[str]) -> Row:
    while symbols and symbols[-1] == BLANK:
        symbols.pop()
    return Row(line, tuple(symbols))


def _rows(line: int, text: str, split: Split) -> list[Row]:
    """One row, unless the text is a whole maze in one list or string."""
    symbols = split(text)
    if len(symbols) % MAZE_WIDTH == 1 and symbols[-1] == BLANK:  # A comma after the last cell.
        symbols.pop()
    if len(symbols) not in (MAZE_WIDTH * MAZE_HEIGHT, MAZE_WIDTH * SCREEN_HEIGHT):
        return [_row(line, symbols)]
    starts = range(0, len(symbols), MAZE_WIDTH)
    filled = [line + index for index, part in enumerate(text.split("\n")) if part.strip()]
    lines = filled if len(filled) == len(starts) else [line] * len(starts)
    return [_row(n, symbols[at : at + MAZE_WIDTH]) for n, at in zip(lines, starts, strict=True)]


def _dedented(rows: list[Row]) -> list[Row]:
    """Without the indent that most full rows have. Blanks past it are cells."""
    indents = Counter(row.indent for row in rows if row.width >= MAZE_WIDTH)
    indent = max(indents, key=indents.__getitem__, default=0)
    return [row.shifted(min(indent, row.indent)) for row in rows]
