"""Finding which of the clone's frames is which of the replay's, and the units of its places."""

from bisect import bisect_left
from functools import cache
from itertools import islice, pairwise
from operator import attrgetter
from typing import Any, Final

from cabinet.board import Board
from cabinet.formats.trace_foreign import ForeignRow, ForeignTrace
from cabinet.replay import Replay
from cabinet.testing.scorecard.reference import boards, values
from cabinet.testing.scorecard.units import Reading, Units, likely_units, place_columns

_SAMPLE: Final = 180
"""The frames by which an alignment is judged."""
_STILL_ROWS: Final = 20
"""A wait at least this long may be the one before play."""
_WAITS: Final = 20
_UNITS_COST: Final = 16
"""How many more cells must agree for another origin, scale or axis to be believed."""
_FRAME: Final = attrgetter("frame")

Values = dict[str, tuple[Any, ...]]


def align(
    trace: ForeignTrace, replay: Replay, play: int, offset: int | None, pixels: int
) -> tuple[int, Units | None]:
    """What to add to the clone's frame numbers, and the units of its places, if any fit.

    `play` is the replay's first frame of play. A few likely alignments are tried, and the one
    that agrees longest is taken. An `offset` that is given is the only one tried.
    """
    places = [(index, trace.columns[index]) for index in place_columns(trace)]
    judged = places or list(enumerate(trace.columns))

    @cache
    def ours(start: int) -> list[Values]:
        played = islice(boards(replay, replay.settings), start, start + _SAMPLE)
        return [values(board) for board in played]

    before = next(islice(boards(replay, replay.settings), play - 1, None)) if play else None
    still = values(before or Board(replay.settings))
    waited = next((n for n, now in enumerate(ours(play)) if _moved(still, now, judged)), 0)
    offsets = _likely_offsets(trace, judged, play, waited) if offset is None else [offset]

    scores: dict[tuple[int, Units], int] = {}
    overlaps = False
    for shift in offsets:
        start = min(max(play, trace.rows[0].frame + shift), len(replay))
        sample = ours(start)
        first = bisect_left(trace.rows, start - shift, key=_FRAME)
        stop = bisect_left(trace.rows, start - shift + len(sample), key=_FRAME)
        pairs = [(row, sample[row.frame + shift - start]) for row in trace.rows[first:stop]]
        if not pairs:
            continue
        overlaps = True
        for units in likely_units([_readings(*pair, places) for pair in pairs], pixels):
            agreed = sum(_agreeing(pairs, judged, units, slack) for slack in (0, pixels))
            scores[shift, units] = agreed - _UNITS_COST * units.departures
    if not scores:
        return offsets[0], None if overlaps else Units()
    return max(scores, key=scores.__getitem__)


def _moved(before: Values, after: Values, judged: list[tuple[int, str]]) -> bool:
    return any(before.get(name) != after.get(name) for _, name in judged)


def _likely_offsets(
    trace: ForeignTrace, judged: list[tuple[int, str]], play: int, waited: int
) -> list[int]:
    """Frames count from power-on or from play, or the file begins with play, or with a wait."""
    first = trace.rows[0].frame
    offsets = [0, play - first, play - first - 1, play, play - 1]
    waits: list[int] = []
    still = _STILL_ROWS
    for before, after in pairwise(trace.rows):
        if all(before.cells[i] == after.cells[i] for i, _ in judged):
            still += 1
            continue
        if still >= _STILL_ROWS:
            waits.append(play + waited - after.frame)
        if len(waits) == _WAITS:
            break
        still = 0
    return list(dict.fromkeys(offsets + waits))


def _readings(row: ForeignRow, ours: Values, places: list[tuple[int, str]]) -> list[Reading]:
    return [
        Reading(name[:-2], name.endswith("y"), ours[name][0], row.cells[index])
        for index, name in places
        if row.cells[index] is not None and name in ours
    ]


def _agreeing(
    pairs: list[tuple[ForeignRow, Values]],
    judged: list[tuple[int, str]],
    units: Units,
    slack: int,
) -> int:
    """The cells that agree, in each column up to the first that does not.

    A value that stands still agrees under any offset, so only a few such cells count.
    """
    total = 0
    for index, name in judged:
        last, unchanged = None, 0
        for row, ours in pairs:
            cell = row.cells[index]
            if cell is None or name not in ours:
                continue
            if name.endswith(("_x", "_y")):
                if abs(units.pixels(cell, name.endswith("y")) - ours[name][0]) >= slack + 1:
                    break
            elif cell not in ours[name]:
                break
            last, unchanged = ours[name], unchanged + (ours[name] == last)
            total += 1
        total -= max(unchanged - _STILL_ROWS, 0)
    return total
