"""All that a board remembers, grouped by what resets it: a life, a level, a player, the machine."""

from collections.abc import Callable
from typing import Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.layout import MazeLayout, layout_of
from cabinet.board.config.rules import Rules
from cabinet.board.config.settings import Settings
from cabinet.board.hardware import screen
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.sound import Sounds
from cabinet.board.hardware.timing import after_ticks
from cabinet.board.rules.actors import (
    BLINKY,
    DOOR_Y,
    HOUSE_X,
    HOUSE_Y,
    START_X,
    START_Y,
    Ghost,
    PacMan,
)
from cabinet.board.rules.tables import ARCADE_DOTS, Difficulty, difficulty, row_after

NEVER: Final = 1 << 29
"""A frame, or a count, that does not come. Nothing waits on it: it is only ever met exactly."""

_FASTER_SIREN_AT: Final[tuple[int, ...]] = (116, 180, 212, 228)
"""Dots eaten, of the arcade's 244. In another maze they are the same shares, rounded up."""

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

# Which sprites are on the screen.
NOBODY: Final = 0
NO_GHOSTS: Final = 1
EVERYONE: Final = 2
WAITING_ACTORS: Final = 3
"""The actors of a scene that has not begun, which wait off the screen's edge."""

# What pauses play: Pac-Man's death, or the stages of eating a ghost.
NO_PAUSE: Final = 0
DYING: Final = 1
GHOST_CAUGHT: Final = 2
POINTS_SHOWING: Final = 3
POINTS_SHOWN: Final = 4


class Life:
    """What starts afresh with each life, level and scene."""

    __slots__ = (
        "animation_frames",
        "any_eyes",
        "any_in_house",
        "began",
        "blue_turn",
        "caught",
        "death_count",
        "difficulty",
        "elroy",
        "elroy_at",
        "fright",
        "fruit",
        "fruit_timer_running",
        "ghosts",
        "ghosts_eaten",
        "held_frames",
        "held_pacman",
        "house_moves",
        "idle",
        "look_counter",
        "pacman",
        "pacman_hidden",
        "pause",
        "pause_ends",
        "scene",
        "scene_stage",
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
        """The frame in which play, or the scene, began."""
        self.pause = NO_PAUSE
        self.pause_ends = 0
        self.death_count = 0
        """Half-steps since Pac-Man was caught."""
        self.caught = 0
        """The seat of the ghost that Pac-Man last ran into."""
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
        self.fruit_timer_running = False
        # While both are false, a frame need not check any ghost for eyes or the house.
        self.any_eyes = False
        self.any_in_house = True
        self.scene = 0
        self.scene_stage = 0
        # Only the picture depends on the rest.
        self.animation_frames = 0
        """Frames of play or of a scene's movement. They time skirts and blinking energizers."""
        # A pause shows `animation_frames`, and Pac-Man's x, y and facing, from the frame before.
        self.held_frames = 0
        self.held_pacman: tuple[int, ...] = (0, 0, 0)
        self.pacman_hidden = False

    def find(self, seat: int) -> Ghost | None:
        """The ghost in a seat, which the rules may have left empty."""
        for ghost in self.ghosts:
            if ghost.seat == seat:
                return ghost
        return None

    def ghost(self, seat: int) -> Ghost:
        """The ghost in a seat that is known to be taken."""
        for ghost in self.ghosts:
            if ghost.seat == seat:
                return ghost
        raise LookupError(f"seat {seat} is empty")

    def copy(self) -> "Life":
        row = self.difficulty
        new = Life(row, self.pacman.copy(row), [ghost.copy(row) for ghost in self.ghosts])
        new.began = self.began
        new.pause = self.pause
        new.pause_ends = self.pause_ends
        new.death_count = self.death_count
        new.caught = self.caught
        new.fright = self.fright
        new.ghosts_eaten = self.ghosts_eaten
        new.look_counter = self.look_counter
        new.blue_turn = self.blue_turn
        new.wave = self.wave
        new.wave_frames = self.wave_frames
        new.wave_end = self.wave_end
        new.elroy = self.elroy
        new.elroy_at = self.elroy_at
        new.shared_counter = self.shared_counter
        new.idle = self.idle
        new.house_moves = self.house_moves
        new.fruit = self.fruit
        new.fruit_timer_running = self.fruit_timer_running
        new.pacman_hidden = self.pacman_hidden
        new.any_eyes = self.any_eyes
        new.any_in_house = self.any_in_house
        new.scene = self.scene
        new.scene_stage = self.scene_stage
        new.animation_frames = self.animation_frames
        new.held_frames = self.held_frames
        new.held_pacman = self.held_pacman
        return new


class LevelProgress:
    """What a player keeps through one level, deaths included."""

    __slots__ = ("counters", "died_here", "dots", "eaten", "fruits_seen")

    def __init__(self, dots: bytes) -> None:
        self.dots = dots
        """The tile at each of the maze's dot cells, as of the last death."""
        self.eaten = 0
        self.counters = [0, 0, 0, 0]
        self.fruits_seen = 0
        self.died_here = False

    def copy(self) -> "LevelProgress":
        new = LevelProgress(self.dots)
        new.eaten = self.eaten
        new.counters = self.counters.copy()
        new.fruits_seen = self.fruits_seen
        new.died_here = self.died_here
        return new


class Player:
    """What a player keeps through a game."""

    __slots__ = ("bonus_given", "levels_cleared", "lives", "points", "progress", "score")

    def __init__(self, lives: int, levels_cleared: int, progress: LevelProgress) -> None:
        self.lives = lives
        self.levels_cleared = levels_cleared
        """The original's level byte is its low eight bits."""
        self.progress = progress
        self.score = 0
        self.points = 0
        """The score without its rollover."""
        self.bonus_given = False

    def level(self) -> int:
        return (self.levels_cleared & 255) + 1

    def copy(self) -> "Player":
        new = Player(self.lives, self.levels_cleared, self.progress.copy())
        new.score = self.score
        new.points = self.points
        new.bonus_given = self.bonus_given
        return new


class Setup:
    """The settings in the form that play reads. It never changes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rules: Rules = settings.rules
        self.layout: MazeLayout = layout_of(settings.maze)
        self.hard = settings.difficulty == "hard"
        self.bonus: int = settings.bonus or NEVER
        self.seats: list[int] = [GHOST_NAMES.index(name) for name in settings.rules.playing]
        self.speed_up: bool = settings.rules.speed_up
        dots = self.layout.dot_total
        self.faster_siren_at: tuple[int, ...] = tuple(
            [-(-eaten * dots // ARCADE_DOTS) for eaten in _FASTER_SIREN_AT]
        )
        # The arcade's blink goes by the top right energizer, which has the lowest address.
        self.blinking_cells: tuple[int, ...] = tuple(sorted(self.layout.energizer_cells))

    def new_player(self, lives: int, level: int) -> Player:
        return Player(lives, level - 1, LevelProgress(self.layout.dot_tiles))

    def difficulty_after(self, levels_cleared: int) -> Difficulty:
        return difficulty(row_after(levels_cleared, self.hard), self.rules, self.layout.dot_total)

    def new_life(self, player: Player) -> Life:
        row = self.difficulty_after(player.levels_cleared)
        ghosts = [
            Ghost(row, seat, HOUSE_X[seat], DOOR_Y if seat == BLINKY else HOUSE_Y)
            for seat in self.seats
        ]
        return Life(row, self.new_pacman(row, START_X, START_Y), ghosts)

    def new_pacman(self, row: Difficulty, x: int, y: int) -> PacMan:
        pacman = PacMan(row, x, y)
        pacman.stall = 0 if self.speed_up else 1
        return pacman


Step = Callable[["State", int], None]
"""A frame outside play: a plain function of the state and the switches, so a copy can share it."""


class State:
    """The machine."""

    __slots__ = (
        "attract",
        "blinking_cells",
        "coins",
        "first_frame",
        "flashes",
        "frame",
        "fruit_timers",
        "high_score",
        "label_counter_from",
        "label_counter_was_from",
        "life",
        "memory",
        "next_step",
        "next_step_at",
        "next_timer_at",
        "other",
        "other_label_dark",
        "phase",
        "player",
        "points_timers",
        "queue",
        "random_state",
        "roll_call_item",
        "scores_shown",
        "setup",
        "shown",
        "sounds",
        "turn",
        "two_players",
    )

    def __init__(
        self,
        setup: Setup,
        players: tuple[Player, Player],
        life: Life,
        coins: Coins,
        sounds: Sounds,
        memory: bytearray,
        step: Step,
    ) -> None:
        self.setup = setup
        self.player = players[0]
        self.other = players[1]
        self.life = life
        self.coins = coins
        self.sounds = sounds
        self.memory = memory
        self.frame = 0
        self.first_frame = 0
        """The frame that the public face calls 0. A staged board has already run its opening."""
        self.phase = ROLL_CALL
        self.attract = False
        # Outside play, `next_step` runs on each frame from `next_step_at` on.
        self.next_step = step
        self.next_step_at = 0
        self.roll_call_item = 0
        self.flashes = 0
        """How often a cleared maze has changed colour."""
        self.turn = 0
        self.two_players = False
        self.high_score = 0
        # The frames on which the fruit's timers end, and the first of them.
        self.fruit_timers: tuple[int, ...] = ()
        self.points_timers: tuple[int, ...] = ()
        self.next_timer_at = -1
        self.random_state = 0
        """The generator behind the `random` character. The arcade has none."""
        self.queue: list[tuple[Ghost | None, bool]] = []
        """Who decides as this frame ends, and whether it was blue. None is the demo's Pac-Man."""
        # Only the picture depends on the rest.
        self.shown = NOBODY
        self.blinking_cells: tuple[int, ...] = ()
        self.scores_shown = 1
        # 1UP or 2UP blinks by the frames since `label_counter_from`. That frame may still lie
        # ahead, and until then the count runs from its old value.
        self.label_counter_from = 1
        self.label_counter_was_from = 1
        self.other_label_dark = False
        """The waiting player's label stays as the last frame of their turn left it."""

    def next_frame(self, step: Step) -> None:
        self.next_step = step
        self.next_step_at = self.frame + 1

    def wait(self, ticks: int, step: Step) -> None:
        self.next_step = step
        self.next_step_at = after_ticks(self.frame, ticks)

    def pass_turn(self) -> None:
        self.player, self.other = self.other, self.player
        self.turn ^= 1

    def clear_maze(self) -> None:
        """Empty rows 2 to 33, and hide the sprites."""
        screen.copy_maze(self.memory, screen.CLEARED)
        self.shown = NOBODY
        self.blinking_cells = ()

    def restart_label_counter(self, frame: int) -> None:
        """Zero the count as that frame ends, after its label has been drawn."""
        self.label_counter_was_from = self.label_counter_from
        self.label_counter_from = frame

    def label_dark(self, frame: int) -> bool:
        """Whether the label of the player on turn is dark in a frame: by bit 4 of the count."""
        restarted = frame > self.label_counter_from
        count = frame - (self.label_counter_from if restarted else self.label_counter_was_from)
        return count & 16 != 0

    def copy(self) -> "State":
        new = State(
            self.setup,
            (self.player.copy(), self.other.copy()),
            self.life.copy(),
            self.coins.copy(),
            self.sounds.copy(),
            self.memory.copy(),
            self.next_step,
        )
        new.frame = self.frame
        new.first_frame = self.first_frame
        new.phase = self.phase
        new.attract = self.attract
        new.shown = self.shown
        new.next_step_at = self.next_step_at
        new.roll_call_item = self.roll_call_item
        new.flashes = self.flashes
        new.blinking_cells = self.blinking_cells
        new.scores_shown = self.scores_shown
        new.label_counter_from = self.label_counter_from
        new.label_counter_was_from = self.label_counter_was_from
        new.other_label_dark = self.other_label_dark
        new.turn = self.turn
        new.two_players = self.two_players
        new.high_score = self.high_score
        new.fruit_timers = self.fruit_timers
        new.points_timers = self.points_timers
        new.next_timer_at = self.next_timer_at
        new.random_state = self.random_state
        return new
