"""Players other than the review's own, for deaths to review and for trying its advice."""

import random
from collections import deque

from cabinet import Game, Phase, Place, Rules, Settings, Switch, mazes
from cabinet.mazes import graph_of
from cabinet.pilot import make_pilot

STICK = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)


class Beginner:
    """Goes for the nearest dot, and runs from a near ghost, as it saw the ghosts a while ago."""

    def __init__(self, seed, delay=24, wary=7):
        self.rng, self.wary = random.Random(seed), wary
        self.seen = deque(maxlen=delay + 1)
        self.tile = self.way = None
        self.frames_here = 0

    def watch(self, board):
        is_ending = board.fright.frames_left < 60
        self.seen.append(
            [
                ghost.address
                for ghost in board.ghosts
                if ghost.place is Place.OUT and not ghost.eyes and (is_ending or not ghost.blue)
            ]
        )

    def __call__(self, board):
        if not board.steerable:
            self.seen.clear()
            return Switch.NONE
        self.watch(board)
        self.frames_here += 1
        if board.pacman_tile != self.tile or self.frames_here > 16:
            self.tile, self.frames_here = board.pacman_tile, 0
            self.way = self.choose(board)
        return self.way.switch

    def choose(self, board):
        graph, pacman, ram = graph_of(board), board.pacman, board.video_ram

        def worth(way):
            there = graph.links[pacman.address][way.value]
            gaps = [graph.steps_to(ghost)[there] for ghost in self.seen[0]]
            fear = sum((self.wary - gap) ** 2 for gap in gaps if gap < self.wary)
            dot = 0 if ram[there] in (16, 20) else graph.steps_to_nearest_dot(ram, there)
            is_back = way is pacman.heading.opposite
            return -fear - 0.3 * min(dot, 40) - 3 * is_back + self.rng.random()

        return max(graph.exits_at[pacman.address], key=worth)


def beginner_gets_away(death, way, seed):
    """A beginner holds one way through the mistake's tile, and is on its own from there."""
    board, tile, beginner = death.board(death.mistake.frame), death.mistake.tile, Beginner(seed)
    for is_there in (False, True):
        for _ in range(60):
            if (board.pacman_tile == tile) == is_there and board.steerable:
                beginner.watch(board)
                board.step(way)
    while board.steerable and board.frame < death.frame + 60:
        board.step(beginner(board))
    return not board.dying


def play_noisily(game, seed, noise=0.02, frames=20_000, pilot=None):
    """Until GAME OVER, or for `frames`. `noise` is the chance in each frame of a slip."""
    rng, pilot = random.Random(seed), pilot or make_pilot("greedy", seed)
    held, slip = Switch.NONE, 0
    for _ in range(frames):
        if game.board.phase is Phase.GAME_OVER:
            break
        if slip:
            slip -= 1
        elif rng.random() < noise:
            held, slip = rng.choice((held, *STICK)), rng.randrange(4, 30)
        else:
            held = pilot(game.board)
        game.step(held)
    return game


def noisy_game(seed, settings=None, players=1):
    return play_noisily(Game.start(settings or Settings(), players=players), seed)


VARIANTS = (
    lambda seed: Game.start(),
    lambda seed: Game.start(Settings(level=2)),
    lambda seed: Game.start(Settings(level=5)),
    lambda seed: Game.start(Settings(level=21)),
    lambda seed: Game.start(Settings(lives=2, level=3), players=2),
    lambda seed: Game.start(Settings(level=4, maze=mazes.generate(seed))),
    lambda seed: Game.start(Settings(level=256)),
    lambda seed: Game.start(Settings(level=9, rules=Rules(speed_up=True))),
    lambda seed: Game.start(Settings(rules=Rules(characters=("pinky:ahead=-2", "random", "inky")))),
)


def varied_game(seed):
    """Every other one is a beginner's, from level 1. The rest are noisy, with all the variants."""
    if seed % 2:
        return play_noisily(VARIANTS[seed // 2 % len(VARIANTS)](seed), seed)
    return play_noisily(Game.start(), seed, noise=0.003, pilot=Beginner(seed, 18 + seed % 12))
