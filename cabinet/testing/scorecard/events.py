"""The behaviours that show as single events: starts, releases, timers, meetings and points."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from cabinet.board import MAZE_WIDTH
from cabinet.testing.scorecard.checks import Check, Occasion
from cabinet.testing.scorecard.geometry import WAYS, gap, in_house, is_wrap, title, ways_of
from cabinet.testing.scorecard.lives import Life, runs

_SHARED_LIMITS: Final = {"pinky": 7, "inky": 17}
"""The dots after a death that let a ghost out."""
_TIMER_SLACK: Final = 8
_FRUIT_PLACE: Final = (111, 164)


def event_occasions(lives: list[Life]) -> Iterator[Occasion]:
    yield from _starts(lives)
    for life in lives:
        for occasions in (_frights, _dots, _fruit, _house, _moves, _meetings):
            yield from occasions(life)
    for life, following in pairwise(lives):
        if following.from_start and life.player == following.player:
            yield from _ending(life, following)


def _measured(check: Check, life: Life, frame: int, figure: int, due: int, slack: int) -> Occasion:
    text = f"{figure} against the arcade's {due}" * (figure != due)
    return Occasion(check, abs(figure - due) <= slack, life.rows[frame], text)


def _starts(lives: list[Life]) -> Iterator[Occasion]:
    """Play may also start at a gap in the log, but seldom with three ghosts in the house."""
    waiting = [life for life in lives if sum(in_house(p[0]) for p in life.paths.values()) == 3]
    for life in waiting:
        places = (f"{title(actor)} at {path[0]}" for actor, path in list(life.paths.items())[:2])
        right = life.from_start or (False if len(waiting) >= 3 else None)
        yield Occasion(Check.START, right, life.rows[0], " and ".join(places))


def _frights(life: Life) -> Iterator[Occasion]:
    for start in life.energizers if life.has_looks and life.meals_are_sure else ():
        if life.fright[start : start + 12] == [False] * 12 and life.figures.fright > 12:
            if any(life.is_always(ghost, "normal", start, start + 12) for ghost in life.ghosts):
                yield from _fright_time(life, start, start, start)
    for fright, start, stop in runs(life.fright):
        energizers = [frame for frame in life.energizers if start - 8 <= frame < stop + 2]
        if fright and energizers and energizers[0] <= start + 2:
            yield from _fright_time(life, start, max(start, energizers[-1]), stop)
            if len(energizers) == 1:
                yield from _catches(life, start, stop)


def _fright_time(life: Life, start: int, renewed: int, stop: int) -> Iterator[Occasion]:
    """A fright that is cut short can still be too long. Its timer may run on through pauses."""
    due, frames = life.figures.fright, stop - renewed
    ran_out = life.fright[stop : stop + 1] == [False]
    too_long = frames > due + _TIMER_SLACK
    if life.level is not None and (ran_out or too_long):
        wrong = too_long or life.rows[stop].frame - life.rows[start].frame < due - _TIMER_SLACK
        right = False if wrong else abs(frames - due) <= _TIMER_SLACK or None
        text = f"{'over ' * (not ran_out)}{frames} frames on level {life.level}"
        text += f" against the arcade's {due}"
        rule = ("fright_seconds", round(frames / 60, 1)) if ran_out else None
        yield Occasion(Check.FRIGHT, right, life.rows[start], text, rule)


def _catches(life: Life, start: int, stop: int) -> Iterator[Occasion]:
    catches = sorted(
        frame
        for ghost in life.ghosts
        for frame in range(max(start, 3), min(stop + 1, len(life) - 3))
        if life.cells[f"{ghost}_look"][frame - 1 : frame + 1] == ["blue", "eyes"]
    )
    for number, frame in enumerate(catches[:4]):
        if sum(abs(frame - other) < 6 for other in catches) > 1:
            continue
        # A log may leave a pause out, so one that is missing convicts nothing.
        if pause := life.rows[frame + 3].frame - life.rows[frame - 3].frame - 6:
            yield _measured(Check.PAUSE, life, frame, pause, 60, _TIMER_SLACK)
        if life.gains("score"):  # A demo game scores nothing.
            points = life.cells["score"][frame + 3] - life.cells["score"][frame - 3]
            yield _measured(Check.GHOST_SCORE, life, frame, points // 50 * 50, 200 << number, 0)


def _dots(life: Life) -> Iterator[Occasion]:
    scores, path = life.gains("score"), life.paths["pacman"]
    gains = scores or life.gains("dots")
    for frame in life.meals if life.meals_are_sure else ():
        nearby = [n for n in range(frame - 6, frame + 7) if n in gains]
        if nearby and 8 <= frame < len(life) - 8:
            pixels, eaten = min((gap(path[n], path[frame]), n) for n in nearby)
            yield Occasion(Check.DOT, pixels <= 2, life.rows[frame])
            if scores and frame in life.energizers:
                yield _measured(Check.ENERGIZER_SCORE, life, frame, scores[eaten], 50, 0)
            elif scores:
                yield _measured(Check.DOT_SCORE, life, frame, scores[eaten], 10, 0)


def _fruit(life: Life) -> Iterator[Occasion]:
    for shown, start, stop in runs(life.column("fruit") or ()):
        if not shown or not start:
            continue
        if life.eaten and life.figures.elroy_at[1] > 170:
            due = 70 if life.eaten[start] < 120 else 170
            yield _measured(Check.FRUIT_COMES, life, start, life.eaten[start], due, 1)
        if stop < len(life) and gap(life.paths["pacman"][stop], _FRUIT_PLACE) > 12:
            frames = life.rows[stop].frame - life.rows[start].frame
            yield _measured(Check.FRUIT_GOES, life, start, frames, 570, 45)


def _house(life: Life) -> Iterator[Occasion]:
    """When each ghost sets off for the door, against when the arcade would let it go."""
    if not (life.from_start and life.meals_are_sure and life.level and len(life.ghosts) == 4):
        return
    check = Check.LATER_EXIT if life.after_death else Check.FIRST_EXIT
    limits = dict(zip(life.ghosts[1:], life.figures.release_at[1:], strict=True))
    waiting = list((_SHARED_LIMITS if life.after_death else limits).items())
    meals, dots, idle = set(life.meals), 0, 0
    for frame in range(1, len(life) - 90):
        # An eaten ghost that comes home takes a place in the queue.
        if not waiting or any(states[frame] in ("eyes", None) for states in life.states.values()):
            break
        dots, idle = dots + (frame in meals), 0 if frame in meals else idle + 1
        if idle == life.figures.idle_limit - _TIMER_SLACK:
            if meals.intersection(range(frame, frame + 2 * _TIMER_SLACK)):
                break  # Too close to tell whether the dot or the timer came first.
        if dots >= waiting[0][1] or idle == life.figures.idle_limit:
            ghost, limit = waiting.pop(0)
            path = life.paths[ghost]
            # On its way out a ghost soon moves sideways, or rises above the others.
            away = (n for n, (x, y) in enumerate(path) if abs(x - path[0][0]) > 7 or y < 130)
            late = next(away, len(life)) - frame - 18
            if limit or abs(late) > 45:
                text = f"{title(ghost)} is out by {late:+} frames"
                yield Occasion(check, abs(late) <= 45, life.rows[frame], text)
            if abs(late) > 45:
                break  # The next ghost's turn counts from this one's.
            dots, idle = dots * life.after_death, idle % life.figures.idle_limit
    # No wave ends this early, so only an energizer could send Pinky to the right.
    early = life.paths["pinky"][: min([300, *life.energizers])]
    if out := next((x for x, y in early if y < 118 and abs(x - early[0][0]) > 3), None):
        yield Occasion(Check.EXIT_LEFT, out < early[0][0], life.rows[0])


def _moves(life: Life) -> Iterator[Occasion]:
    for actor, steps in life.steps.items():
        for frame, (before, after) in enumerate(pairwise(life.paths[actor]), 1):
            if steps[frame] is None and is_wrap(before, after):
                yield _measured(Check.WRAP, life, frame, abs(after[0] - before[0]) + 1, 256, 4)
        # A ghost's direction may be the turn that it takes next, so a third may point elsewhere.
        pairs = zip(life.cells.get(f"{actor}_dir", ()), map(ways_of, steps), strict=False)
        if len(fits := [WAYS[word] in ways for word, ways in pairs if word and ways]) >= 300:
            yield Occasion(Check.DIRECTION, sum(fits) >= 0.65 * len(fits), life.rows[0])
    # A player who turns late cuts no corner even in the arcade, so this can only agree.
    for is_diagonal, start, stop in runs(len(ways_of(step)) == 2 for step in life.steps["pacman"]):
        if is_diagonal and stop - start > 1:
            yield Occasion(Check.CORNER, True, life.rows[start])


def _meetings(life: Life) -> Iterator[Occasion]:
    """Pac-Man may slip past a ghost, but never stays on its tile while play goes on."""
    for ghost in life.ghosts:
        frames = zip(life.states[ghost], life.tiles[ghost], life.tiles["pacman"], strict=True)
        met = (
            s == "normal" and own == tile and 0 <= own[0] < MAZE_WIDTH for s, own, tile in frames
        )
        for is_met, start, stop in runs(met):
            fatal = stop >= len(life) - 30
            if is_met and (fatal or stop - start >= 3):
                yield Occasion(Check.MEETING, fatal, life.rows[start])


def _ending(life: Life, following: Life) -> Iterator[Occasion]:
    """These convict nothing, since the log may have left out the frames that matter."""
    row, before, after = life.rows[-1], life.column("lives"), following.column("lives")
    if life.level and following.level and (life.cleared or following.level > life.level):
        yield Occasion(Check.LEVEL_UP, following.level == life.level + 1 or None, row)
    elif following.after_death:
        if before and after:
            yield Occasion(Check.LIFE_LOST, before[-1] == after[0] + 1 or None, row)
        if len(life.ghosts) == 4:
            met = any(life.tiles[ghost][-1] == life.tiles["pacman"][-1] for ghost in life.ghosts)
            yield Occasion(Check.DEATH, met or None, row)
