"""Points, the high score and the extra life."""

from typing import Final

from cabinet.board.rules.fruit_counter import apply, life_icons
from cabinet.board.rules.state import State

ROLLOVER: Final = 1_000_000


def award(state: State, points: int) -> None:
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
        state.sounds.extra_life_at = state.frame
        apply(state.memory, life_icons(player.lives - 1))
