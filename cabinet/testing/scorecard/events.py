"""The behaviours that show as single events: starts, releases, timers, meetings and points."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median_low
from typing import Final, NamedTuple

from cabinet.board import MAZE_WIDTH
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Row, Verdict
from cabinet.testing.scorecard.geometry import STARTS, WAYS, gap, tile_of, title, ways_of
from cabinet.testing.scorecard.lives import Life, is_wrap, runs

_SHARED_LIMITS: Final = {"pinky": 7, "inky": 17}
"""The dots after a death that let a ghost out."""


class Measure(NamedTuple):
    """Something that is measured at each of its events."""

    behaviour: Behaviour
    text: str
    """With `{}` for the clone's figure."""
    expected: int
    tolerance: int = 0
    needed: int = 2
    """How many wrong figures convict it. At 0 none can, as the log may be to blame."""


_Events = Iterator[tuple[Measure, int, int]]
"""Each event's measure, figure and frame."""


def event_findings(lives: list[Life]) -> Iterator[Finding]:
    figures: dict[Measure, list[tuple[int, Row]]] = defaultdict(list)
    for life, following in zip(lives, [*lives[1:], None], strict=False):
        events = [event for check in _CHECKS for event in check(life)]
        for measure, figure, frame in events + list(_ending(life, following) if following else ()):
            figures[measure].append((figure, life.rows[frame]))
    for (behaviour, text, expected, tolerance, needed), seen in figures.items():
        wrong = [(figure, row) for figure, row in seen if abs(figure - expected) > tolerance]
        verdict: Verdict = "agrees" if len(wrong) <= len(seen) / 10 else "untested"
        if needed and len(wrong) >= max(needed, len(seen) / 2):
            verdict = "differs"
        shown = seen if verdict == "agrees" else wrong
        figure = median_low(figure for figure, _ in shown)
        times = f"{len(seen) - len(wrong) if verdict == 'agrees' else len(wrong)} of {len(seen)}"
        against = f" against the arcade's {expected}" * (figure != expected != 0)
        text = f"{text.format(figure)}{against} ({times})"
        rule = ("fright_seconds", round(figure / 60, 1))
        is_fright = behaviour is Behaviour.FRIGHT_TIME
        yield Finding(behaviour, verdict, text, shown[0][1], rule if is_fright else None)
    yield from _lingering(lives)
    yield from _starts(lives)
    yield from _corners(lives)


def _energizers(life: Life) -> _Events:
    if not life.has_looks:
        return
    score = life.gains("score") and life.cells["score"]  # A demo game scores nothing.
    for fright, start, stop in runs(life.fright):
        if not fright or not start or any(start + 8 < n < stop + 2 for n in life.energizers):
            continue
        if life.level is not None and life.fright[stop : stop + 1] == [False]:
            text = f"level {life.level}'s lasts {{}} frames"
            # Whether the timer runs on while a ghost is eaten is too small a matter to convict it.
            paused = life.rows[stop].frame - life.rows[start].frame > stop - start
            measure = Measure(Behaviour.FRIGHT_TIME, text, life.figures.fright, 8, not paused)
            yield measure, stop - start, start
        catches = sorted(
            frame
            for ghost in life.ghosts
            for frame in range(start, min(stop + 1, len(life) - 3))
            if life.cells[f"{ghost}_look"][frame - 1 : frame + 1] == ["blue", "eyes"]
        )
        for number, frame in enumerate(catches):
            if sum(abs(frame - other) < 6 for other in catches) > 1:
                continue
            # A log may leave a pause out, so one that is missing convicts nothing.
            pause = life.rows[frame + 3].frame - life.rows[frame - 3].frame - 6
            text = "an eaten ghost stops play for {} frames"
            yield Measure(Behaviour.PAUSES, text, 60, 8, 2 if pause else 0), pause, frame
            if score and number < 4:
                text = f"ghost {number + 1} scores {{}}"
                points = (score[frame + 3] - score[frame - 3]) // 50 * 50
                yield Measure(Behaviour.SCORE, text, 200 << number), points, frame


def _dots(life: Life) -> _Events:
    scores, path = life.gains("score"), life.paths["pacman"]
    gains = scores or life.gains("dots")
    for frame in life.meals if gains and life.meals_are_sure else ():
        if not 8 <= frame < len(life) - 8:
            continue
        if nearby := [n for n in range(frame - 6, frame + 7) if n in gains]:
            pixels, eaten = min((gap(path[n], path[frame]), n) for n in nearby)
            text = "a dot goes {} pixels from its tile's edge"
            yield Measure(Behaviour.DOTS, text, 0, 1, 10), pixels, frame
            if scores and frame in life.energizers:
                yield Measure(Behaviour.SCORE, "an energizer scores {}", 50), scores[eaten], frame
            elif scores:
                yield Measure(Behaviour.SCORE, "a dot scores {}", 10, 0, 5), scores[eaten], frame


def _fruit(life: Life) -> _Events:
    for shown, start, stop in runs(life.column("fruit") or ()):
        if shown and start and life.eaten and life.figures.elroy_at[1] > 170:
            due = 70 if life.eaten[start] < 120 else 170
            measure = Measure(Behaviour.FRUIT, "a fruit comes at {} dots", due, 1)
            yield measure, life.eaten[start], start
        if (
            shown
            and start
            and stop < len(life)
            and gap(life.paths["pacman"][stop], (111, 164)) > 12
        ):
            frames = life.rows[stop].frame - life.rows[start].frame
            yield Measure(Behaviour.FRUIT, "a fruit stays {} frames", 570, 45), frames, start


def _house(life: Life) -> _Events:
    """When each ghost first comes out, against when the arcade would let it go."""
    if not (life.from_start and life.meals_are_sure and life.level and len(life.ghosts) == 4):
        return
    waiting = ["pinky", "inky"] if life.after_death else ["pinky", "inky", "clyde"]
    limits = dict(zip(life.ghosts, life.figures.release_at, strict=True))
    meals, dots, idle = set(life.meals), 0, 0
    for frame in range(len(life) - 180):
        dots, idle = dots + (frame in meals), 0 if frame in meals else idle + 1
        ghost = waiting[0]
        limit = (_SHARED_LIMITS if life.after_death else limits)[ghost]
        if dots >= limit or idle == life.figures.idle_limit:
            states = life.states[ghost]
            out = next((n for n, state in enumerate(states) if state != "house"), len(life))
            # The way out takes the arcade 48 frames from the middle, and 80 from the sides.
            late = out - frame - (48 if ghost == "pinky" else 80)
            when = "after a death" if life.after_death else f"on level {life.level}"
            text = f"{title(ghost)}'s exit {when} is off by {{:+}} frames"
            yield Measure(Behaviour.HOUSE, text, 0, 45), late, frame
            if ghost == "pinky" and out < 200 and min(life.energizers, default=240) >= 240:
                pixels = (
                    life.paths[ghost][out][0] - life.paths[ghost][min(out + 14, len(life) - 1)][0]
                )
                measure = Measure(Behaviour.HOUSE, "Pinky then goes {} pixels left", 9, 8)
                yield measure, pixels, out
            waiting.pop(0)
            dots, idle = dots * life.after_death, idle % life.figures.idle_limit
        # An eaten ghost that comes home takes a place in the queue.
        seen = {states[max(frame, 1)] for states in life.states.values()}
        if not waiting or seen & {"eyes", None}:
            return


def _tunnel(life: Life) -> _Events:
    for actor, path in life.paths.items():
        for frame, step in enumerate(life.steps[actor]):
            if frame and step is None and is_wrap(path[frame - 1], path[frame]):
                width = abs(path[frame][0] - path[frame - 1][0]) + 1
                yield Measure(Behaviour.TUNNEL, "it wraps after {} pixels", 256, 4), width, frame


def _directions(life: Life) -> _Events:
    """A ghost's direction may be the turn that it takes next, but it is seldom backwards."""
    for actor, steps in life.steps.items():
        pairs = zip(life.cells.get(f"{actor}_dir", ()), map(ways_of, steps), strict=False)
        fits = [WAYS[word] in ways for word, ways in pairs if word and ways]
        if len(fits) >= 300:
            text = "{}% of moves go the way that is logged"
            share = 100 * sum(fits) // len(fits)
            yield Measure(Behaviour.DIRECTIONS, text, 100, 35, 3), share, 0


def _ending(life: Life, following: Life) -> _Events:
    """How a life ends, if another then starts."""
    if not following.from_start or life.player != following.player:
        return
    end, lives = len(life) - 1, (life.column("lives"), following.column("lives"))
    if life.level and following.level and (life.cleared or following.level > life.level):
        text = "a cleared maze adds {} to the level"
        yield Measure(Behaviour.LIVES, text, 1, 0, 0), following.level - life.level, end
    elif following.after_death:
        if lives[0] and lives[1]:
            cost = lives[0][-1] - lives[1][0]
            yield Measure(Behaviour.LIVES, "a death costs {} life", 1, 0, 0), cost, end
        if len(life.ghosts) == 4:
            apart = min(gap(life.tiles[end], tile_of(life.paths[g][end])) for g in life.ghosts)
            text = "Pac-Man dies {} tiles from a ghost"
            yield Measure(Behaviour.COLLISIONS, text, 0, 0, 0), apart, end


def _lingering(lives: list[Life]) -> Iterator[Finding]:
    """Each time that Pac-Man stays on one tile with a normal ghost, and play goes on."""
    rows = []
    for life in lives:
        for ghost in life.ghosts:
            together = (
                state == "normal" and tile == tile_of(point) and 0 <= tile[0] < MAZE_WIDTH
                for state, tile, point in zip(
                    life.states[ghost], life.tiles, life.paths[ghost], strict=True
                )
            )
            stays = ((start, stop) for met, start, stop in runs(together) if met)
            rows += [
                life.rows[start] for start, stop in stays if start + 3 <= stop < len(life) - 30
            ]
    if rows:
        text = f"Pac-Man lives on after sharing a tile with a ghost {len(rows)} times"
        yield Finding(
            Behaviour.COLLISIONS, "differs" if len(rows) > 2 else "untested", text, rows[0]
        )


def _starts(lives: list[Life]) -> Iterator[Finding]:
    """A stretch of play may also start at a gap in the log, but seldom twice in one place."""
    for actor, start in STARTS.items():
        firsts = [(life.paths[actor][0], life.rows[0]) for life in lives if actor in life.paths]
        right = sum(gap(point, start) <= 3 for point, _ in firsts)
        for point, row in firsts[:20]:
            count = sum(gap(point, other) <= 2 for other, _ in firsts)
            if not right and count >= max(3, len(firsts) / 2):
                text = f"{title(actor)} starts {count} lives at {point}"
                yield Finding(Behaviour.START, "differs", text, row)
                break
        text = f"{title(actor)} starts {right} lives within 3 pixels of {start}"
        yield Finding(Behaviour.START, "agrees" if right else "untested", text)


def _corners(lives: list[Life]) -> Iterator[Finding]:
    """A player who turns late cuts no corner even in the arcade, so this can only agree."""
    diagonal = (runs(len(ways_of(step)) == 2 for step in life.steps["pacman"]) for life in lives)
    cut = sum(is_cut and stop - start > 1 for each in diagonal for is_cut, start, stop in each)
    text = f"Pac-Man cuts {cut} corners"
    yield Finding(Behaviour.CORNERING, "agrees" if cut >= 3 else "untested", text)


_CHECKS: Final[tuple[Callable[[Life], _Events], ...]] = (
    *(_energizers, _dots, _fruit),
    *(_house, _tunnel, _directions),
)
