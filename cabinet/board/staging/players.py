"""A staging's scores and lives, and the player who waits in a game for two."""

from cabinet.board.config.staging import MOST_LIVES, Staging, StagingError
from cabinet.board.hardware.screen import EMPTY
from cabinet.board.rules.bottom_rows import apply, life_icons
from cabinet.board.rules.player import Player
from cabinet.board.rules.state import State
from cabinet.board.staging import dots, timers


def set_up(state: State, staging: Staging) -> None:
    _set_score_and_lives(state, state.player, staging.score, staging.lives)
    apply(state.memory, life_icons(state.player.lives - 1))
    state.turn = (staging.player or 1) - 1
    if staging.players == 2:
        try:
            _set_up_other(state, dict(staging.other or ()))
        except StagingError as error:
            raise StagingError("other", str(error)) from None


def _set_up_other(state: State, given: dict[str, int]) -> None:
    other, total = state.other, state.setup.layout.dot_total
    other.levels_cleared = given.get("level", other.level()) - 1
    left = given.get("dots", total)
    if left > total:
        raise StagingError("dots", f"cannot be {left}: the maze has {total}")
    eaten, codes = total - left, other.progress.dots
    other.points = sum(map(dots.points_for, codes[:eaten]))
    other.progress.dots = bytes([EMPTY] * eaten) + codes[eaten:]
    dots.count_eaten(state, other, eaten)
    other.progress.fruits_seen = timers.fruits_brought_out(state, eaten)
    _set_score_and_lives(state, other, given.get("score"), given.get("lives"))
    # Only a death passes the turn, so a waiting player who has played has died on that level.
    other.progress.died_here = state.turn == 1 or eaten > 0 or other.score > 0


def _set_score_and_lives(
    state: State, player: Player, score: int | None, lives: int | None
) -> None:
    """Unless it is given, the score is what the eaten dots and ghosts were worth."""
    if score is not None:
        if score % 10:
            raise StagingError("score", f"cannot be {score}: all points come in tens")
        player.points = score
    player.score = player.points
    state.high_score = max(state.high_score, player.score)
    player.bonus_given = player.score >= state.setup.bonus
    if lives == MOST_LIVES and not player.bonus_given:
        raise StagingError("lives", f"can be {MOST_LIVES} only once the score has earned the bonus")
    if lives is not None:
        player.lives = lives
