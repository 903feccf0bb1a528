"""Checks Cabinet's vectors against a small clone that follows vectors.md and imports no Cabinet.

    python check_vectors.py DIR

To check your own clone, put it behind `play`.
"""

import json
import sys
from pathlib import Path

STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}  # In the order of ties.
BACK = {"up": "down", "left": "right", "down": "up", "right": "left"}
CORNERS = {"blinky": (25, -1), "pinky": (2, -1), "inky": (27, 34), "clyde": (0, 34)}
SPEEDS = {  # On levels 1, 2, 5 and 21.
    "pacman": ("55555555", "6AD56AD5", "6D6D6D6D", "6AD56AD5"),
    "energized": ("6AD56AD5", "5AD6B5AD", "6D6D6D6D", "6AD56AD5"),
    "ghost": ("2AAA5555", "6AAAD555", "5AD6B5AD", "5AD6B5AD"),
    "blue": ("24922492", "24924925", "25252525", "24489122"),
    "tunnel": ("22222222", "24489122", "24922492", "24922492"),
    "elroy 1": ("55555555", "6AD56AD5", "6D6D6D6D", "6D6D6D6D"),
    "elroy 2": ("6AAAD555", "5AD6B5AD", "6DB6DB6D", "6DB6DB6D"),
}
FIGURES = {
    "fright": (720, 600, 240, 1),
    "elroy": (20, 30, 40, 120),
    "pinky": (0, 0, 0, 0),
    "inky": (30, 0, 0, 0),
    "clyde": (60, 50, 0, 0),
    "idle": (240, 240, 180, 180),
    "fruit": (100, 300, 700, 5000),
    "scatter": (420, 420, 300, 300),
}


class Actor:
    def __init__(self, name, tile, pixel, direction, eyes=False):
        self.name, self.direction, self.turn = name, direction, direction
        self.eyes, self.way_in = eyes, None
        self.x, self.y = 8 * tile[0] + pixel[0], 8 * tile[1] + pixel[1]
        self.next_tile, self.reverse, self.decision, self.bits_used = tuple(tile), False, None, {}

    tile = property(lambda self: (self.x // 8, self.y // 8))
    pixel = property(lambda self: (self.x % 8, self.y % 8))

    def at_centre(self):
        return self.y % 8 == 4 if self.direction in ("up", "down") else self.x % 8 == 3

    def advance(self):
        self.x, self.y = ahead((self.x, self.y), self.direction)
        self.x = (self.x + 16) % 256 - 16


def ahead(point, direction, count=1):
    return point[0] + count * STEPS[direction][0], point[1] + count * STEPS[direction][1]


def distance(one, other):
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


class Clone:
    def __init__(self, maze, initial):
        column = (1, 2, 5, 21).index(min(initial["level"], 21))
        self.level = {name: row[column] for name, row in FIGURES.items()}
        self.speeds = {name: f"{int(row[column], 16):032b}" for name, row in SPEEDS.items()}
        self.maze = {(c, r + 3): cell for r, row in enumerate(maze) for c, cell in enumerate(row)}
        self.maze |= {tuple(tile): "_" for tile in initial["eaten"]}
        self.dots_eaten, self.score = len(initial["eaten"]), initial["score"]
        self.wave, self.wave_left = initial["wave"], initial["wave_frames_left"]
        self.fright, self.fruit = 2 * initial["fright_frames_left"], initial["fruit"]
        self.after_death = initial["after_death"]
        self.pacman = Actor("pacman", **initial["pacman"])
        listed = {name: initial[name] for name in CORNERS if name in initial}
        self.house = {name: g["counter"] for name, g in listed.items() if "waiting" in g}
        self.ghosts = {name: Actor(name, **g) for name, g in listed.items() if "tile" in g}
        self.pause, self.idle, self.elroy, self.met, self.caught = 1, 0, 0, False, False
        self.deciding = []

    mode = property(lambda self: "scatter" if self.wave % 2 else "chase")
    energized = property(lambda self: self.fright > 0)

    def is_open(self, tile):
        return self.maze.get(tile, "_" if tile[1] == 17 else "#") not in "#-"

    def hunters(self):
        """The ghosts that were never eyes: one that has come back to life takes no more part."""
        return [ghost for ghost in self.ghosts.values() if not ghost.eyes and ghost.way_in is None]

    def moves(self, actor, speed):
        used = actor.bits_used[speed] = actor.bits_used.get(speed, -1) + 1
        return self.speeds[speed][used % 32] == "1"

    def frame(self, stick):
        for _ in range(2):
            self.move_eyes()
            if not self.met and any(g.tile == self.pacman.tile for g in self.hunters()):
                self.met, self.caught = True, not self.energized
                self.score += 200 if self.energized else 0
            if self.met:
                return
            self.move_pacman(stick)
            self.move_ghosts()
            self.fright = max(self.fright - 1, 0)
            for name, count in list(self.house.items()):
                shared = {"pinky": 7, "inky": 17}.get(name)
                if count == shared if self.after_death else count >= self.level[name]:
                    del self.house[name]
        self.idle += 1
        if self.idle % self.level["idle"] == 0 and self.house:
            del self.house[next(iter(self.house))]
        self.wave_left -= not self.energized
        if self.wave_left == 0:
            self.wave += 1
            self.wave_left = {3: self.level["scatter"], 5: 300}.get(self.wave, 1200)
            self.reverse_ghosts()
        while self.deciding:
            self.decide(self.deciding.pop())

    def reverse_ghosts(self):
        for ghost in self.ghosts.values():
            ghost.reverse = True

    def move_pacman(self, stick):
        pacman = self.pacman
        if self.pause:
            self.pause -= 1
            return
        if not self.moves(pacman, "energized" if self.energized else "pacman"):
            return
        if stick != "none" and self.is_open(ahead(pacman.tile, stick)):
            pacman.direction = stick
        elif pacman.at_centre() and not self.is_open(ahead(pacman.tile, pacman.direction)):
            return
        pacman.advance()
        if pacman.direction in ("up", "down"):
            pacman.x += (pacman.x % 8 < 3) - (pacman.x % 8 > 3)
        else:
            pacman.y += (pacman.y % 8 < 4) - (pacman.y % 8 > 4)
        if self.fruit and (pacman.x, pacman.y) == (111, 164):
            self.fruit, self.score = False, self.score + self.level["fruit"]
        if self.maze.get(pacman.tile) in (".", "o"):
            self.eat(self.maze[pacman.tile] == "o")

    def eat(self, energizer):
        self.maze[self.pacman.tile] = "_"
        self.dots_eaten, self.idle = self.dots_eaten + 1, 0
        self.fruit |= self.dots_eaten in (70, 170)
        self.pause, self.score = (7, self.score + 50) if energizer else (2, self.score + 10)
        for name in list(self.house)[: None if self.after_death else 1]:
            self.house[name] += 1
        if energizer:
            self.fright = self.level["fright"]
            self.reverse_ghosts()

    def move_ghosts(self):
        if "clyde" not in self.house:
            left = 244 - self.dots_eaten
            self.elroy = (left <= self.level["elroy"]) + (left <= self.level["elroy"] // 2)
        for ghost in self.hunters():
            col, row = ghost.tile
            speed = f"elroy {self.elroy}" if ghost.name == "blinky" and self.elroy else "ghost"
            speed = "blue" if self.energized else speed
            speed = "tunnel" if row == 17 and (0 <= col <= 4 or 23 <= col <= 27) else speed
            if self.moves(ghost, speed):
                self.advance(ghost)

    def move_eyes(self):
        for ghost in self.ghosts.values():
            if ghost.way_in:
                ghost.direction = ghost.way_in.pop(0)
                ghost.advance()
                ghost.eyes = bool(ghost.way_in)
            elif ghost.eyes:
                self.advance(ghost)
                if (ghost.x, ghost.y) == (111, 116):
                    sideways = {"inky": ["left"], "clyde": ["right"]}.get(ghost.name, [])
                    ghost.way_in = 28 * ["down"] + 16 * sideways

    def advance(self, ghost):
        col, row = ghost.tile
        if ghost.at_centre():
            ghost.direction = BACK[ghost.direction] if ghost.reverse else ghost.turn
            ghost.turn, ghost.reverse = ghost.direction, False
            ghost.next_tile = ahead(ghost.tile, ghost.direction)
            no_turn = row in (14, 26) and 11 <= col <= 16 and not (self.energized or ghost.eyes)
            if 1 <= col <= 26 and not no_turn:
                self.deciding.append(ghost)
        ghost.advance()

    def decide(self, ghost):
        tile, target = ghost.next_tile, self.target(ghost)
        ways = [w for w in STEPS if w != BACK[ghost.direction] and self.is_open(ahead(tile, w))]
        ghost.turn = min(ways, key=lambda way: distance(ahead(tile, way), target))
        ghost.decision = {"tile": tile, "target": target, "turn": ghost.turn}

    def target(self, ghost):
        name, pacman = ghost.name, self.pacman
        if ghost.eyes:
            return 13, 14
        if self.mode == "scatter" and not (name == "blinky" and self.elroy):
            return CORNERS[name]
        if name == "clyde" and distance(ghost.next_tile, pacman.tile) < 64:
            return CORNERS[name]
        lead = {"pinky": 4, "inky": 2}.get(name, 0)
        col, row = ahead(pacman.tile, pacman.direction, lead)
        col -= lead if pacman.direction == "up" else 0
        if name == "inky":
            blinky = self.ghosts["blinky"].next_tile
            return 2 * col - blinky[0], 2 * row - blinky[1]
        return col, row

    def result(self, name, wanted):
        if not isinstance(wanted, dict):
            return getattr(self, name)
        if "waiting" in wanted:
            return {"waiting": name in self.house}
        return {fact: getattr(self.ghosts.get(name, self.pacman), fact) for fact in wanted}


def play(maze, case):
    """The clone's results for a case, under the same names as in `expected`."""
    clone = Clone(maze, case["initial"])
    for run in case["input"]:
        for _ in range(run["frames"]):
            clone.frame(run["stick"])
    return {name: clone.result(name, wanted) for name, wanted in case["expected"].items()}


def main(folder):
    passed = failed = 0
    for path in sorted(Path(folder).glob("*.json")):
        if ".old-" in path.name:  # An earlier file that `cabinet vectors` kept.
            continue
        vectors = json.loads(path.read_text("utf-8"))
        if vectors["version"] > 2:
            sys.exit(f"{path}: version {vectors['version']} is newer than this checker")
        for case in vectors["cases"]:
            actual = json.loads(json.dumps(play(vectors["maze"], case)))
            if actual == case["expected"]:
                passed += 1
            else:
                failed += 1
                print(f"{path.stem}: {case['name']}: expected {case['expected']}, got {actual}")
    print(f"{passed} cases passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
