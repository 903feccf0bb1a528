"""Verdicts on speeds, which are averages over stretches in which nothing else slows an actor."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import mean
from typing import Final

from cabinet.board import CENTRE, MAZE_WIDTH, Tile
from cabinet.testing.scorecard.behaviours import Finding, LogRow, Verdict
from cabinet.testing.scorecard.lives import TILE, LoggedLife, gap, runs, ways_of

_CLOSE: Final = 0.012
"""Speeds this close are the same: 60 frames a second against the arcade's 60.6 is one per cent."""
_PRECISE: Final = 0.025
"""A speed agrees only if its error is within this share."""
_KINDS: Final = {
    "Pac-Man": ("Pac-Man's speed", None),
    "ghosts": ("ghost speed", None),
    "ghosts in the tunnel": ("tunnel", "ghosts"),
    "energized Pac-Man": ("speeds in fright", "Pac-Man"),
    "blue ghosts": ("speeds in fright", "ghosts"),
    "eyes": ("eyes", "ghosts"),
    "Elroy 1": ("Elroy", "ghosts"),
    "Elroy 2": ("Elroy", "ghosts"),
}
"""By what is measured, its behaviour and the base speed that a clone may derive it from."""
_BASE_RULES: Final = {"Pac-Man": "pacman_speed", "ghosts": "ghost_speed"}
_BY_STAGE: Final = {0: "ghosts", 1: "Elroy 1", 2: "Elroy 2", None: None}


@dataclass
class MeasuredSpeed:
    row: LogRow
    arcade: float
    """The arcade's speed. Both are in pixels a frame."""
    pixels: int = 0
    frames: int = 0
    stretches: int = 0

    @property
    def ratio(self) -> float:
        return self.pixels / self.frames / self.arcade

    @property
    def error(self) -> float:
        """The error as a share. Each stretch may be out by part of a step, mostly at random."""
        return (0.2 * self.stretches + 1.4 * sqrt(self.stretches)) / max(self.pixels, 1)

    def verdict(self, ratio: float = 1, more_error: float = 0) -> Verdict:
        """Whether the speed is `ratio` times the arcade's."""
        off, error = abs(self.ratio - ratio), self.error + more_error
        if off > (_CLOSE + 1.5 * error) * ratio:
            return "differs"
        return "agrees" if off <= max(_CLOSE, error) and error <= _PRECISE else "untested"


def measure(lives: list[LoggedLife], slow_zone: set[Tile]) -> dict[str, MeasuredSpeed]:
    """Each kind of speed that these lives show, beside the arcade's for the first life's level."""
    speeds: dict[str, MeasuredSpeed] = {}
    for life in lives:
        f = lives[0].figures
        due = (f.pacman, f.ghost, f.tunnel, f.energized, f.blue, 2, *f.elroy)
        arcade = dict(zip(_KINDS, due, strict=True))
        kinds = {ghost: _ghost_kinds(life, ghost, slow_zone) for ghost in life.ghosts}
        for actor, steps in life.steps.items():
            for kind, start, stop in runs(kinds.get(actor) or _pacman_kinds(life)):
                moves = [step for step in steps[start + 2 : stop - 2] if step]
                if kind and len(moves) >= 12:
                    speed = speeds.setdefault(kind, MeasuredSpeed(life.rows[start], arcade[kind]))
                    speed.pixels += sum(abs(dx) + abs(dy) for dx, dy in moves)
                    speed.frames += len(moves)
                    speed.stretches += 1
    return speeds


def speed_findings(lives: list[LoggedLife], slow_zone: set[Tile]) -> Iterator[Finding]:
    """Levels on which the arcade has the same speeds are measured together."""
    groups: dict[tuple[float, float], list[LoggedLife]] = defaultdict(list)
    for life in lives:
        if life.level is not None:
            groups[life.figures.pacman, life.figures.ghost].append(life)
    measured = [(group, measure(group, slow_zone)) for group in groups.values()]
    for kind, (behaviour, base) in _KINDS.items():
        judged = (_judge(kind, speeds, group[0]) for group, speeds in measured if kind in speeds)
        found = list(filter(None, judged))
        yield from found
        if not found:
            yield Finding(behaviour, "untested", f"too little shows the speed of {kind}")
        elif not base and len(found) < 2:  # Many clones keep one speed for every level.
            text = f"{found[0].evidence}, but no level with another speed is measured"
            yield Finding(behaviour, "untested", text)
    pauses = (_dot_pause(group, speeds.get("Pac-Man")) for group, speeds in measured)
    unseen = Finding("dot pause", "untested", "too little shows Pac-Man with dots and without")
    yield from list(filter(None, pauses)) or [unseen]


def _judge(kind: str, speeds: dict[str, MeasuredSpeed], life: LoggedLife) -> Finding | None:
    """The verdict on one speed, or None if it is too imprecise to count beside another level's."""
    (behaviour, base), speed = _KINDS[kind], speeds[kind]
    text = f"{kind} on level {life.level}, {speed.ratio * speed.arcade:.3f} pixels a frame"
    text += f" against the arcade's {speed.arcade:.3f}"
    verdict = speed.verdict()
    if base and base not in speeds:
        return None
    if base and (own := speeds[base]).verdict() != "agrees":
        # A wrong base speed is reported once. What follows from it shows nothing by itself.
        if verdict == "agrees" or speed.verdict(own.ratio, own.error) != "differs":
            text += f", which may only follow from the speed of {base}"
            return Finding(behaviour, "untested", text) if own.verdict() == "differs" else None
    if verdict == "untested" and abs(speed.ratio - 1) <= _CLOSE + speed.error:
        return None
    rule = None if base else (_BASE_RULES[kind], round(100 * speed.ratio))
    return Finding(behaviour, verdict, text, speed.row, rule)


def _dot_pause(lives: list[LoggedLife], free: MeasuredSpeed | None) -> Finding | None:
    """The frames lost between two dots in a row, against the clone's own speed with no dots."""
    # A slow Pac-Man stands still so often that a pause may fall on such a frame every time.
    if not free or free.error > _PRECISE or (speed := free.ratio * free.arcade) <= 0.8:
        return None
    losses = []
    for life in lives:
        path, steps = life.paths["pacman"], life.steps["pacman"]
        for start, stop in pairwise(life.changes("score") or life.changes("dots")):
            moves = set(steps[start - 2 : stop + 1]) - {(0, 0)}
            straight = len({way for step in moves for way in ways_of(step)}) == 1
            pixels = gap(path[start], path[stop])
            if straight and None not in moves and 6 <= pixels <= 10 and stop - start < 16 / speed:
                if life.fright[start] is life.fright[stop] is False:
                    losses.append((stop - start - pixels / speed, life.rows[start]))
    if len(losses) < 15:
        return None
    pause, due = mean(loss for loss, _ in losses), int(lives[0].figures.pacman < 2)
    text = f"{max(pause, 0):.1f} frames a dot against the arcade's {due}, over {len(losses)} dots"
    off = abs(pause - due)
    verdict: Verdict = "agrees" if off < 0.3 else "differs" if off > 0.55 else "untested"
    return Finding("dot pause", verdict, text, losses[0][1])


def _pacman_kinds(life: LoggedLife) -> list[str | None]:
    """Only straight runs count, clear of dots, turns, stops and the tunnel's ends."""
    kinds: list[str | None] = [
        None if fright is None or not 0 <= x < 224 else "energized Pac-Man" if fright else "Pac-Man"
        for fright, (x, _) in zip(life.fright, life.paths["pacman"], strict=True)
    ]
    # With no score, any tile may hold a dot on Pac-Man's first visit.
    tiles = life.tiles["pacman"]
    dots = life.changes("score") or life.changes("dots") or map(tiles.index, set(tiles))
    skipped = [(frame - 3, frame + 8) for frame in dots]
    last = None
    for step, start, stop in runs(life.steps["pacman"]):
        if step != (0, 0):
            if len(ways := ways_of(step)) != 1 or ways != last:
                skipped.append((start - 1, start + 1 if len(ways) == 1 else stop))
            last = ways
        elif stop - start > 3:
            skipped.append((start, stop))
    for start, stop in skipped:
        for frame in range(max(start, 0), min(stop, len(life))):
            kinds[frame] = None
    return kinds


def _ghost_kinds(life: LoggedLife, ghost: str, slow_zone: set[Tile]) -> Iterator[str | None]:
    """The ends of the slow zone are left out, since a clone's may be a tile longer or shorter."""
    around = {(col + n, row) for col, row in slow_zone for n in range(-2, 3)}
    inside = {tile for tile in slow_zone if tile[0] < 4 or tile[0] >= MAZE_WIDTH - 4}
    for frame, (state, tile) in enumerate(zip(life.states[ghost], life.tiles[ghost], strict=True)):
        if tile in around or not 0 <= tile[0] < MAZE_WIDTH:
            yield "ghosts in the tunnel" if tile in inside and state == "normal" else None
        elif state == "eyes":
            # Even the arcade's eyes drift off the lanes, and faster, if eaten in the doorway.
            x, y = life.paths[ghost][frame]
            is_on_lane = x % TILE == CENTRE[0] or y % TILE == CENTRE[1]
            yield "eyes" if is_on_lane and len(ways_of(life.steps[ghost][frame])) < 2 else None
        elif state != "normal":
            yield "blue ghosts" if state == "blue" else None
        else:
            yield _BY_STAGE[life.elroy_stage(frame)] if ghost == "blinky" else "ghosts"
