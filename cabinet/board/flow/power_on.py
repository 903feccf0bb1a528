"""A board's state before its first frame."""

from cabinet.board.config.settings import Settings
from cabinet.board.flow import attract
from cabinet.board.hardware import screen
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.sound import Sounds
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.board.rules.state import Setup, State


def power_on(settings: Settings, high_score: int) -> State:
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
        attract.power_on,
    )
    state.high_score = high_score
    state.random_state = settings.rules.seed * 2654435761 & 0xFFFFFFFF
    return state
