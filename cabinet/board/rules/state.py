"""All that a board remembers, grouped by what resets it: machine, player, level and life."""

from collections.abc import Callable
from typing import Final

from cabinet.board.config.layout import Layout, layout_of
from cabinet.board.config.rules import CHARACTERS, Rules
from cabinet.board.config.settings import Settings
from cabinet.board.hardware import screen
from cabinet.board.hardware.clock import after_ticks
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.sound import Sounds
from cabinet.board.rules.actors import BLINKY, DOOR_Y, HOUSE_X, HOUSE_Y, Ghost, PacMan
from cabinet.board.rules.tables import Difficulty, difficulty, row_after

NEVER: Final = 1 << 29
"""A frame, or a count, that does not come. Nothing waits on it: it is only ever met exactly."""

# Phases.
ROLL_CALL: Final = 0
PARADE: Final = 1
START_SCREEN: Final = 2
GET_READY: Final = 3
PLAY: Final = 4
LIFE_LOST: Final = 5
GAME_OVER: Final = 6
CLEARED: Final = 7
INTERMISSION: Final = 8

# Who is on the screen.
NOBODY: Final = 0
PACMAN_ALONE: Final = 1
EVERYONE: Final = 2

# What holds up play: Pac-Man's death, or the stages of eating a ghost.
NO_PAUSE: Final = 0
DYING: Final = 1
GHOST_CAUGHT: Final = 2
POINTS_SHOWING: Final = 3
POINTS_SHOWN: Final = 4


class Progress:
    """What a player keeps through one level, deaths included."""

    __slots__ = ("counters", "died_here", "dots", "eaten", "fruits_seen")

    def __init__(self, dots: bytes) -> None:
        self.dots = dots
        """The tile at each of the maze's dot cells, as of the last death."""
        self.eaten = 0
        self.counters = [0, 0, 0, 0]
        self.fruits_seen = 0
        self.died_here = False

    def copy(self) -> "Progress":
        twin = Progress(self.dots)
        twin.eaten = self.eaten
        twin.counters = self.counters.copy()
        twin.fruits_seen = self.fruits_seen
        twin.died_here = self.died_here
        return twin


class Player:
    __slots__ = ("bonus_given", "cleared", "lives", "points", "progress", "score")

    def __init__(self, lives: int, cleared: int, progress: Progress) -> None:
        self.lives = lives
        self.cleared = cleared
        """Levels behind them. The board's level byte is the low eight bits."""
        self.progress = progress
        self.score = 0
        self.points = 0
        """The score without its rollover."""
        self.bonus_given = False

    def level(self) -> int:
        return (self.cleared & 255) + 1

    def copy(self) -> "Player":
        twin = Player(self.lives, self.cleared, self.progress.copy())
        twin.score = self.score
        twin.points = self.points
        twin.bonus_given = self.bonus_given
        return twin


class Life:
    """What starts afresh with each life, level and scene."""

    __slots__ = (
        "began",
        "blue_turn",
        "caught",
        "difficulty",
        "dying",
        "elroy",
        "elroy_at",
        "eyes",
        "fright",
        "fruit",
        "fruit_barred",
        "ghosts",
        "ghosts_eaten",
        "house_moves",
        "housed",
        "idle",
        "look_counter",
        "pacman",
        "pacman_gone",
        "pause",
        "pause_ends",
        "shared_counter",
        "wave",
        "wave_end",
        "wave_frames",
    )

    def __init__(self, row: Difficulty, pacman: PacMan, ghosts: list[Ghost]) -> None:
        self.difficulty = row
        self.pacman = pacman
        self.ghosts = ghosts
        self.began = 0
        self.pause = NO_PAUSE
        self.pause_ends = 0
        self.dying = 0
        self.caught = 0
        """The seat of the ghost that he last ran into."""
        self.fright = 0
        """Half-steps left. Pac-Man is energized while there are any."""
        self.ghosts_eaten = 0
        self.look_counter = 0
        self.blue_turn = 0
        self.wave = 0
        self.wave_frames = 0
        self.wave_end = row.wave_ends[0]
        self.elroy = 0
        self.elroy_at = row.elroy_at[0]
        self.shared_counter = 0
        self.idle = 0
        self.house_moves = False
        self.fruit = False
        self.fruit_barred = False
        self.pacman_gone = False
        """In an intermission, he has left the stage for good."""
        # Whether any ghost is eyes, or not out. Most frames can then skip all that.
        self.eyes = False
        self.housed = True

    def copy(self) -> "Life":
        row = self.difficulty
        twin = Life(row, self.pacman.copy(row), [ghost.copy(row) for ghost in self.ghosts])
        twin.began = self.began
        twin.pause = self.pause
        twin.pause_ends = self.pause_ends
        twin.dying = self.dying
        twin.caught = self.caught
        twin.fright = self.fright
        twin.ghosts_eaten = self.ghosts_eaten
        twin.look_counter = self.look_counter
        twin.blue_turn = self.blue_turn
        twin.wave = self.wave
        twin.wave_frames = self.wave_frames
        twin.wave_end = self.wave_end
        twin.elroy = self.elroy
        twin.elroy_at = self.elroy_at
        twin.shared_counter = self.shared_counter
        twin.idle = self.idle
        twin.house_moves = self.house_moves
        twin.fruit = self.fruit
        twin.fruit_barred = self.fruit_barred
        twin.pacman_gone = self.pacman_gone
        twin.eyes = self.eyes
        twin.housed = self.housed
        return twin


class Setup:
    """The settings in the form that play reads. It never changes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rules: Rules = settings.rules
        self.layout: Layout = layout_of(settings.maze)
        self.hard = settings.difficulty == "hard"
        self.bonus: int = settings.bonus or NEVER
        self.up_bug: bool = settings.rules.up_bug
        self.speed_up: bool = settings.rules.speed_up

    def new_player(self, lives: int, level: int) -> Player:
        return Player(lives, level - 1, Progress(self.layout.dot_tiles))

    def new_life(self, player: Player) -> Life:
        row = difficulty(row_after(player.cleared, self.hard), self.rules, self.layout.dot_total)
        ghosts = [
            Ghost(
                row,
                seat,
                CHARACTERS.index(self.rules.characters[seat]),
                HOUSE_X[seat],
                DOOR_Y if seat == BLINKY else HOUSE_Y,
            )
            for seat in range(self.rules.ghosts)
        ]
        return Life(row, self.new_pacman(row, 111, 212), ghosts)

    def new_pacman(self, row: Difficulty, x: int, y: int) -> PacMan:
        pacman = PacMan(row, x, y)
        pacman.stall = 0 if self.speed_up else 1
        return pacman


Step = Callable[["State", int], None]
"""A frame outside play: a plain function of the state and the switches, so a copy can share it."""


class State:
    """The machine."""

    __slots__ = (
        "alarm",
        "attract",
        "chance",
        "coins",
        "frame",
        "fruit_timers",
        "high_score",
        "life",
        "memory",
        "other",
        "phase",
        "player",
        "points_timers",
        "queue",
        "setup",
        "shown",
        "sounds",
        "stage",
        "then",
        "turn",
        "two_players",
        "wake",
    )

    def __init__(
        self,
        setup: Setup,
        players: tuple[Player, Player],
        life: Life,
        coins: Coins,
        sounds: Sounds,
        memory: bytearray,
        then: Step,
    ) -> None:
        self.setup = setup
        self.player = players[0]
        self.other = players[1]
        self.life = life
        self.coins = coins
        self.sounds = sounds
        self.memory = memory
        self.frame = 0
        self.phase = ROLL_CALL
        self.attract = False
        self.shown = NOBODY
        # Outside play, `then` runs on each frame from `wake` on. `stage` is its own to use.
        self.then = then
        self.wake = 0
        self.stage = 0
        self.turn = 0
        self.two_players = False
        self.high_score = 0
        # The frames on which the fruit's timers end, and the first of them.
        self.fruit_timers: tuple[int, ...] = ()
        self.points_timers: tuple[int, ...] = ()
        self.alarm = -1
        self.chance = 0
        """The generator behind the `random` character. The arcade has none."""
        self.queue: list[int] = []
        """The decisions due at the end of this frame."""

    def next_frame(self, then: Step) -> None:
        self.then = then
        self.wake = self.frame + 1

    def wait(self, ticks: int, then: Step) -> None:
        self.then = then
        self.wake = after_ticks(self.frame, ticks)

    def clear_screen(self) -> None:
        self.memory = bytearray(screen.CLEARED)
        self.shown = NOBODY

    def copy(self) -> "State":
        twin = State(
            self.setup,
            (self.player.copy(), self.other.copy()),
            self.life.copy(),
            self.coins.copy(),
            self.sounds.copy(),
            self.memory.copy(),
            self.then,
        )
        twin.frame = self.frame
        twin.phase = self.phase
        twin.attract = self.attract
        twin.shown = self.shown
        twin.wake = self.wake
        twin.stage = self.stage
        twin.turn = self.turn
        twin.two_players = self.two_players
        twin.high_score = self.high_score
        twin.fruit_timers = self.fruit_timers
        twin.points_timers = self.points_timers
        twin.alarm = self.alarm
        twin.chance = self.chance
        return twin
