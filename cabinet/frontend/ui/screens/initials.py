"""The entry of initials for the top ten."""

from collections.abc import Callable
from typing import Final

from cabinet.board import Direction, screen
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Held, Press, Steer
from cabinet.frontend.input.bindings import STEERING
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel, Row
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.menu import cycled
from cabinet.frontend.ui.screens.top_ten import INITIALS, LETTERS, TopTenScreen, as_initials
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH

_ERASE: Final = "←"
_DONE: Final = "OK"
_KEYS: Final = (*LETTERS, _ERASE, _DONE)
_GRID_COLUMNS: Final = 8
_GRID_CELL: Final = 25
_BOX: Final = 28
"""The distance from one initial to the next."""
_BOXES_LEFT: Final = 56
_GRID_LEFT: Final = (WIDTH - _GRID_COLUMNS * _GRID_CELL) // 2
_GRID_TOP: Final = 116
_ENTRY_FRAMES: Final = 30 * FPS
"""With no press for this long, the screen closes, and what was to follow it is dropped."""


def ask_for_initials(ui: Ui, current: CurrentGame, then: Callable[[], None] | None = None) -> bool:
    """Ask for the initials of each score that has entered a top ten. Returns whether any has.

    The top ten is shown afterwards, unless there is something to do `then`.
    """
    entries = ui.saves.autosave.take_entries_to_sign()
    if entries and then is None:
        ui.stack.push(TopTenScreen(ui, entries[-1].game.settings, entries))
    for entry in reversed(entries):
        is_for_two = len(entry.game.scores) == 2
        screen = InitialsScreen(
            ui,
            entry,
            player=entry.player if is_for_two and ui.preferences[options.COCKTAIL] else None,
            suggested="" if is_for_two or ui.is_kiosk else ui.preferences.initials,
            on_coin=current.coin,
            then=then if entry is entries[-1] else None,
        )
        ui.stack.push(screen)
    return bool(entries)


class InitialsScreen(Screen):
    """Initials are entered by stick, by typing or by tapping.

    The letters on show are stored in every update, so it does not matter how the screen ends.
    """

    is_menu = True
    repeats_steering = True
    buttons = (Button(Action.BACK, "Back"),)

    def __init__(
        self,
        ui: Ui,
        entry: Entry,
        *,
        player: int | None = None,
        suggested: str = "",
        on_coin: Callable[[], None] = lambda: None,
        then: Callable[[], None] | None = None,
    ) -> None:
        """At a cocktail table it faces `player`. A coin goes to `on_coin`, so that none is lost."""
        self._ui = ui
        self._entry = entry
        is_for_two = len(entry.game.scores) == 2
        self._title = f"PLAYER {entry.player}'S INITIALS" if is_for_two else "YOUR INITIALS"
        self._player = player
        self._on_coin = on_coin
        self._then = then
        self._first = as_initials(entry.score.initials or suggested or "A" * INITIALS)
        self._letters = list(self._first)
        self._stored = ""
        self._place = 0
        self._uses_stick = False
        """Whether the stick, and not typing, chose the latest letter."""
        self._frames_left = _ENTRY_FRAMES

    @property
    def player(self) -> int | None:
        return self._player

    def intercept(self, button: str) -> bool:
        key = _ERASE if button == "BACKSPACE" else button
        if key != _ERASE and (key not in LETTERS or self._is_control(button)):
            return False
        self._type(key)
        return True

    def press(self, press: Press) -> None:
        self._frames_left = _ENTRY_FRAMES
        match press:
            case Steer(Direction.UP | Direction.DOWN as way):
                place = min(self._place, INITIALS - 1)
                step = 1 if way is Direction.UP else -1
                self._uses_stick = True
                self._letters[place] = cycled(LETTERS, self._letters[place], step)
            case Steer(way):
                step = 1 if way is Direction.RIGHT else -1
                self._place = max(0, min(self._place + step, INITIALS))
            case Click(x, y):
                self._click(x, y)
            case Choose(index) if 0 <= index < len(_KEYS):
                self._type(_KEYS[index])
            case Action.COIN:
                self._on_coin()
            case Action.CONFIRM if self._place < INITIALS - 1:
                self._place += 1
            case Action.CONFIRM | Action.MENU | Action.BACK:
                self._finish()

    def update(self, frames: int, held: Held) -> None:
        self._store()
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._ui.stack.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_frame(canvas, self._title)
        font.large_centred(canvas, 60, self._score_and_rank(), screen.WHITE)
        for place, word in enumerate([*self._letters, _DONE]):
            x, is_here = _BOXES_LEFT + _BOX * place, place == self._place
            canvas.rect_outline(x + 2, 80, 24, 24, palette.YELLOW if is_here else palette.BLUE)
            colour = screen.YELLOW if is_here else screen.CYAN
            canvas.text(x + 14 - 4 * len(word), 88, word, colour)
        for index, letter in enumerate(_KEYS):
            row, col = divmod(index, _GRID_COLUMNS)
            x, y = _GRID_LEFT + _GRID_CELL * col, _GRID_TOP + _GRID_CELL * row
            is_here = self._letters[self._place : self._place + 1] == [letter]
            canvas.rect(x + 1, y + 1, 23, 23, palette.BLUE if is_here else palette.NAVY)
            canvas.text(x + 13 - 4 * len(letter), y + 9, letter, screen.WHITE, clear=True)
        is_touch = self._ui.controls.device is Device.TOUCH
        how = "TAP THREE LETTERS, THEN OK" if is_touch else "STEER OR TYPE. ENTER OR START GOES ON."
        font.centred(canvas, HEIGHT - 38, how, palette.PEACH)

    def panel(self) -> Panel:
        keys, letters = tuple(map(Row, _KEYS)), "".join(self._letters)
        lines = (self._score_and_rank(),)
        return Panel(self._title, lines, keys, self._place, self.buttons, entry=letters)

    def _is_control(self, button: str) -> bool:
        """Whether a letter or digit is an arcade panel's stick, start or coin, and not typing."""
        bindings = self._ui.controls.bindings
        action = bindings.action(button)
        if bindings.is_chosen(button) or (action in STEERING and self._player is not None):
            return True
        has_panel = self._ui.is_kiosk or bindings.is_arcade_layout or self._player is not None
        return button.isdigit() and action is not None and (has_panel or self._uses_stick)

    def _score_and_rank(self) -> str:
        place = self._ui.library.place(self._entry)
        return f"{self._entry.score.points}" + (f"  NO. {place}" if place else "")

    def _type(self, key: str) -> None:
        self._frames_left, self._uses_stick = _ENTRY_FRAMES, False
        if key == _DONE:
            self._finish()
        elif key == _ERASE:
            self._place = max(self._place - 1, 0)
        else:
            self._letters[min(self._place, INITIALS - 1)] = key
            self._place = min(self._place + 1, INITIALS)

    def _click(self, x: int, y: int) -> None:
        col, row = (x - _GRID_LEFT) // _GRID_CELL, (y - _GRID_TOP) // _GRID_CELL
        place = (x - _BOXES_LEFT) // _BOX
        if 0 <= col < _GRID_COLUMNS and 0 <= row < len(_KEYS) // _GRID_COLUMNS:
            self._type(_KEYS[row * _GRID_COLUMNS + col])
        elif 76 <= y < 108 and place == INITIALS:
            self._finish()
        elif 76 <= y < 108 and 0 <= place < INITIALS:
            self._place = place

    def _store(self) -> None:
        if (initials := "".join(self._letters)) != self._stored:
            self._ui.library.sign(self._entry, initials)
            if self._stored or initials != self._first:
                self._ui.preferences.initials = initials
            self._stored = initials

    def _finish(self) -> None:
        self._store()
        self._ui.stack.pop()
        if self._then is not None:
            self._then()
