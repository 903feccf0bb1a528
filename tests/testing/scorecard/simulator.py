"""A small Pac-Man clone that shares only the maze's picture with Cabinet, for planting mistakes in.

It is written as clones often are. Positions are fractions, speeds are percentages of 75.76 pixels
a second, lanes run through the middles of tiles, ghosts turn back at once, and they decide on
entering a junction or at its centre. The arcade decides a whole tile earlier. `STYLES` has other
ways to be written, two of them with the habits and differences of the real clones in `logs/`.
"""

from dataclasses import dataclass
from itertools import accumulate
from random import Random

from cabinet.board import ARCADE_MAZE

UP, LEFT, DOWN, RIGHT = (0, -1), (-1, 0), (0, 1), (1, 0)
NAMES = ("blinky", "pinky", "inky", "clyde")
COLUMNS = ["frame", "level", "score"]
COLUMNS += [f"{name}_{axis}" for name in ("pacman", *NAMES) for axis in "xy"]
COLUMNS += [f"{name}_look" for name in NAMES]
CELLS = {(c, r): cell for r, row in enumerate(ARCADE_MAZE.rows, 3) for c, cell in enumerate(row)}
OPEN = {tile for tile in CELLS if CELLS[tile] not in "#-"} | {(c, 17) for c in (-2, -1, 28, 29)}
ZONES = {(12, 14), (15, 14), (12, 26), (15, 26)}
CORNERS = ((25, -1), (2, -1), (27, 34), (0, 34))
FULL_SPEED = 75.76 / 60 / 100
# By level: per cent for Pac-Man, energized, ghosts, blue and the tunnel; seconds of fright; dots
# left for Elroy; dots that release Inky and Clyde. The game starts again after the last.
LEVELS = {
    1: (80, 90, 75, 50, 40, 6, 20, 30, 60),
    2: (90, 95, 85, 55, 45, 5, 30, 0, 50),
    3: (90, 95, 85, 55, 45, 4, 40, 0, 0),
}


@dataclass(frozen=True)
class Design:
    """The defaults are the arcade's rules."""

    decides_at: float = 0
    """Pixels before a junction's centre."""
    reverses_late: bool = False
    """At the next tile's centre, as the arcade does."""
    ties: tuple | None = (UP, LEFT, DOWN, RIGHT)
    manhattan: bool = False
    pinky_reach: int = 4
    inky_reach: int = 2
    inky_pivots_on: str | None = "blinky"
    inky_reads: str = "goal"
    clyde_reads: str = "goal"
    clyde_radius: float = 8
    clyde_retreat: tuple | None = None
    clyde_reach: int = 0
    blinky_reach: int = 0
    fractions: bool = False
    """Whether ghosts aim from positions with fractions, and not from whole tiles."""
    bug_keeps_its_size: bool = False
    """Whether the up bug goes as far left as the arcade's, whatever the reach."""
    corners: tuple = CORNERS
    up_bug: tuple = ("pinky", "inky")
    zones: bool = True
    reverses_at: tuple = ("wave", "energizer")
    may_reverse: bool = False
    random_ghost: str | None = None
    tunnel_slows: bool = True
    elroy: bool = True
    waves: tuple = (7, 20, 7, 20, 5, 20, 5)
    fright_stops_waves: bool = True
    one_speed: bool = False
    """Whether every level has the first one's speeds."""
    fright_scale: float = 1
    pacman_scale: float = 1
    ghost_scale: float = 1
    blue_scale: float = 1
    dot_pause: int = 1
    house_scale: float = 1
    dot_points: int = 10


def beside(tile, way):
    return (tile[0] + way[0] + 2) % 32 - 2, tile[1] + way[1]


EXITS = {t: [w for w in (UP, LEFT, DOWN, RIGHT) if beside(t, w) in OPEN] for t in OPEN}


class Actor:
    """It is `to_go` pixels short of the centre of the tile `goal`."""

    def __init__(self, row):
        self.goal, self.way, self.to_go, self.next_way = (13, row), LEFT, 4.0, None
        self.must_reverse = False

    @property
    def point(self):
        (col, row), (dx, dy) = self.goal, self.way
        return (8 * col + 20 - dx * self.to_go) % 256 - 16, 8 * row + 4 - dy * self.to_go

    @property
    def tile(self):
        return self.goal if self.to_go <= 4 else beside(self.goal, (-self.way[0], -self.way[1]))

    @property
    def spot(self):
        """The position in tiles, with its fractions."""
        return self.point[0] / 8 - 0.5, self.point[1] / 8 - 0.5

    def reverse(self):
        self.way = (-self.way[0], -self.way[1])
        self.goal, self.to_go, self.next_way = beside(self.goal, self.way), 8 - self.to_go, None

    def move(self, pixels, choose, decides_at=0):
        self.to_go -= pixels
        if self.next_way is None and self.to_go <= decides_at:
            self.next_way = choose(self)
        if self.to_go <= 0:
            if self.must_reverse:
                self.next_way, self.must_reverse = (-self.way[0], -self.way[1]), False
            self.way, self.next_way = self.next_way, None
            self.goal, self.to_go = beside(self.goal, self.way), self.to_go + 8


class Ghost(Actor):
    def __init__(self, name):
        super().__init__(14)
        self.name, self.look = name, "normal"
        self.depth = {"blinky": 0, "pinky": 24}.get(name, 40)
        """Pixels still to go to leave the house."""
        self.waiting = name != "blinky"

    @property
    def point(self):
        if not self.depth:
            return super().point
        side = max(self.depth - 24, 0) * (-1 if self.name == "inky" else 1)
        return 112 + side, 116 + min(self.depth, 24)


class Clone:
    def __init__(self, design, seed):
        self.design, self.random = design, Random(seed)
        self.frame = self.score = self.level = 0
        self.wave_ends = [round(60 * end) for end in accumulate(design.waves)]
        self.next_level()

    def next_level(self):
        self.level = self.level % len(LEVELS) + 1
        self.score *= self.level > 1
        self.speeds = LEVELS[1 if self.design.one_speed else self.level][:5]
        self.dots = {tile for tile in CELLS if CELLS[tile] in ".o"}
        self.next_life(died=False)

    def next_life(self, died):
        self.pacman, self.ghosts = Actor(26), [Ghost(name) for name in NAMES]
        self.frame += 200
        self.clock = self.fright = self.stall = self.idle = self.counted = 0
        self.chasing, self.died = False, died

    def row(self):
        places = [round(value, 2) for actor in (self.pacman, *self.ghosts) for value in actor.point]
        cells = (self.frame, self.level, self.score, *places, *[g.look for g in self.ghosts])
        return dict(zip(COLUMNS, cells, strict=True))

    def step(self):
        self.frame += 1
        self.run_timers()
        self.move_pacman()
        for ghost in self.ghosts:
            self.move_ghost(ghost)
        met = [g for g in self.ghosts if not g.depth and g.tile == self.pacman.tile]
        for ghost in met:
            if ghost.look == "blue":
                ghost.look, self.score, self.prize = "eyes", self.score + self.prize, 2 * self.prize
        return any(ghost.look == "normal" for ghost in met)

    def run_timers(self):
        frightened = self.fright
        if frightened:
            self.fright -= 1
            for ghost in self.ghosts:
                if not self.fright and ghost.look == "blue":
                    ghost.look = "normal"
        if not (frightened and self.design.fright_stops_waves):
            self.clock += 1
            if self.clock in self.wave_ends:
                if self.level == 1 or self.clock < 60 * 60:
                    self.chasing = not self.chasing
                    self.turn_ghosts_back("wave" if not frightened else None)
        self.idle += 1
        ghost = next((ghost for ghost in self.ghosts if ghost.waiting), None)
        if ghost:
            limits = (0, 7, 17, 32) if self.died else (0, 0, *LEVELS[self.level][7:])
            limit = limits[NAMES.index(ghost.name)] * self.design.house_scale
            if self.counted >= limit or self.idle >= 240:
                ghost.waiting, self.idle = False, self.idle % 240
                self.counted *= self.died

    def turn_ghosts_back(self, cause):
        for ghost in self.ghosts:
            if cause in self.design.reverses_at and not ghost.depth and ghost.look != "eyes":
                if self.design.reverses_late:
                    ghost.must_reverse = True
                else:
                    ghost.reverse()

    def move_pacman(self):
        if self.stall:
            self.stall -= 1
            return
        percent = self.speeds[bool(self.fright)] * self.design.pacman_scale
        self.pacman.move(percent * FULL_SPEED, self.steer)
        if (tile := self.pacman.tile) in self.dots:
            self.dots.remove(tile)
            self.counted, self.idle = self.counted + 1, 0
            self.stall = self.design.dot_pause * (3 if CELLS[tile] == "o" else 1)
            self.score += 50 if CELLS[tile] == "o" else self.design.dot_points
            if CELLS[tile] == "o":
                self.fright = round(60 * LEVELS[self.level][5] * self.design.fright_scale)
                self.prize = 200
                self.turn_ghosts_back("energizer")
                for ghost in self.ghosts:
                    ghost.look = "blue" if self.fright and ghost.look != "eyes" else ghost.look

    def steer(self, pacman):
        """The player heads for the nearest dot that no ghost guards, and wanders now and then."""
        danger = {
            near
            for ghost in self.ghosts
            if ghost.look == "normal" and not ghost.depth
            for way in EXITS[ghost.goal]
            for near in (ghost.goal, beside(ghost.goal, way), beside(beside(ghost.goal, way), way))
        }
        ways = [way for way in EXITS[pacman.goal] if beside(pacman.goal, way) not in danger]
        onward = [way for way in ways if way != (-pacman.way[0], -pacman.way[1])] or ways
        if len(onward) > 1 and self.random.random() < 0.6:
            queue, seen = [(beside(pacman.goal, way), way) for way in onward], {pacman.goal}
            for tile, first in queue:
                if tile in self.dots:
                    return first
                if tile not in seen and tile not in danger:
                    seen.add(tile)
                    queue += [(beside(tile, way), first) for way in EXITS[tile]]
        return self.random.choice(onward or EXITS[pacman.goal])

    def elroy(self, ghost):
        if ghost.name != "blinky" or not self.design.elroy or self.ghosts[3].waiting:
            return 0
        limit = LEVELS[self.level][6]
        return (len(self.dots) <= limit) + (len(self.dots) <= limit // 2)

    def move_ghost(self, ghost):
        if ghost.depth:
            ghost.depth -= 0 if ghost.waiting else 0.5
            return
        _, _, normal, blue, tunnel = self.speeds
        col, row = ghost.tile
        if ghost.look == "eyes":
            ghost.move(2, self.choose)
            if ghost.goal in ((13, 14), (14, 14)) and abs(ghost.point[0] - 112) <= 1:
                ghost.__init__(ghost.name)
                ghost.depth, ghost.waiting = 24, False
            return
        if row == 17 and not 4 < col < 23 and self.design.tunnel_slows:
            percent = tunnel
        elif ghost.look == "blue":
            percent = blue * self.design.blue_scale
        else:
            percent = normal + 5 * self.elroy(ghost)
        pixels = percent * self.design.ghost_scale * FULL_SPEED
        ghost.move(pixels, self.choose, self.design.decides_at)

    def choose(self, ghost):
        design, back = self.design, (-ghost.way[0], -ghost.way[1])
        ways = [way for way in EXITS[ghost.goal] if way != back]
        if design.may_reverse and len(ways) > 1 and ghost.look == "normal":
            ways.append(back)
        if ghost.look == "blue":
            return self.random.choice(ways)
        if design.zones and ghost.look == "normal" and ghost.goal in ZONES:
            ways = [way for way in ways if way != UP]
        if len(ways) == 1 or (ghost.name == design.random_ghost and ghost.look == "normal"):
            return self.random.choice(ways)
        x, y = self.target(ghost)

        def distance(way):
            dx, dy = ghost.goal[0] + way[0] - x, ghost.goal[1] + way[1] - y
            return abs(dx) + abs(dy) if design.manhattan else dx * dx + dy * dy

        order = design.ties or self.random.sample((UP, LEFT, DOWN, RIGHT), 4)
        return min((way for way in order if way in ways), key=distance)

    def target(self, ghost):
        design, (dx, dy) = self.design, self.pacman.way
        x, y = self.pacman.spot if design.fractions else self.pacman.tile
        corner = design.corners[NAMES.index(ghost.name)]
        if ghost.look == "eyes":
            return 13, 14
        if not self.chasing and not self.elroy(ghost):
            return corner
        if ghost.name == "clyde":
            col, row = getattr(ghost, design.clyde_reads)
            near = (col - x) ** 2 + (row - y) ** 2 < design.clyde_radius**2
            if near:
                return design.clyde_retreat or corner
        reach = getattr(design, f"{ghost.name}_reach")
        x, y = x + reach * dx, y + reach * dy
        if (dx, dy) == UP and ghost.name in design.up_bug:
            x -= getattr(Design, f"{ghost.name}_reach") if design.bug_keeps_its_size else reach
        if ghost.name == "inky" and design.inky_pivots_on:
            col, row = getattr(self.ghosts[NAMES.index(design.inky_pivots_on)], design.inky_reads)
            return 2 * x - col, 2 * y - row
        return x, y


def play(frames, seed=0, **design):
    """The log of `frames` frames of play, as a list of rows."""
    clone, rows = Clone(Design(**design), seed), []
    while len(rows) < frames:
        died = clone.step()
        rows.append(clone.row())
        if not clone.dots:
            clone.next_level()
        elif died:
            clone.next_life(died=True)
    return rows


def _mistake(behaviour, **design):
    return behaviour, design


MISTAKES = {
    "clockwise ties": _mistake("tie order", ties=(UP, RIGHT, DOWN, LEFT)),
    "down before left": _mistake("tie order", ties=(UP, DOWN, LEFT, RIGHT)),
    "random ties": _mistake("tie order", ties=None),
    "reversed ties": _mistake("tie order", ties=(RIGHT, DOWN, LEFT, UP)),
    "Manhattan distance": _mistake("distance measure", manhattan=True),
    "Pinky two ahead": _mistake("Pinky's target", pinky_reach=2),
    "Pinky three ahead": _mistake("Pinky's target", pinky_reach=3),
    "Pinky ten ahead": _mistake("Pinky's target", pinky_reach=10),
    "Pinky none ahead": _mistake("Pinky's target", pinky_reach=0),
    "Pinky eight ahead": _mistake("Pinky's target", pinky_reach=8, bug_keeps_its_size=True),
    "Blinky four ahead": _mistake("Blinky's target", blinky_reach=4),
    "Inky without Blinky": _mistake("Inky's target", inky_pivots_on=None),
    "Inky as Blinky": _mistake("Inky's target", inky_pivots_on=None, inky_reach=0),
    "Inky four ahead": _mistake("Inky's target", inky_reach=4),
    "Inky none ahead": _mistake("Inky's target", inky_reach=0),
    "Inky pivots on Inky": _mistake("Inky's target", inky_pivots_on="inky"),
    "Inky pivots on Pinky": _mistake("Inky's target", inky_pivots_on="pinky"),
    "bold Clyde": _mistake("Clyde's target", clyde_radius=4),
    "shy Clyde": _mistake("Clyde's target", clyde_radius=11),
    "fearless Clyde": _mistake("Clyde's target", clyde_radius=0),
    "Clyde retreats elsewhere": _mistake("Clyde's target", clyde_retreat=CORNERS[0]),
    "Clyde in Inky's corner": _mistake("scatter targets", corners=(*CORNERS[:3], CORNERS[2])),
    "top corners swapped": _mistake("scatter targets", corners=(*CORNERS[1::-1], *CORNERS[2:])),
    "all corners turned": _mistake("scatter targets", corners=(CORNERS[3], *CORNERS[:3])),
    "one odd corner": _mistake("scatter targets", corners=(CORNERS[0], (9, 23), *CORNERS[2:])),
    "no up bug": _mistake("up bug", up_bug=()),
    "up bug in Pinky only": _mistake("up bug", up_bug=("pinky",)),
    "up bug in Inky only": _mistake("up bug", up_bug=("inky",)),
    "no zones": _mistake("no-turn zones", zones=False),
    "no reversals": _mistake("reversals", reverses_at=()),
    "no reversal at waves": _mistake("reversals", reverses_at=("energizer",)),
    "reversing allowed": _mistake("reversals", may_reverse=True),
    "no tunnel slowdown": _mistake("tunnel", tunnel_slows=False),
    "no Elroy": _mistake("Elroy", elroy=False),
    "short scatters": _mistake("scatter and chase times", waves=(5, 20, 5, 20, 5, 20, 5)),
    "short chases": _mistake("scatter and chase times", waves=(7, 10, 7, 10, 5, 10, 5)),
    "no scatter": _mistake("scatter and chase times", waves=(1 / 60,)),
    "long fright": _mistake("fright time", fright_scale=1.5),
    "short fright": _mistake("fright time", fright_scale=0.8),
    "endless fright": _mistake("fright time", fright_scale=4),
    "no fright": _mistake("fright time", fright_scale=0),
    "slow Pac-Man": _mistake("Pac-Man's speed", pacman_scale=0.75),
    "racing ghosts": _mistake("ghost speed", ghost_scale=1.4),
    "crawling ghosts": _mistake("ghost speed", ghost_scale=0.6),
    "fast Pac-Man": _mistake("Pac-Man's speed", pacman_scale=1.1),
    "slow ghosts": _mistake("ghost speed", ghost_scale=0.9),
    "fast ghosts": _mistake("ghost speed", ghost_scale=1.05),
    "fast blue ghosts": _mistake("speeds in fright", blue_scale=1.5),
    "no dot pause": _mistake("dot pause", dot_pause=0),
    "empty house": _mistake("ghost house", house_scale=0),
    "rich dots": _mistake("score", dot_points=20),
}
"""By name, the one behaviour that it breaks, and the change of design."""

_JS = {"decides_at": 7, "reverses_late": True, "inky_reads": "tile"}
_JS |= {"corners": ((25, 0), (2, 0), *CORNERS[2:])}
_C = _JS | {"up_bug": (), "elroy": False, "clyde_reads": "tile", "clyde_radius": 8.01}
_C |= {"fright_stops_waves": False, "one_speed": True, "pacman_scale": 0.87, "ghost_scale": 0.9}
_JS_WRONG = {"Inky's target", "scatter targets"}
_C_WRONG = _JS_WRONG | {"up bug", "Elroy", "Clyde's target", "scatter and chase times"}
_C_WRONG |= {"Pac-Man's speed", "ghost speed"}
STYLES = {
    "at the centre": ({}, {"reversals"}),
    "like js-clone": (_JS, _JS_WRONG),
    "on entering": ({"decides_at": 4}, {"reversals"}),
    "like c-clone": (_C, _C_WRONG),
}
"""By name, a design to plant mistakes in, and the behaviours that it has wrong already."""
WITH_FRACTIONS = {"with fractions": ({"fractions": True, "inky_reads": "spot"}, {"reversals"})}
"""Another style, which most public clones have."""
