"""Puts a board that is about to begin play into a staged situation.

The board's own code has set the level up, and each part of the staging then changes what play would
have changed. Stored replays depend on every default here, so none of them may change.
"""

from cabinet.board.config.staging import Staging
from cabinet.board.flow import get_ready
from cabinet.board.rules.state import State
from cabinet.board.staging import actors, progress


def stage(state: State, staging: Staging) -> None:
    """Raises `StagingError` for a place, a time or a count that the board could not have."""
    if staging.skip_opening:
        get_ready.skip_to_play(state, staging.players == 2)
    else:
        get_ready.begin_first_life(state, 0)
    state.first_frame = state.frame
    actors.place_pacman(state, staging)
    progress.eat_dots(state, staging)
    progress.set_house_counters(state, staging)
    progress.set_wave(state, staging)
    progress.set_fright(state, staging)
    progress.set_fruit(state, staging)
    # A ghost may have to choose a turn by all of the above.
    actors.place_ghosts(state, staging)
    progress.set_up_players(state, staging)
