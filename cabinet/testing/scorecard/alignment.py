"""Finding which of the clone's frames is which of the replay's, and where its pixels count from."""

from bisect import bisect_left
from functools import cache
from itertools import islice, pairwise
from operator import attrgetter
from typing import Any, Final

from cabinet.board import Board
from cabinet.formats.trace_foreign import ForeignRow, ForeignTrace
from cabinet.replay import Replay
from cabinet.testing.scorecard.reference import boards, values

_SAMPLE: Final = 180
"""The frames by which an alignment is judged."""
_STILL_ROWS: Final = 20
"""A wait at least this long may be the one before play."""
_WAITS: Final = 20
_ORIGIN_COST: Final = 16
"""How many more cells must agree for another origin to be believed."""
_FRAME: Final = attrgetter("frame")

Origin = tuple[int, int]
Values = dict[str, tuple[Any, ...]]


def align(
    trace: ForeignTrace, replay: Replay, play: int, offset: int | None, pixels: int
) -> tuple[int, Origin]:
    """What to add to the clone's frame numbers, and to take from its x and y.

    `play` is the replay's first frame of play. A few likely alignments are tried, and the one
    that agrees longest is taken. An `offset` that is given is the only one tried.
    """
    places = [(i, name) for i, name in enumerate(trace.columns) if name.endswith(("_x", "_y"))]
    judged = places or list(enumerate(trace.columns))

    @cache
    def ours(start: int) -> list[Values]:
        played = islice(boards(replay, replay.settings), start, start + _SAMPLE)
        return [values(board) for board in played]

    before = next(islice(boards(replay, replay.settings), play - 1, None)) if play else None
    still = values(before or Board(replay.settings))
    waited = next((n for n, now in enumerate(ours(play)) if _moved(still, now, judged)), 0)
    offsets = _likely_offsets(trace, judged, play, waited) if offset is None else [offset]

    best, most = (offsets[0], (0, 0)), -1
    for shift in offsets:
        start = min(max(play, trace.rows[0].frame + shift), len(replay))
        sample = ours(start)
        first = bisect_left(trace.rows, start - shift, key=_FRAME)
        stop = bisect_left(trace.rows, start - shift + len(sample), key=_FRAME)
        pairs = [(row, sample[row.frame + shift - start]) for row in trace.rows[first:stop]]
        for origin in _likely_origins(*pairs[0], places) if pairs else ():
            agreed = sum(_agreeing(pairs, judged, origin, slack) for slack in (0, pixels))
            agreed -= _ORIGIN_COST * any(origin)
            if agreed > most:
                best, most = (shift, origin), agreed
    return best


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


def _likely_origins(row: ForeignRow, ours: Values, places: list[tuple[int, str]]) -> list[Origin]:
    """No shift, or the one by which some actor is out."""
    shifts: dict[str, list[int]] = {}
    for index, name in places:
        if row.cells[index] is not None and name in ours:
            shift = shifts.setdefault(name[:-2], [0, 0])
            shift[name.endswith("y")] = round(row.cells[index] - ours[name][0])
    return list(dict.fromkeys([(0, 0), *((x, y) for x, y in shifts.values())]))


def _agreeing(
    pairs: list[tuple[ForeignRow, Values]],
    judged: list[tuple[int, str]],
    origin: Origin,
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
                if abs(cell - origin[name.endswith("y")] - ours[name][0]) >= slack + 1:
                    break
            elif cell not in ours[name]:
                break
            last, unchanged = ours[name], unchanged + (ours[name] == last)
            total += 1
        total -= max(unchanged - _STILL_ROWS, 0)
    return total
