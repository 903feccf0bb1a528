"""A pattern as a map to print: the route in panels, with its turns numbered."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, sqrt
from textwrap import wrap
from typing import Final, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from cabinet.board import FIRST_WALL, MAZE_WIDTH, Board, Tile
from cabinet.formats.pattern_text import level_words, range_words
from cabinet.formats.words import plural
from cabinet.game import Game
from cabinet.mazes.graph import FRUIT, START, graph_of
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import Report, critical_words, outcome_words
from cabinet.patterns.route import Leg

_ROWS: Final = range(2, 34)
"""The rows that Pac-Man can be on. Row 2 is open only on level 256."""
_TILE: Final = 26
_FINE: Final = 2
"""Panels are drawn this many times as large, and then reduced, for smooth edges."""
_MARGIN: Final = 70
_GAP: Final = 36
_LINE: Final = 44
_LETTER: Final = 18
"""No letter or digit of the small print is wider, on average."""
_PAGE_INCHES: Final = (7.9, 10.6)
"""What both A4 and Letter paper can print."""

_PAPER: Final = "white"
_WALL: Final = "#dcdfe8"
_DOT: Final = "#8a8f9c"
_INK: Final = "#14213d"
_ROUTE: Final = "#1d5fd1"
_CRITICAL: Final = "#c81e1e"
_FRUIT: Final = "#1b8a3c"


class MapPanel(NamedTuple):
    """A part of the route that never comes to a tile twice."""

    tiles: list[Tile]
    turns: dict[Tile, int]
    """The number of each turn, by its tile."""
    labels: dict[Tile, str]


def panels(legs: Sequence[Leg], end: Tile) -> list[MapPanel]:
    """Each panel begins in the tile where the one before it ends, and the last ends at `end`."""
    made = [MapPanel([START], {}, {})]
    turn = 0
    for before, leg in zip([None, *legs], legs, strict=False):
        if before is not None and before.dies:
            made.append(MapPanel([START], {}, {}))
        is_last = leg is legs[-1] and end in leg.tiles
        tiles = leg.tiles[: leg.tiles.index(end) + 1] if is_last else leg.tiles
        begins_in_last_tile = before is None or before.dies or before.stays
        shown = [tile for tile in tiles[begins_in_last_tile:] if 0 <= tile[0] < MAZE_WIDTH]
        turns_twice = leg.is_turn and leg.tile in made[-1].turns
        if turns_twice or not set(shown).isdisjoint(made[-1].tiles):
            last = made[-1].tiles[-1]
            # The turn in the tile that two panels share belongs to the one that leaves it.
            is_shared = last in made[-1].turns and last != leg.tile
            shared = {last: made[-1].turns.pop(last)} if is_shared else {}
            made.append(MapPanel([last], shared, {}))
        made[-1].tiles.extend(shown)
        turn += leg.is_turn
        if tiles == leg.tiles and leg.is_turn:
            made[-1].turns[min(max(leg.tile[0], 0), MAZE_WIDTH - 1), leg.tile[1]] = turn
        if tiles == leg.tiles and (leg.dies or leg.wait is not None):
            made[-1].labels[leg.tile] = "LOSE A LIFE" if leg.dies else f"WAIT {leg.wait}"
    made[-1].tiles.extend({end} & {legs[-1].exit})
    return made


def route_map(pattern: Pattern, report: Report) -> Image.Image:
    """The map of a route as far as it was played. The image's `info["dpi"]` fits it to a page."""
    start = Game.start(pattern.settings_on(report.level)).board
    parts = panels(report.legs, report.tile)
    columns = min(len(parts), max(3, ceil(sqrt(len(parts) * 0.75))))
    across, down = MAZE_WIDTH * _TILE + _GAP, len(_ROWS) * _TILE + _LINE + _GAP
    width = 2 * _MARGIN + max(columns, 2) * across - _GAP
    letters = (width - 2 * _MARGIN) // _LETTER
    notes = [line for note in _notes(pattern, report) for line in wrap(note, letters)]
    top = _MARGIN + 2 * _LINE + _LINE * len(notes) + _GAP
    page = Image.new("RGB", (width, top + ceil(len(parts) / columns) * down + _GAP), _PAPER)
    pen, small_print = ImageDraw.Draw(page), ImageFont.load_default(32)
    levels = pattern.levels if report.level in pattern.levels else (report.level,)
    title = f"Pattern for {level_words(levels)}"
    pen.text((_MARGIN, _MARGIN), title, _INK, ImageFont.load_default(60))
    for place, line in enumerate(notes):
        pen.text((_MARGIN, _MARGIN + _LINE * (place + 2)), line, _INK, small_print)
    eaten: set[Tile] = set()
    for place, part in enumerate(parts):
        x, y = _MARGIN + place % columns * across, top + place // columns * down
        turns = range_words(sorted(part.turns.values()))
        pen.text((x, y), f"Panel {place + 1}, turns: {turns or 'none'}", _INK, small_print)
        drawing = _Drawing(start, eaten)
        drawing.route(part, report)
        if part is parts[-1]:
            ending = ("END", _INK) if report.caught_by is None else ("CAUGHT", _CRITICAL)
            drawing.label(part.tiles[-1], *ending, is_below=part.tiles[-1][1] < _ROWS[4])
        page.paste(drawing.image.reduce(_FINE), (x, y + _LINE))
        eaten.update(part.tiles)
    dpi = ceil(max(pixels / inches for pixels, inches in zip(page.size, _PAGE_INCHES, strict=True)))
    page.info["dpi"] = (dpi, dpi)
    return page


def _notes(pattern: Pattern, report: Report) -> list[str]:
    notes = [outcome_words(pattern, report)]
    if report.cleared:
        notes[0] += f" {plural(report.turns, 'turn')}, {plural(report.spoilers, 'spoiler')}."
    settings = pattern.settings
    if changes := settings.changes() | settings.rules.changes():
        notes.append(f"Settings: {', '.join(map(' '.join, changes.items()))}.")
    notes.append("Each panel begins at its black mark. The green ring is where the fruit appears.")
    if report.timed:
        notes.append(f"Turns that must not be pressed early: {range_words(report.timed, ', ')}.")
    if report.critical:
        notes.append(f"Filled squares are critical turns: {critical_words(report)}.")
    return notes


class _Drawing:
    """One panel. Lengths are in tiles."""

    def __init__(self, start: Board, eaten: set[Tile]) -> None:
        self._scale = _TILE * _FINE
        self.image = Image.new("RGB", (MAZE_WIDTH * self._scale, len(_ROWS) * self._scale), _WALL)
        self._pen = ImageDraw.Draw(self.image)
        # Along the edges of level 256, Pac-Man can also be inside a wall.
        for tile in graph_of(start).tiles:
            if 0 <= tile[0] < MAZE_WIDTH and start.cell(*tile).tile < FIRST_WALL:
                self._pen.rectangle(self._box(tile, 0.85), _PAPER)
        energizers = start.energizers
        for tile in set(start.dots) - eaten:
            self._pen.ellipse(self._box(tile, 0.45 if tile in energizers else 0.13), _DOT)
        fruit = FRUIT[0] + 0.5, FRUIT[1]
        self._pen.ellipse(self._box(fruit, 0.7), outline=_FRUIT, width=self._scale // 7)

    def route(self, panel: MapPanel, report: Report) -> None:
        first, since_mark = panel.tiles[0], 0
        for (col, row), after in pairwise(panel.tiles):
            # Through a tunnel, or off the top of level 256, the line
            # leaves by one edge and comes in by the other.
            across = (after[0] - col + 1) % MAZE_WIDTH - 1
            down = (after[1] - row + 1) % len(_ROWS) - 1
            self._line((col, row), (col + across, row + down))
            self._line((after[0] - across, after[1] - down), after)
            since_mark = 0 if (col, row) in panel.turns or (col, row) == first else since_mark + 1
            if after == panel.tiles[-1]:
                self._arrow(after, across, down)
            elif since_mark % 6 == 1:
                self._arrow((col + across * 0.6, row + down * 0.6), across, down)
        for (col, row), words in panel.labels.items():
            self.label((col, row), words, _ROUTE, is_below=(col, row - 1) in panel.tiles)
        self._pen.ellipse(self._box(first, 1.3 if first in panel.turns else 0.6), _INK)
        for tile, turn in panel.turns.items():
            self._number(tile, turn, is_critical=turn in report.critical)

    def label(self, tile: Tile, words: str, colour: str, *, is_below: bool) -> None:
        half = 0.36 * len(words) + 0.3
        col = min(max(tile[0], half), MAZE_WIDTH - 1 - half)
        row = min(max(tile[1] + (1.8 if is_below else -1.8), _ROWS[0] + 0.2), _ROWS[-1] - 0.2)
        corners = [self._point((col - half, row - 0.7)), self._point((col + half, row + 0.7))]
        self._pen.rounded_rectangle(corners, self._scale // 4, colour)
        self._text((col, row), words, _PAPER)

    def _number(self, tile: Tile, turn: int, *, is_critical: bool) -> None:
        if is_critical:
            self._pen.rectangle(self._box(tile, 0.92), _CRITICAL)
        else:
            self._pen.ellipse(self._box(tile, 0.95), _PAPER, _ROUTE, self._scale // 9)
        self._text(tile, str(turn), _PAPER if is_critical else _INK, 1.15 if turn < 100 else 0.9)

    def _text(self, at: tuple[float, float], words: str, colour: str, size: float = 1) -> None:
        font = ImageFont.load_default(size * self._scale)
        self._pen.text(self._point(at), words, colour, font, "mm", stroke_width=1)

    def _line(self, start: Tile, end: Tile) -> None:
        (left, top), (right, bottom) = sorted((start, end))
        corners = self._box((left, top), 0.16)[0], self._box((right, bottom), 0.16)[1]
        self._pen.rectangle(corners, _ROUTE)

    def _arrow(self, at: tuple[float, float], across: int, down: int) -> None:
        shape = ((0.5, 0), (-0.4, 0.55), (-0.4, -0.55))
        corners = [(at[0] + a * across + b * down, at[1] + a * down + b * across) for a, b in shape]
        self._pen.polygon([self._point(corner) for corner in corners], _ROUTE)

    def _point(self, at: tuple[float, float]) -> tuple[float, float]:
        return (at[0] + 0.5) * self._scale, (at[1] - _ROWS[0] + 0.5) * self._scale

    def _box(self, at: tuple[float, float], radius: float) -> list[tuple[float, float]]:
        return [self._point((at[0] + way, at[1] + way)) for way in (-radius, radius)]
