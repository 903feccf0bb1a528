"""The board: switches in, one frame at a time."""

from typing import Final

from cabinet.board.config.rules import GHOST_NAMES
from cabinet.board.config.settings import Settings
from cabinet.board.flow import steps as flow
from cabinet.board.hardware import screen
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.sound import Sounds, Voice
from cabinet.board.output.display import displayed, voices
from cabinet.board.output.views import PHASES, Cell, GhostView, PacManView, Phase
from cabinet.board.rules import fruit, play, targets
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.board.rules.state import DYING, PLAY, START_SCREEN, Setup, State
from cabinet.board.rules.tables import fruit_of

_COIN_SWITCH: Final = 16


def _power_on(settings: Settings, high_score: int) -> State:
    if not 0 <= high_score < ROLLOVER:
        raise ValueError(f"a high score is from 0 to {ROLLOVER - 1}, not {high_score}")
    setup = Setup(settings)
    player = setup.new_player(0, 1)
    state = State(
        setup,
        (player, setup.new_player(0, 1)),
        setup.new_life(player),
        Coins(settings.coinage),
        Sounds(),
        bytearray(screen.CLEARED),
        flow.power_on,
    )
    state.high_score = high_score
    state.chance = settings.rules.seed * 2654435761 & 0xFFFFFFFF
    return state


class Board:
    """The arcade board, from power-on. It has no clock and no randomness of its own."""

    __slots__ = ("_state",)

    def __init__(
        self, settings: Settings | None = None, *, high_score: int = 0, _state: State | None = None
    ) -> None:
        self._state = _power_on(settings or Settings(), high_score) if _state is None else _state

    def step(self, switches: int = 0) -> None:
        """Run one frame with these switches held."""
        state = self._state
        held = int(switches)
        frame = state.frame
        coins = state.coins
        if frame == state.alarm:
            fruit.end_timers(state)
        if state.attract and (coins.credits or coins.free):
            flow.leave_attract(state)
        elif state.phase == PLAY:
            ending = play.frame(state, held)
            if ending:
                flow.end_play(state, ending)
        elif frame >= state.wake:
            state.then(state, held)
        if held & _COIN_SWITCH or coins.history or coins.queued:
            if coins.read(held & _COIN_SWITCH != 0, frame):
                state.sounds.coin_at = frame
        if state.queue:
            targets.make_decisions(state)
        state.frame = frame + 1

    def copy(self) -> "Board":
        """An independent board in the same state."""
        return Board(_state=self._state.copy())

    def __copy__(self) -> "Board":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Board":
        return self.copy()

    def __repr__(self) -> str:
        phase = self.phase.name.lower()
        return f"<Board frame {self.frame}, {phase}, level {self.level}, score {self.score}>"

    @property
    def settings(self) -> Settings:
        return self._state.setup.settings

    @property
    def frame(self) -> int:
        """How many frames have run, which is the number of the next."""
        return self._state.frame

    @property
    def phase(self) -> Phase:
        """The demo game has the phases of any other: see `in_game`."""
        return PHASES[self._state.phase]

    @property
    def in_game(self) -> bool:
        """Whether someone has started a game, and it is not over."""
        return not self._state.attract and self._state.phase > START_SCREEN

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
    def high_score(self) -> int:
        return self._state.high_score

    @property
    def lives(self) -> int:
        """Including the one in play."""
        return self._state.player.lives

    @property
    def level(self) -> int:
        return self._state.player.level()

    @property
    def dots_eaten(self) -> int:
        """On this level, energizers included."""
        return self._state.player.progress.eaten

    @property
    def fruit(self) -> str | None:
        """The name of the fruit on show."""
        return fruit_of(self.level)[0] if self._state.life.fruit else None

    @property
    def energized(self) -> bool:
        return self._state.life.fright > 0

    @property
    def dying(self) -> bool:
        """From the moment he is caught until the next life is set up."""
        return self._state.life.pause == DYING

    @property
    def pacman(self) -> PacManView:
        return PacManView(self._state.life.pacman)

    @property
    def ghosts(self) -> tuple[GhostView, ...]:
        """Blinky, Pinky, Inky and Clyde."""
        return tuple([GhostView(ghost) for ghost in self._state.life.ghosts])

    def ghost(self, name: str) -> GhostView:
        ghosts = self._state.life.ghosts
        names = list(GHOST_NAMES)[: len(ghosts)]
        if name.lower() not in names:
            raise ValueError(f"no ghost is called {name!r}; there are {', '.join(names) or 'none'}")
        return GhostView(ghosts[names.index(name.lower())])

    def cell(self, col: int, row: int) -> Cell:
        """The tile code and colour at a place on the screen. Nothing blinks here."""
        if not (0 <= col < 28 and 0 <= row < 36):
            raise IndexError(f"({col}, {row}) is off the screen of 28 columns and 36 rows")
        state = self._state
        memory = state.memory if 2 <= row <= 33 else displayed(state, blinking=False)
        cell = address(col, row)
        return Cell(memory[cell], memory[cell + screen.COLOURS])

    @property
    def voices(self) -> tuple[Voice | None, Voice | None, Voice | None]:
        """What each of the three voices is sounding."""
        return voices(self._state)


def state_of(board: Board) -> State:
    """A board's insides, for Cabinet's own tools to read. They may change in any release."""
    return board._state
