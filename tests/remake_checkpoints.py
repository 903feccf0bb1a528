"""Make the best game's checkpoints again, after a change to that game or to the board's state."""

from cabinet.formats.files import write_atomic
from cabinet.pilot import best_game
from cabinet.timeline import BEST_GAME_CHECKPOINTS, Timeline

if __name__ == "__main__":
    BEST_GAME_CHECKPOINTS.unlink(missing_ok=True)
    best = Timeline(best_game())
    best.seek(len(best.replay))
    write_atomic(BEST_GAME_CHECKPOINTS, best.checkpoints())
