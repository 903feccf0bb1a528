"""Short messages, shown for a moment over the top of whichever screen is open."""

import textwrap
from typing import Final

from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.font import LETTER
from cabinet.render import palette
from cabinet.render.monitor import WIDTH

_TOP: Final = 24
_BRIEF_FRAMES: Final = 50
_FRAMES_PER_LETTER: Final = 3
_WARNING_FRAMES: Final = 200


class Notices:
    def __init__(self) -> None:
        self.showing = ""
        self._waiting: list[str] = []
        self._frames = 0
        self._is_warning = False

    def say(self, words: str) -> None:
        """Show a reply to a press at once. A warning that it interrupts is shown again."""
        if self._is_warning:
            self._waiting.insert(0, self.showing)
        self._show(words, is_warning=False)

    def warn(self, words: str) -> None:
        """Queue a warning, which is shown for longer than a reply."""
        self._waiting.append(words)

    def update(self, frames: int) -> None:
        self._frames -= frames
        if self._frames > 0:
            return
        if self._waiting:
            self._show(self._waiting.pop(0), is_warning=True)
        else:
            self.showing, self._frames, self._is_warning = "", 0, False

    def draw(self, canvas: Canvas) -> None:
        if not self.showing:
            return
        for place, line in enumerate(textwrap.wrap(self.showing, WIDTH // LETTER - 1)):
            y = _TOP + 7 * place
            canvas.rect(0, y, WIDTH, 8, palette.NAVY)
            canvas.small_text((WIDTH - LETTER * len(line)) // 2, y + 1, line, palette.YELLOW)

    def _show(self, words: str, *, is_warning: bool) -> None:
        self.showing, self._is_warning = words, is_warning
        least = _WARNING_FRAMES if is_warning else _BRIEF_FRAMES
        self._frames = least + _FRAMES_PER_LETTER * len(words)
