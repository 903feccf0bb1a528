"""Make the best game's checkpoints again, after a change to that game or to the board's state."""

from cabinet.formats.files import write_atomic
from cabinet.frontend.play import checkpoints
from cabinet.frontend.play.timeline import Timeline
from cabinet.pilot import best_game

if __name__ == "__main__":
    best = Timeline(best_game())
    best.seek(len(best.replay))
    write_atomic(checkpoints.BEST_GAME, checkpoints.write(best))
