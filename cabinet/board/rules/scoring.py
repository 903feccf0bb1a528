"""Points, the high score and the extra life."""

from typing import Final

from cabinet.board.hardware import sound
from cabinet.board.rules.bottom_rows import apply, life_icons
from cabinet.board.rules.state import State

ROLLOVER: Final = 1_000_000


def award(state: State, points: int, sound_delay: int) -> None:
    """The original adds all points but a ghost's after the frame's sound is set.

    So `sound_delay`, the frames before an extra life is heard, is 0 for a ghost and otherwise 1.
    """
    if state.attract:
        return
    player = state.player
    player.points += points
    player.score = score = player.points % ROLLOVER
    if score > state.high_score:
        state.high_score = score
    if score >= state.setup.bonus and not player.bonus_given:
        player.bonus_given = True
        player.lives += 1
        state.sounds.request_first(sound.EXTRA_LIFE, state.frame + sound_delay)
        apply(state.memory, life_icons(player.lives - 1))
