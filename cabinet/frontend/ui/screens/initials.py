"""The entry of initials for the top ten."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Final

from cabinet.board import Direction, screen
from cabinet.formats.state_json import Record
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Held, Press, Steer
from cabinet.frontend.input.bindings import STEERING
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Panel, Row
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.menu import turned
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH

INITIALS: Final = 3
LETTERS: Final = tuple(f"{ascii_uppercase}.-")

_GRID_COLUMNS: Final = 7
_GRID_CELL: Final = 28
_GRID_LEFT: Final = (WIDTH - _GRID_COLUMNS * _GRID_CELL) // 2
_GRID_TOP: Final = 126
_ENTRY_FRAMES: Final = 30 * FPS
"""With no press for so long, the screen closes."""


def initials_of(record: Record) -> str:
    letters = "".join(letter for letter in record.initials if letter in LETTERS)
    return letters[:INITIALS].ljust(INITIALS, "-")


class InitialsScreen(Screen):
    """By stick, by typing or by tapping. A coin goes to `on_coin`, so that none is lost."""

    is_menu = True
    repeats_steering = True

    def __init__(
        self,
        ui: Ui,
        name: str,
        record: Record,
        *,
        title: str = "YOUR INITIALS",
        player: int | None = None,
        suggested: str = "",
        on_coin: Callable[[], None] = lambda: None,
    ) -> None:
        """At a cocktail table it faces `player`."""
        self._ui = ui
        self._name = name
        self._record = record
        self._title = title
        self._player = player
        self._on_coin = on_coin
        first = record.initials or suggested or "A" * INITIALS
        self._letters = list(initials_of(record._replace(initials=first)))
        self._place = 0
        self._is_touched = False
        self._frames_left = _ENTRY_FRAMES

    @property
    def player(self) -> int | None:
        return self._player

    def intercept(self, button: str) -> bool:
        """A letter is typed, unless the player has bound it, or it is a cocktail table's stick."""
        bindings = self._ui.controls.bindings
        is_stick = self._player is not None and bindings.action(button) in STEERING
        if button == "BACKSPACE":
            self._place = max(self._place - 1, 0)
        elif button in LETTERS and not (is_stick or bindings.is_chosen(button)):
            self._type(button)
        else:
            return False
        return True

    def press(self, press: Press) -> None:
        self._frames_left = _ENTRY_FRAMES
        self._is_touched |= press not in (Action.COIN, Action.MENU, Action.BACK)
        match press:
            case Steer(Direction.UP | Direction.DOWN as way):
                place = min(self._place, INITIALS - 1)
                step = 1 if way is Direction.UP else -1
                self._letters[place] = turned(LETTERS, self._letters[place], step)
            case Steer(way):
                step = 1 if way is Direction.RIGHT else -1
                self._place = max(0, min(self._place + step, INITIALS))
            case Click(x, y):
                self._click(x, y)
            case Choose(place, step) if 0 <= place < INITIALS:
                self._place = place
                self._letters[place] = turned(LETTERS, self._letters[place], step)
            case Action.COIN:
                self._on_coin()
            case Action.CONFIRM if self._place < INITIALS - 1:
                self._place += 1
            case Choose() | Action.CONFIRM | Action.MENU | Action.BACK:
                self._finish()

    def update(self, frames: int, held: Held) -> None:
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        draw_frame(canvas, self._title)
        font.large_centred(canvas, 60, self._score_and_rank(), screen.WHITE)
        for place, word in enumerate([*self._letters, "OK"]):
            x, is_here = 56 + _GRID_CELL * place, place == self._place
            canvas.rect_outline(x + 2, 84, 24, 24, palette.YELLOW if is_here else palette.BLUE)
            colour = screen.YELLOW if is_here else screen.CYAN
            canvas.text(x + 14 - 4 * len(word), 92, word, colour)
        for index, letter in enumerate(LETTERS):
            row, col = divmod(index, _GRID_COLUMNS)
            x, y = _GRID_LEFT + _GRID_CELL * col, _GRID_TOP + _GRID_CELL * row
            is_here = self._letters[self._place : self._place + 1] == [letter]
            canvas.rect(x + 1, y + 1, 26, 26, palette.BLUE if is_here else palette.NAVY)
            canvas.text(x + 10, y + 10, letter, screen.WHITE, clear=True)
        is_touch = self._ui.controls.device is Device.TOUCH
        how = "TAP THREE LETTERS, THEN OK" if is_touch else "STEER OR TYPE. ENTER OR START GOES ON."
        font.centred(canvas, HEIGHT - 40, how, palette.PEACH)

    def panel(self) -> Panel:
        rows = [Row(f"LETTER {place}", each) for place, each in enumerate(self._letters, 1)]
        return Panel(self._title, (self._score_and_rank(),), (*rows, Row("OK")), self._place)

    def _score_and_rank(self) -> str:
        names = list(self._ui.store.records.table(self._record.settings))
        rank = f"  NO. {names.index(self._name) + 1}" if self._name in names else ""
        return f"{self._record.score}{rank}"

    def _type(self, letter: str) -> None:
        self._frames_left, self._is_touched = _ENTRY_FRAMES, True
        self._letters[min(self._place, INITIALS - 1)] = letter
        self._place = min(self._place + 1, INITIALS)

    def _click(self, x: int, y: int) -> None:
        col, row = (x - _GRID_LEFT) // _GRID_CELL, (y - _GRID_TOP) // _GRID_CELL
        place = (x - 56) // _GRID_CELL
        if 0 <= col < _GRID_COLUMNS and 0 <= row < len(LETTERS) // _GRID_COLUMNS:
            self._type(LETTERS[row * _GRID_COLUMNS + col])
        elif 76 <= y < 116 and place == INITIALS:
            self._finish()
        elif 76 <= y < 116 and 0 <= place < INITIALS:
            self._place = place

    def _finish(self) -> None:
        """If nobody has pressed anything, the record stays as it was."""
        if self._is_touched:
            initials, store = "".join(self._letters), self._ui.store
            store.choose("initials", initials)
            store.offer(self._name, self._record._replace(initials=initials))
            store.flush()
        self._ui.stack.pop()
