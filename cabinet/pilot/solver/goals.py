"""The legs of a level: herding the ghosts to an energizer, hunting them, and sweeping up."""

from typing import Final

from cabinet.board.hardware.screen import DOT, ENERGIZER
from cabinet.board.machine import state_of
from cabinet.board.rules.state import State
from cabinet.pilot.moves import Future, cleared, whereabouts
from cabinet.pilot.roads import FAR, Roads, on_screen
from cabinet.pilot.solver.beam import HOPELESS, REACHED, Goal, Search, beam

_IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""
_HUNTING_A_LAYER: Final = 720
"""The half-steps of fright to hunt through after each layer: one long hunt, or six short."""
_HUNT_WIDTH: Final = 24
_FURTHEST_PREY: Final = 16


def energizers(state: State) -> list[int]:
    memory = state.memory
    return [cell for cell in state.setup.layout.energizer_cells if memory[cell] == ENERGIZER]


def in_reach(state: State, roads: Roads) -> list[int]:
    """The tile of each dot and energizer that he can get to, up to as many as clear the level."""
    cells = roads.around(state.life.pacman.cell)[0]
    tiles = [state.memory[cell] for cell in cells if on_screen(cell)]
    left = state.setup.layout.dot_total - state.player.progress.eaten
    return [tile for tile in tiles if tile == DOT or tile == ENERGIZER][:left]


class Sweep(Goal):
    """Eat every dot in reach, leaving few stray runs behind. `best` is the future that ate most."""

    def __init__(self, roads: Roads, start: Future) -> None:
        state = state_of(start.board)
        self.roads = roads
        self.least = len(in_reach(state, roads))
        self.count = state.player.progress.eaten + self.least
        self.best = start

    def judge(self, future: Future, state: State) -> int:
        left = self.count - state.player.progress.eaten
        if left < self.least:
            self.best, self.least = future.branch(), left
        if left <= 0 and not state.life.fruit:
            return REACHED
        nearest = self.roads.to_nearest_dot(state.memory, state.life.pacman.cell) if left else 0
        # The last dot of a run must outweigh the walk to the next, or the beam hovers beside it.
        return 120 * left + 100 * (self.count + future.pieces) + 3 * nearest

    def progress(self, future: Future, state: State) -> int:
        return state.player.progress.eaten


class Hunt(Goal):
    """Eat every ghost before the fright ends. `best` is the future that ate the most."""

    def __init__(self, roads: Roads, start: Future) -> None:
        state = state_of(start.board)
        self.roads = roads
        self.spared = energizers(state)
        self.best = start
        self.most = 0

    def judge(self, future: Future, state: State) -> int:
        life = state.life
        for cell in self.spared:
            if state.memory[cell] != ENERGIZER:
                return HOPELESS
        if _left_no_dot(state, len(self.spared)):
            return HOPELESS
        steps = self.roads.to(life.pacman.cell)
        left = nearest = total = 0
        for ghost in life.ghosts:
            if ghost.blue and not ghost.eyes:
                distance = steps[whereabouts(ghost)] + (_IN_THE_HOUSE if ghost.place else 0)
                nearest = min(nearest, distance) if left else distance
                total += distance
                left += 1
        if life.ghosts_eaten > self.most:
            self.best, self.most = future.branch(), life.ghosts_eaten
        if life.ghosts_eaten == len(life.ghosts):
            return REACHED
        # He and a blue ghost close by at most a pixel in a half-step.
        if not left or 8 * (nearest - 3) > life.fright:
            return HOPELESS
        return 60 * left + 16 * total + 8 * nearest

    def progress(self, future: Future, state: State) -> int:
        return future.clock // 2 * 5 + state.life.ghosts_eaten


def _left_no_dot(state: State, energizers_left: int) -> bool:
    """Whether the last energizer would end the level, and its fright with it."""
    return state.player.progress.eaten + energizers_left >= state.setup.layout.dot_total


class Style:
    """The weights of a herd's cost, each for a distance in tiles."""

    def __init__(self, near: int, straggler: int, flock: int, lure: int, dots: int) -> None:
        self.near = near
        """From each ghost to the energizer."""
        self.straggler = straggler
        """From the furthest ghost to the energizer."""
        self.flock = flock
        """Between each pair of ghosts."""
        self.lure = lure
        """From Pac-Man to the energizer."""
        self.dots = dots
        """For each dot eaten on the way."""


class Herd(Goal):
    """Bring the ghosts together at an energizer, eat it, and eat them all.

    Futures that eat an energizer leave the beam. The most promising are hunted to the end.
    """

    def __init__(self, search: Search, start: Future, style: Style) -> None:
        state = state_of(start.board)
        self.search = search
        self.style = style
        self.cells = energizers(state)
        self.tables = [search.roads.to(cell) for cell in self.cells]
        fright = state.life.difficulty.fright
        # No hunt is tried with a ghost further off than he could run in the time, and then some.
        self.reach = min(4 + fright // 24, _FURTHEST_PREY)
        self.hunts = max(1, _HUNTING_A_LAYER // max(fright, 120))
        self.sprung: list[Future] = []
        self.best: Future | None = None
        """The hunt that ate the most, if none eats them all."""
        self.most = -1

    def judge(self, future: Future, state: State) -> int:
        life, style = state.life, self.style
        cost = 100 * FAR * FAR
        for index, steps in enumerate(self.tables):
            total = furthest = 0
            for ghost in life.ghosts:
                distance = steps[whereabouts(ghost)]
                if ghost.place or ghost.eyes:
                    distance += _IN_THE_HOUSE
                total += distance
                furthest = max(furthest, distance)
            if state.memory[self.cells[index]] != ENERGIZER:
                if (furthest <= self.reach or self.most < 0) and not cleared(state):
                    future.cost = total + furthest
                    self.sprung.append(future)
                return HOPELESS
            lure = style.lure * steps[life.pacman.cell]
            cost = min(cost, style.near * total + style.straggler * furthest + lure)
        if _left_no_dot(state, len(self.cells)):
            return HOPELESS
        if style.flock:
            cost += style.flock * self._spread(state)
        return cost + style.dots * state.player.progress.eaten

    def _spread(self, state: State) -> int:
        ghosts = state.life.ghosts
        total = 0
        for seat in range(1, len(ghosts)):
            ghost = ghosts[seat]
            steps = self.search.roads.to(whereabouts(ghost))
            for earlier in range(seat):
                other = ghosts[earlier]
                total += steps[whereabouts(other)]
                if ghost.heading != other.heading:
                    total += 1
        return total

    def progress(self, future: Future, state: State) -> int:
        return future.clock // 24

    def after_layer(self) -> Future | None:
        sprung, self.sprung = self.sprung, []
        sprung.sort(key=lambda future: future.cost)
        for start in sprung[: self.hunts]:
            hunt = Hunt(self.search.roads, start)
            fright = state_of(start.board).life.fright
            found = beam(self.search, start, hunt, _HUNT_WIDTH, fright)
            if found is not None:
                return found
            if hunt.most > self.most:
                self.best, self.most = hunt.best, hunt.most
        return None
