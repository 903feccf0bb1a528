"""Puts a board that has just been powered on into a staged situation.

The board's own code sets the level up, and each part of the staging then changes what play would
have changed. Stored replays depend on every default here, so none of them may change.
"""

from cabinet.board.config.staging import Staging
from cabinet.board.flow import start
from cabinet.board.rules.state import State
from cabinet.board.staging import actors, dots, timers


def stage(state: State, staging: Staging) -> None:
    """Raises `StagingError` for a place, a time or a count that the board could not have."""
    start.skip_to_play(state)
    actors.place_pacman(state, staging)
    dots.eat(state, staging)
    dots.set_score_and_lives(state, staging)
    timers.set_wave(state, staging)
    timers.set_fright(state, staging)
    timers.set_fruit(state, staging)
    # Last, because a ghost may have to choose a turn by all of the above.
    actors.place_ghosts(state, staging)
