"""What is written over the board between games: how to play, and with which settings."""

import textwrap
from typing import Final

from cabinet.board import Board, Phase, Settings, screen
from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.input.controls import Controls
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.saved_games import game_at_title, score_and_level
from cabinet.frontend.ui.screens.strip import STRIP_Y
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import atlas, palette
from cabinet.render.monitor import WIDTH

_HINTS_Y: Final = 226
"""Well below the roll call's "50 PTS", which ends at 216."""
_LABEL_Y: Final = 248
"""Where the board writes its maker's name. A third line of hints takes its place."""
_SETTINGS_Y: Final = 260
_LARGE_LINE: Final = 28
"""Characters."""


def has_room_for_hints(board: Board) -> bool:
    return board.phase in (Phase.ROLL_CALL, Phase.PARADE, Phase.START_SCREEN)


def maze_name(ui: Ui, settings: Settings) -> str:
    if settings.maze == Settings().maze:
        return "ARCADE"
    dealt = ui.saves.dealt_mazes.find(settings.maze)
    return "OTHER" if dealt is None else dealt.name


def changed_settings(ui: Ui, settings: Settings) -> list[str]:
    """How the settings differ from the factory's."""
    words = [f"{name} {word}" for name, word in settings.changes().items()]
    if (maze := maze_name(ui, settings)) != "ARCADE":
        words.append(f"maze {maze}")
    rules = settings.rules.changes()
    if rules.pop("speed_up", None):
        words.append("speed-up chip")
    if rules:
        changes = ", ".join(f"{name} {word}" for name, word in rules.items())
        words.append(f"rules changed: {changes.replace('_', ' ')}")
    return [each.upper() for each in words]


def draw_hints(canvas: Canvas, board: Board, lines: list[str], brief: str) -> None:
    """Up to three lines, or over the demo game one `brief` line."""
    if not has_room_for_hints(board):
        _draw_line(canvas, STRIP_Y, brief, is_first=True)
        return
    if len(lines) == 3:
        canvas.rect(0, _LABEL_Y, WIDTH, 8, palette.BLACK)
    for place, line in enumerate(lines):
        _draw_line(canvas, _HINTS_Y + 11 * place, line, is_first=not place)


def _draw_line(canvas: Canvas, y: int, line: str, *, is_first: bool) -> None:
    """A key's name may be too long for the board's letters, or not among them."""
    if len(line) <= _LARGE_LINE and set(line) <= {" ", *atlas.GLYPHS}:
        font.large_centred(canvas, y, line, screen.YELLOW if is_first else screen.WHITE)
    else:
        font.centred(canvas, y + 1, line, palette.YELLOW if is_first else palette.WHITE)


def draw_settings(canvas: Canvas, ui: Ui, current: CurrentGame) -> None:
    if has_room_for_hints(current.session.board):
        lines = textwrap.wrap(", ".join(changed_settings(ui, current.settings)), 54, max_lines=3)
        for place, line in enumerate(lines):
            font.centred(canvas, _SETTINGS_Y + 7 * place, line, palette.PINK)


def _play_button(controls: Controls) -> str:
    if controls.device is Device.TOUCH:
        return "TAP"
    return controls.name(Action.PLAY_OR_PAUSE) or controls.name(Action.CONFIRM) or "CLICK"


def review_hint(controls: Controls) -> str:
    """Empty on a touch screen, where the page has a button."""
    key = controls.name(Action.REVIEW)
    return key and f"{key}: REVIEW YOUR GAME"


def draw_title(canvas: Canvas, ui: Ui, current: CurrentGame) -> None:
    play, menu = _play_button(ui.controls), ui.controls.name(Action.MENU)
    press = play if play in ("TAP", "CLICK") else f"PRESS {play}"
    last_line = f"{menu} FOR THE MENU" if menu else "SWIPE TO STEER"
    if (game := game_at_title(ui, current)) is None:
        review = review_hint(ui.controls) if current.session.has_finished_game else ""
        lines = [line for line in (f"{press} TO PLAY", review, last_line) if line]
        brief = f"{play}: PLAY   {menu}: MENU" if menu else lines[0]
    else:
        if new := ui.controls.name(Action.NEW_GAME):
            last_line = f"{new}: NEW GAME  {menu}: MENU"
        lines = [f"{press} TO CONTINUE", score_and_level(game), last_line]
        brief = f"{play}: CONTINUE {game.score}"
    draw_hints(canvas, current.session.board, lines, brief)
    draw_settings(canvas, ui, current)
