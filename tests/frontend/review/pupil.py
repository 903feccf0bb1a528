"""A pupil who knows only what the screen shows, and sees the moving board 0.4 s late.

It reads the prompt and the green line while the board stands still. Then it judges from the late
picture how far along the line Pac-Man must be by now, and pushes a little before each corner.
"""

import random
import re
from collections import deque
from itertools import takewhile

from cabinet.render import palette
from cabinet.timeline import Timeline
from tests.rig import REACTION

WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
EARLY = 8
"""Pixels before a corner at which it means to push."""


def open_review(cabinet, replay, **where):
    cabinet.ui.opener("review", Timeline(replay), **where)()
    return cabinet.wait().wait().update(REACTION)


def pacman_in(canvas):
    sprites = [each for each in canvas.shown.sprites if each.name.startswith("pacman")]
    return (sprites[0].x, sprites[0].y) if sprites else None


def gap(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def green_line(canvas):
    """Its pixels up to its arrowhead, after one for each step from Pac-Man to its start."""
    marks = takewhile(lambda mark: mark[0] == "rect", canvas.marks)
    line = [mark[1:3] for mark in marks if mark[-1] == palette.GREEN]
    (x, y), lead_in = pacman_in(canvas), []
    while line and gap((x, y), line[0]) > 1 and len(lead_in) < 64:
        lead_in.append((x, y))
        if abs(line[0][0] - x) > abs(line[0][1] - y):
            x += 1 if line[0][0] > x else -1
        else:
            y += 1 if line[0][1] > y else -1
    return lead_in + line, len(lead_in)


def corners(line, start, first):
    """Where along the line to push, and which way."""
    found, way, straight_until = [], first, start
    for at in range(start, len(line) - 1):
        step = WAYS.get((line[at + 1][0] - line[at][0], line[at + 1][1] - line[at][1]))
        if step is not None and step != way and (found or at > start + 1):
            is_back = {step, way} in ({"left", "right"}, {"up", "down"})
            found.append((straight_until - (0 if is_back else EARLY), way := step))
        if step is not None:
            straight_until = at + 1
    return found


def follow_the_line(cabinet, seed, by_touch):
    """Make one try from the prompt that names the way. Returns whether it got away."""
    rng = random.Random(seed)
    first = re.search(r"(\w+) to start", " ".join(cabinet.texts()))[1]
    line, start = green_line(cabinet.draw())
    wait = 60 if cabinet.shows("wait for a second") else 0
    # Its sense of timing is out by up to half a tile.
    to_come = deque((at + rng.uniform(-4, 4), way) for at, way in corners(line, start, first))
    if wait and line[start:]:
        to_come = deque(corners(line, start - 2, first))
    held = []

    def push(way):
        if by_touch:
            return cabinet.swipe(way)
        cabinet.release(*held)
        held[:] = [way]
        cabinet.press(way)
        return cabinet.update()

    push(first)
    cabinet.update(wait)
    pictures, along = deque(), deque([0], maxlen=25)
    while cabinet.shows("Get away!"):
        pictures.append(pacman_in(cabinet.draw()))
        if len(pictures) > REACTION and line:
            near, seen = range(along[-1], min(along[-1] + 12, len(line))), pictures.popleft()
            along.append(min(near, key=lambda at: gap(line[at], seen)) if seen else along[-1])
        pace = (along[-1] - along[0]) / (len(along) - 1) if len(along) > 6 else 1.15
        if to_come and along[-1] + pace * len(pictures) >= to_come[0][0]:
            push(to_come.popleft()[1])
        else:
            cabinet.update()
    cabinet.release(*held)
    got_away = cabinet.shows("You got away!")
    cabinet.until(lambda _: "Try it" in cabinet.labels)
    return got_away
