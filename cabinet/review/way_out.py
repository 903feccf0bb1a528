"""A route that gets away, and what it has to teach."""

from enum import StrEnum
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, GhostView, PacManView, Place, Tile, terrain
from cabinet.pilot.player import Crowd, SimulatedPlayer, is_caught
from cabinet.work import Work

Point = tuple[int, int]
"""A pixel of the screen."""

_TRIES: Final = 3
"""How many players try to live on from where a survivor was judged."""
_FOLLOWING: Final = 60
"""A ghost that comes to a tile within this many frames of Pac-Man was following."""


class Theme(StrEnum):
    """The reason that carries over to the next game. `words.TIPS` says each."""

    ENERGIZER = "energizer"
    TUNNEL = "tunnel"
    NO_TURN_ZONE = "no-turn-zone"
    WAIT = "wait"
    FLASHING = "flashing"
    REVIVED = "revived"
    KEEP_MOVING = "keep-moving"
    PINCER = "pincer"
    REVERSAL = "reversal"
    FOLLOWED = "followed"
    BLINKY = "blinky"
    PINKY = "pinky"
    INKY = "inky"
    CLYDE = "clyde"
    ONCOMING = "oncoming"
    RACE = "race"
    OUTRUN = "outrun"
    GAP = "gap"
    SLIP = "slip"
    UNSEEN = "unseen"


class Turn(NamedTuple):
    tile: Tile
    direction: Direction


class WayOut(NamedTuple):
    """One simulated player's escape. Its turns, route and theme end where the crowd was judged."""

    inputs: bytes
    turns: tuple[Turn, ...]
    route: tuple[Point, ...]
    """Pac-Man's pixel in each frame."""
    theme: Theme | None = None
    """What it makes use of, if anything: an energizer, a tunnel or a no-turn zone."""
    place: Tile | None = None
    """Where that energizer or that zone is."""


def find_way_out(crowd: Crowd, deadline: int) -> Work[WayOut | None]:
    """The plainest route among a crowd's survivors from which someone lives on to the deadline.

    It eats an energizer only if most of them did.
    """
    left = len(crowd.board.energizers)
    ate = {inputs: len(board.energizers) < left for board, inputs in crowd.survivors}
    most_ate = 2 * sum(ate.values()) > len(ate)

    def intricacy(survivor: tuple[Board, bytes]) -> tuple[bool, int, int]:
        pushes = [switch for switch, _ in groupby(survivor[1])]
        # Left and right are bits 1 and 2, and up and down are 4 and 8.
        turnings_back = sum(one | other in (3, 12) for one, other in pairwise(pushes))
        return ate[survivor[1]] != most_ate, turnings_back, len(pushes)

    for judged, inputs in sorted(crowd.survivors, key=intricacy):
        for seed in range(_TRIES):
            board = judged.copy()
            onward = yield from SimulatedPlayer(seed).play(board, deadline)
            if not is_caught(board):
                return trace(crowd.board, inputs)._replace(inputs=inputs + onward)
    return None


def trace(start: Board, inputs: bytes) -> WayOut:
    """Play pushes of the stick on a copy of a board, and describe them as a way out."""
    board, ways = start.copy(), {way.switch.value: way for way in Direction}
    turns: list[Turn] = []
    frames: list[tuple[PacManView, tuple[GhostView, ...]]] = [(board.pacman, board.ghosts)]
    for switch in inputs:
        if not turns or ways[switch] is not turns[-1].direction:
            turns.append(Turn(board.pacman_tile, ways[switch]))
        board.step(switch)
        frames.append((board.pacman, board.ghosts))
    way_out = WayOut(inputs, tuple(turns), tuple([(each.x, each.y) for each, _ in frames]))
    eaten = set(start.energizers) - set(board.energizers)
    if place := next((each.tile for each, _ in frames if each.tile in eaten), None):
        return way_out._replace(theme=Theme.ENERGIZER, place=place)

    # Look for the first place where a ghost that followed Pac-Man was slowed, or could not turn.
    zones, visited = terrain(start), dict[Tile, int]()
    gone_up = {tile for tile, way in turns if way is Direction.UP and tile in zones.no_turn}
    for count, (pacman, ghosts) in enumerate(frames):
        visited[pacman.tile] = count
        for ghost in ghosts:
            is_hunting = ghost.place is Place.OUT and not (ghost.blue or ghost.eyes)
            if is_hunting and count - visited.get(ghost.tile, -_FOLLOWING) < _FOLLOWING:
                if ghost.tile in zones.slow:
                    return way_out._replace(theme=Theme.TUNNEL)
                if ghost.tile in gone_up:
                    return way_out._replace(theme=Theme.NO_TURN_ZONE, place=ghost.tile)
    return way_out
