"""A top ten on show, after a game and in attract mode."""

import textwrap
from collections.abc import Sequence
from string import ascii_uppercase, digits
from typing import Final

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press, Steer
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button
from cabinet.frontend.ui.screens import play_buttons
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.title import review_hint
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT

INITIALS: Final = 3
LETTERS: Final = tuple(f"{ascii_uppercase}{digits}.-")

_TABLE_FRAMES: Final = 10 * FPS
_PASSED_ON: Final = (Action.REVIEW, Action.PLAY_OR_PAUSE)


def as_initials(text: str | None) -> str:
    """Three letters that the screen can show."""
    letters = "".join(letter for letter in text or "" if letter in LETTERS)
    return letters[:INITIALS].ljust(INITIALS, "-")


def draw_top_ten(canvas: Canvas, ui: Ui, key: str, new: Sequence[Entry] = ()) -> None:
    """The entries in `new` stand out."""
    draw_frame(canvas, "TOP TEN")
    canvas.small_text(104, 56, "SCORE  LEVEL", palette.GREY)
    new_keys = {entry.key for entry in new}
    for place, entry in enumerate(ui.library.top_ten(key)):
        points, level, initials = entry.score
        y, colour = 66 + 17 * place, screen.YELLOW if entry.key in new_keys else screen.WHITE
        canvas.text(10, y, f"{place + 1:2} {as_initials(initials)}{points:8}", colour)
        canvas.text(128, y, f"{level or '':3}", screen.CYAN)
        canvas.small_text(168, y + 1, entry.game.date[:10], palette.GREY)
    for place, line in enumerate(
        textwrap.wrap(ui.saves.dealt_mazes.with_names(key), 50, max_lines=4)
    ):
        font.centred(canvas, 236 + 7 * place, line, palette.PINK)


class TopTenScreen(Screen):
    """Any press closes it, and so does time. Its buttons are those of the play screen under it."""

    buttons = play_buttons.ALWAYS

    def __init__(self, ui: Ui, key: str, new: Sequence[Entry]) -> None:
        self._ui = ui
        self._key = key
        self._new = new
        self._below = ui.stack.top
        self._frames_left = _TABLE_FRAMES

    def label(self, button: Button) -> str:
        return "Back" if button.action is Action.MENU else self._below.label(button)

    def allows(self, action: Action) -> bool:
        is_passed_on = action in _PASSED_ON and not self._ui.is_kiosk
        return action is Action.MENU or (is_passed_on and self._below.allows(action))

    def press(self, press: Press) -> None:
        if not isinstance(press, Steer):
            self._ui.stack.pop()
        if press is Action.COIN or (press in _PASSED_ON and not self._ui.is_kiosk):
            self._below.press(press)

    def update(self, frames: int, held: Held) -> None:
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._ui.stack.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_top_ten(canvas, self._ui, self._key, self._new)
        if self.allows(Action.REVIEW):
            font.large_centred(canvas, HEIGHT - 12, review_hint(self._ui.controls), screen.YELLOW)
