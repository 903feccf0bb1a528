"""The board: switches in, one frame at a time."""

from collections.abc import Hashable
from typing import Any, Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.settings import Settings, given_or_factory
from cabinet.board.flow import endings, get_ready
from cabinet.board.flow.attract import initial_state
from cabinet.board.hardware import screen, sound
from cabinet.board.hardware.geometry import Tile, address
from cabinet.board.hardware.switches import COIN_BIT, Switch
from cabinet.board.output import notebook, status
from cabinet.board.output.enums import BITS, Phase, SwitchLike, switch_bits
from cabinet.board.output.picture import Icon, Picture, displayed, fruit_counter_icons, picture
from cabinet.board.output.views import Cell, GhostView, PacManView, ghost_view
from cabinet.board.output.voice import Voice, voices
from cabinet.board.rules import play, turns
from cabinet.board.rules.scoring import end_fruit_timers
from cabinet.board.rules.state import DYING, NO_PAUSE, PLAY, POINTS_SHOWING, START_SCREEN, State
from cabinet.board.rules.tables import fruit_of
from cabinet.board.snapshot import Snapshot, decode, encode, freeze, play_key, thaw

_PHASES: Final = tuple(Phase)


class Board:
    """The arcade board, from power-on. It has no clock and no randomness of its own."""

    __slots__ = ("_state",)

    def __init__(
        self, settings: Settings | None = None, *, high_score: int = 0, _state: State | None = None
    ) -> None:
        if _state is not None:
            self._state = _state
            return
        self._state = initial_state(given_or_factory(settings), high_score)
        if (staging := self.settings.staging) is not None:
            from cabinet.board.staging import stage

            while not staging.skip_opening and not get_ready.play_is_due(self._state):
                self.step(0 if self.in_game else self.switches_to_start(staging.players or 1))
            stage(self._state, staging)

    def step(self, switches: SwitchLike = 0) -> None:
        """Run one frame with these switches held. A direction or its name means the stick."""
        try:
            held = BITS[switches]
        except (KeyError, TypeError):
            held = switch_bits(switches)
        state = self._state
        frame = state.frame
        coins = state.coins
        if frame == state.next_timer_at:
            end_fruit_timers(state)
        if state.attract and (coins.credits or coins.free):
            get_ready.leave_attract(state)
        elif state.phase != PLAY and frame >= state.next_step_at:
            state.next_step(state, held)
        if state.phase == PLAY:
            ending = play.frame(state, held)
            if ending == play.DIED:
                endings.lose_life(state)
            elif ending:
                endings.clear_level(state, ending == play.SKIPPED)
        if held & COIN_BIT or coins.history or coins.queued:
            if coins.read(held & COIN_BIT != 0, frame):
                state.sounds.request_first(sound.COIN, frame)
        if state.queue:
            turns.make_decisions(state)
        state.frame = frame + 1

    def copy(self) -> "Board":
        """An independent board in the same state."""
        return Board(_state=self._state.copy())

    def __copy__(self) -> "Board":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Board":
        return self.copy()

    def key(self) -> Hashable:
        """The whole state as a hashable value, which stays as it is when the board goes on."""
        return self.settings, freeze(self._state)

    def to_bytes(self) -> bytes:
        """The whole state but the settings, as a cache that this version of Cabinet can read."""
        return encode(self._state)

    @staticmethod
    def from_bytes(data: bytes, settings: Settings | None = None) -> "Board":
        """The board that `to_bytes` saved, which had these settings.

        Raises ValueError for damaged bytes, for other settings, and for another version's bytes.
        """
        return Board(_state=decode(data, given_or_factory(settings)))

    def play_key(self) -> Hashable:
        """A cheaper key. Two copies of a board that have equal keys play out this life alike."""
        return play_key(self._state)

    def __eq__(self, other: object) -> bool:
        """There is no `__hash__`, because a board changes. Put `key()` in a set or a dict."""
        if not isinstance(other, Board):
            return NotImplemented
        ours, theirs = self._state, other._state
        if ours.frame != theirs.frame or ours.memory != theirs.memory:
            return False
        one, another = ours.life.pacman, theirs.life.pacman
        return one.x == another.x and one.y == another.y and self.key() == other.key()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (freeze(self._state), self.settings)

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        return notebook.png(self.picture())

    def __repr__(self) -> str:
        phase = self.phase.name.lower()
        return f"<Board frame {self.frame}, {phase}, level {self.level}, score {self.score}>"

    @property
    def settings(self) -> Settings:
        return self._state.setup.settings

    @property
    def frame(self) -> int:
        """How many frames have run, which is the number of the next."""
        return self._state.frame - self._state.first_frame

    @property
    def phase(self) -> Phase:
        """The demo goes through the same phases as a real game. `in_game` tells them apart."""
        return _PHASES[self._state.phase]

    @property
    def in_game(self) -> bool:
        """Whether someone has started a game, and it is not over."""
        return not self._state.attract and self._state.phase > START_SCREEN

    @property
    def steerable(self) -> bool:
        """Whether the stick moves Pac-Man: in a real game's play, until a death or the last dot."""
        state = self._state
        playing = state.phase == PLAY and not state.attract
        return playing and state.life.pause != DYING and self.dots_left != 0

    @property
    def life_began(self) -> int:
        """The number of this life's first frame of play, once there has been one."""
        return self._state.life.began - self._state.first_frame

    @property
    def credits(self) -> int:
        return self._state.coins.credits

    @property
    def player(self) -> int:
        """Whose turn it is: 1 or 2. Score, lives, level and dots are theirs."""
        return self._state.turn + 1

    @property
    def score(self) -> int:
        return self._state.player.score

    @property
    def points(self) -> int:
        """The score without the display's rollover at 1,000,000."""
        return self._state.player.points

    @property
    def players(self) -> int:
        """How many play the present game, or played the last one."""
        return 2 if self._state.two_players else 1

    @property
    def points_by_player(self) -> tuple[int, ...]:
        """`points` for each of `players`, player 1 first."""
        state = self._state
        both = (state.player.points, state.other.points)
        return (both[::-1] if state.turn else both)[: self.players]

    @property
    def coins_pending(self) -> int:
        """Coins that have been counted, and that the mechanism has yet to take."""
        return self._state.coins.queued

    def switches_to_start(self, players: int = 1) -> Switch:
        """What to hold in the next frame to bring a game nearer: just enough coins, then start."""
        coins = self._state.coins
        if get_ready.starting(self._state):
            return Switch.NONE
        if coins.free or coins.credits >= players:
            return Switch.START2 if players == 2 else Switch.START1
        return Switch.COIN if coins.wants_closed() else Switch.NONE

    @property
    def high_score(self) -> int:
        return self._state.high_score

    @property
    def lives(self) -> int:
        """Lives left, including the one in play."""
        return self._state.player.lives

    @property
    def level(self) -> int:
        return self._state.player.level()

    @property
    def dots_eaten(self) -> int:
        """Dots eaten on this level, energizers included."""
        return self._state.player.progress.eaten

    @property
    def dots_left(self) -> int:
        """How many more clear the level, energizers included. Level 256 has too few."""
        return self._state.setup.layout.dot_total - self._state.player.progress.eaten

    @property
    def dots(self) -> tuple[Tile, ...]:
        """Where the dots and energizers are, in reading order."""
        return status.dots(self._state)

    @property
    def energizers(self) -> tuple[Tile, ...]:
        return status.energizers(self._state)

    @property
    def difficulty_key(self) -> tuple[object, ...]:
        """A hashable value that is equal for levels with the same speeds, timers and limits."""
        return self._state.life.difficulty.key

    @property
    def wave(self) -> status.Wave:
        return status.wave(self._state)

    @property
    def fright(self) -> status.Fright:
        return status.fright(self._state)

    @property
    def elroy(self) -> status.Elroy:
        return status.elroy(self._state)

    @property
    def house(self) -> status.House:
        return status.house(self._state)

    @property
    def level_fruit(self) -> status.Fruit:
        return status.fruit(self._state)

    @property
    def fruit(self) -> str | None:
        """The name of the fruit on show."""
        return fruit_of(self.level)[0] if self._state.life.fruit else None

    @property
    def energized(self) -> bool:
        return self._state.life.fright > 0

    @property
    def dying(self) -> bool:
        """True from the moment Pac-Man is caught until the next life is set up."""
        return self._state.life.pause == DYING

    @property
    def caught_by(self) -> GhostView | None:
        """The ghost that caught Pac-Man, while `dying`."""
        life = self._state.life
        return ghost_view(life, life.ghost(life.caught)) if life.pause == DYING else None

    @property
    def eating_ghost(self) -> bool:
        """True from the moment Pac-Man catches a ghost until play goes on."""
        pause = self._state.life.pause
        return pause != NO_PAUSE and pause != DYING

    @property
    def showing_ghost_points(self) -> bool:
        """Whether play stands still to show the points of an eaten ghost."""
        return self._state.life.pause == POINTS_SHOWING

    @property
    def pacman(self) -> PacManView:
        pacman = self._state.life.pacman
        return PacManView(pacman.x, pacman.y, pacman.heading, pacman.facing)

    @property
    def pacman_tile(self) -> Tile:
        """`pacman.tile`, at a third of the cost."""
        pacman = self._state.life.pacman
        return pacman.x >> 3, pacman.y >> 3

    @property
    def ghosts(self) -> tuple[GhostView, ...]:
        """Blinky, Pinky, Inky and Clyde, less any that the rules leave out."""
        life = self._state.life
        return tuple([ghost_view(life, ghost) for ghost in life.ghosts])

    def ghost(self, name: str) -> GhostView:
        life = self._state.life
        for ghost in life.ghosts:
            if GHOST_NAMES[ghost.seat] == name.lower():
                return ghost_view(life, ghost)
        names = ", ".join([GHOST_NAMES[ghost.seat] for ghost in life.ghosts]) or "none"
        raise ValueError(f"no ghost is called {name!r}; there are {names}")

    def cell(self, col: int, row: int) -> Cell:
        """The tile code and colour at a place on the screen. Nothing blinks here."""
        if not (0 <= col < 28 and 0 <= row < 36):
            raise IndexError(f"({col}, {row}) is off the screen of 28 columns and 36 rows")
        state = self._state
        memory = state.memory if 2 <= row <= 33 else displayed(state, blinking=False)
        cell = address(col, row)
        return Cell(memory[cell], memory[cell + screen.COLOURS])

    @property
    def video_ram(self) -> bytes:
        """What the rules read walls and dots from: 1,024 tile codes, then their colours."""
        return bytes(self._state.memory[: screen.SIZE])

    def picture(self, *, steady: bool = False, high_score: int | None = None) -> Picture:
        """What the player sees.

        With `steady`, nothing blinks or flashes. A `high_score` is shown instead of the board's.
        """
        return picture(self._state, steady, high_score)

    def fruit_counter_icons(self) -> list[Icon]:
        """What the fruit counter draws on this level, in order. On level 256 that is 263 icons."""
        return fruit_counter_icons(self._state)

    @property
    def voices(self) -> tuple[Voice | None, Voice | None, Voice | None]:
        """What each of the three voices is sounding."""
        return voices(self._state)


def _unpickle(snapshot: Snapshot, settings: Settings) -> Board:
    return Board(_state=thaw(snapshot, settings))


def state_of(board: Board) -> State:
    """A board's internal state, for this package alone. It may change in any release."""
    return board._state
