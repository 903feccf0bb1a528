"""Speeds, as averages over stretches in which nothing else slows an actor."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import mean
from typing import Final

from cabinet.board import MAZE_WIDTH, LevelFigures, Tile
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Row, Verdict
from cabinet.testing.scorecard.geometry import gap, ways_of
from cabinet.testing.scorecard.lives import Life, runs

_CLOSE: Final = 0.012
"""Speeds this close are the same: 60 frames a second against the arcade's 60.6 is one per cent."""
_PRECISE: Final = 0.025
"""A speed agrees only if it is measured to this share."""
# What is measured, its behaviour, and the plain speed that it is a change from.
_KINDS: Final = {
    "Pac-Man": (Behaviour.PACMAN_SPEED, None),
    "ghosts": (Behaviour.GHOST_SPEED, None),
    "ghosts in the tunnel": (Behaviour.TUNNEL, "ghosts"),
    "energized Pac-Man": (Behaviour.FRIGHT_SPEED, "Pac-Man"),
    "blue ghosts": (Behaviour.FRIGHT_SPEED, "ghosts"),
    "eyes": (Behaviour.EYES, "ghosts"),
    "Blinky before Elroy": (Behaviour.ELROY, "ghosts"),
    "Elroy 1": (Behaviour.ELROY, "ghosts"),
    "Elroy 2": (Behaviour.ELROY, "ghosts"),
}
PLAIN: Final = {"Pac-Man": "pacman_speed", "ghosts": "ghost_speed"}
"""The plain speeds, each with its field of `Rules`."""
_BY_STAGE: Final = {0: "Blinky before Elroy", 1: "Elroy 1", 2: "Elroy 2", None: None}


@dataclass
class Speed:
    """An average over stretches of movement."""

    row: Row
    pixels: int = 0
    frames: int = 0
    stretches: int = 0

    @property
    def value(self) -> float:
        return self.pixels / self.frames

    @property
    def error(self) -> float:
        """As a share. Each stretch may be out by part of a pixel, mostly at random."""
        return (0.15 * self.stretches + 1.2 * sqrt(self.stretches)) / max(self.pixels, 1)

    def verdict(self, expected: float, more_error: float = 0) -> Verdict:
        off, error = abs(self.value / expected - 1), self.error + more_error
        if off > _CLOSE + 1.5 * error:
            return "differs"
        return "agrees" if off <= max(_CLOSE, error) and error <= _PRECISE else "untested"


def expected(kind: str, figures: LevelFigures) -> float:
    f = figures
    speeds = (f.pacman, f.ghost, f.tunnel, f.energized, f.blue, 2, f.ghost, *f.elroy)
    return dict(zip(_KINDS, speeds, strict=True))[kind]


def measure(lives: list[Life], slow_zone: set[Tile]) -> dict[str, Speed]:
    """Each kind of speed that these lives show."""
    speeds: dict[str, Speed] = {}
    for life in lives:
        for actor, steps in life.steps.items():
            kinds = (
                _ghost_kinds(life, actor, slow_zone)
                if actor in life.ghosts
                else _pacman_kinds(life)
            )
            for kind, start, stop in runs(kinds):
                moves = [step for step in steps[start + 2 : stop - 2] if step]
                if kind and len(moves) >= 12:
                    speed = speeds.setdefault(kind, Speed(life.rows[start + 2]))
                    speed.pixels += sum(abs(dx) + abs(dy) for dx, dy in moves)
                    speed.frames += len(moves)
                    speed.stretches += 1
    return speeds


def speed_findings(lives: list[Life], slow_zone: set[Tile]) -> Iterator[Finding]:
    """Levels with the same speeds are taken together."""
    groups: dict[tuple[float, float], list[Life]] = defaultdict(list)
    for life in lives:
        if life.level is not None:
            groups[life.figures.pacman, life.figures.ghost].append(life)
    measured = [(group, measure(group, slow_zone)) for group in groups.values()]
    for kind, (behaviour, _) in _KINDS.items():
        found = [_judge(kind, speeds, group[0]) for group, speeds in measured if kind in speeds]
        unknown = Finding(behaviour, "untested", f"too little shows the speed of {kind}")
        yield from [finding for finding in found if finding] or [unknown]
    for group, speeds in measured:
        if "Pac-Man" in speeds and speeds["Pac-Man"].error <= _PRECISE:
            yield from _dot_pause(group, speeds["Pac-Man"].value)


def _judge(kind: str, speeds: dict[str, Speed], life: Life) -> Finding | None:
    """None if the figure is merely imprecise, so that it does not undo another level's.

    A changed speed is right if it is the arcade's, or is in the arcade's proportion to the clone's
    own plain speed. So a wrong plain speed convicts only itself.
    """
    (behaviour, plain), speed, due = _KINDS[kind], speeds[kind], expected(kind, life.figures)
    text = f"{kind} on level {life.level}, {speed.value:.3f} pixels a frame"
    text += f" against the arcade's {due:.3f}"
    verdict = speed.verdict(due)
    if plain:
        if plain not in speeds:
            return None
        own, ratio = speeds[plain], due / expected(plain, life.figures)
        if ratio != 1 and speed.verdict(own.value, own.error) != "differs":
            # A speed that should change and does not can match the arcade's only by chance.
            verdict = "untested" if verdict == "agrees" else verdict
        in_proportion = speed.verdict(own.value * ratio, own.error)
        if verdict != "agrees" and in_proportion != "differs":
            verdict = in_proportion
            text += f", in proportion to the clone's {plain}" * (verdict == "agrees")
    if verdict == "untested" and abs(speed.value / due - 1) <= _CLOSE + speed.error:
        return None
    rule = (PLAIN[kind], round(100 * speed.value / due)) if kind in PLAIN else None
    return Finding(behaviour, verdict, text, speed.row, rule)


def _dot_pause(lives: list[Life], speed: float) -> Iterator[Finding]:
    """The frames lost between two dots in a row, against the clone's own speed with no dots."""
    losses = []
    for life in lives:
        path, steps = life.paths["pacman"], life.steps["pacman"]
        for start, stop in pairwise(life.gains("score") or life.gains("dots")):
            moves = set(steps[start - 2 : stop + 1]) - {(0, 0)}
            straight = len({way for step in moves for way in ways_of(step)}) == 1
            pixels = gap(path[start], path[stop])
            if straight and None not in moves and 7 <= pixels <= 9 and stop - start < 16 / speed:
                if life.fright[start] is life.fright[stop] is False:
                    losses.append((stop - start - pixels / speed, life.rows[start]))
    # A slow Pac-Man stands still so often that a pause may fall on such a frame every time.
    if len(losses) >= 15 and speed > 0.8:
        pause, right = mean(loss for loss, _ in losses), int(lives[0].figures.pacman < 2)
        text = f"{max(pause, 0):.1f} frames a dot against the arcade's {right}, over {len(losses)}"
        off = abs(pause - right)
        verdict: Verdict = "agrees" if off < 0.3 else "differs" if off > 0.55 else "untested"
        yield Finding(Behaviour.DOT_PAUSE, verdict, text + " dots", losses[0][1])


def _pacman_kinds(life: Life) -> list[str | None]:
    """Only straight runs count, clear of dots, turns, stops and the tunnel's ends."""
    kinds: list[str | None] = [
        None if fright is None or not 0 <= x < 224 else "energized Pac-Man" if fright else "Pac-Man"
        for fright, (x, _) in zip(life.fright, life.paths["pacman"], strict=True)
    ]
    eaten = [*life.gains("score"), *life.gains("dots")] or life.meals
    skipped = [(frame - 3, frame + 8) for frame in eaten]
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


def _ghost_kinds(life: Life, ghost: str, slow_zone: set[Tile]) -> Iterator[str | None]:
    """The ends of the slow zone are left out, since a clone's may be a tile longer or shorter."""
    around = {(col + n, row) for col, row in slow_zone for n in range(-2, 3)}
    inside = {tile for tile in slow_zone if tile[0] < 4 or tile[0] >= MAZE_WIDTH - 4}
    for frame, (state, tile) in enumerate(zip(life.states[ghost], life.tiles[ghost], strict=True)):
        if tile in around or not 0 <= tile[0] < MAZE_WIDTH:
            yield "ghosts in the tunnel" if tile in inside and state == "normal" else None
        elif state != "normal":
            yield "blue ghosts" if state == "blue" else "eyes" if state == "eyes" else None
        elif ghost != "blinky" or life.is_before_elroy(frame):
            yield "ghosts"
        else:
            yield _BY_STAGE[life.elroy_stage(frame)]
