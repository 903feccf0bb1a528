"""What the screens ask of the saved games and the game in hand together."""

from collections.abc import Sequence

from cabinet.board import Settings
from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.game_file import LoadedGame
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.frontend.ui.screens.ui import Ui


def unfinished_game(ui: Ui, current: CurrentGame) -> GameInfo | None:
    """The saved game that Continue offers."""
    return None if current.session.is_running or ui.is_kiosk else ui.library.unfinished()


def game_at_title(ui: Ui, current: CurrentGame) -> GameInfo | None:
    """The saved game that one press continues. Any other is only in the menu.

    It must be the player's latest, and fit the settings that the title screen names.
    """
    if (game := unfinished_game(ui, current)) is None:
        return None
    if game != next((each for each in ui.library.games() if not each.autopilot), game):
        return None
    level = current.settings.level
    began_at_level_1 = any(score.points for score in game.scores)
    fits_level = level == 1 or (game.level >= level and not began_at_level_1)
    fits_rest = top_ten_key(current.settings) in (game.settings, top_ten_key(Settings()))
    return game if fits_level and fits_rest else None


def both_scores(points: Sequence[int]) -> str:
    return "  ".join(f"{player}UP {each}" for player, each in enumerate(points, 1))


def points_by_player(game: GameInfo) -> list[int]:
    """Both scores of a game for two, unless play went on after they last counted. Else the best."""
    points = [score.points for score in game.scores]
    return points if len(points) == 2 and max(points) == game.score else [game.score]


def score_and_level(game: GameInfo) -> str:
    points = points_by_player(game)
    return both_scores(points) if len(points) == 2 else f"SCORE {game.score}  LEVEL {game.level}"


def high_score(ui: Ui, current: CurrentGame) -> int:
    """For the running game's settings, or else for the next game's."""
    board = current.session.board
    best = ui.library.high_score(top_ten_key(board.settings if board.in_game else current.settings))
    return max(best, *board.points_by_player) if current.session.counts_for_high_score else best


def is_in_hand(ui: Ui, current: CurrentGame, game: GameInfo) -> bool:
    """Whether the board holds this game, running or just finished."""
    saved = ui.saves.autosave.game
    if current.session.attempt is None or saved is None:
        return False
    return saved.file == game.file or (saved.id, saved.checksum) == (game.id, game.checksum)


def load_game(ui: Ui, game: GameInfo) -> LoadedGame | None:
    """A saved game as it stands now. If it has no replay to give, a notice says so."""
    ui.saves.autosave.save()
    loaded = ui.library.load(game)
    if loaded is None or not loaded.has_replay:
        ui.notices.say("THAT GAME CANNOT BE READ")
        return None
    return loaded


def delete_games(ui: Ui, current: CurrentGame, games: list[GameInfo]) -> None:
    """Delete games that the player has just been asked about."""
    if any(is_in_hand(ui, current, game) for game in games):
        current.power_on()
    if not ui.saves.delete(games):
        ui.notices.say("A GAME HAS CHANGED OR CANNOT BE DELETED, AND IS STILL HERE")
