"""A page of rows in the cabinet's own tiles, worked by stick or pointer."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

from cabinet.board import Direction, Sprite, screen
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Held, Press, Steer
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.frontend.ui.panel import Button, Panel, Row
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH

_TOP: Final = 58
_LEFT: Final = 30
_RIGHT: Final = 212
_FOOT: Final = 244
_SMALL_PRINT: Final = 50
"""Characters in a line."""
_HOW_TO: Final = {
    Device.KEYS: "ARROWS MOVE    ENTER CHOOSES    ESC GOES BACK",
    Device.PAD: "D-PAD MOVES    A CHOOSES    B GOES BACK",
    Device.TOUCH: "TAP TO CHOOSE",
}

Value = TypeVar("Value")


@dataclass(frozen=True)
class Item:
    """`act` is given 1 when the item is chosen or pushed right, and -1 when it is pushed left."""

    label: str
    act: Callable[[int], object]
    help: str = ""
    """Shown in capitals, except for text in backquotes."""
    value: str | None = None
    detail: str = ""
    """Small print under the label."""
    is_switch: bool = False
    """Whether it has only two values, so that its label can be pressed too."""
    is_destructive: bool = False
    """Whether choosing it loses something for good. It is drawn in red."""

    def row(self) -> Row:
        help = self.help.replace("`", "")
        return Row(self.label, self.value, self.detail, help, self.is_switch, self.is_destructive)


@dataclass(frozen=True)
class Page:
    title: str
    items: Sequence[Item]
    lines: tuple[str, ...] = ()
    """Paragraphs to read, above the items."""
    leave: Callable[[], None] | None = None
    """Called on going back, in place of simply closing the page."""
    shortcut: Action | None = None
    """An action that chooses the last item, so that a key can answer the question it raised."""


def open_page(ui: Ui, make_page: Callable[[], Page]) -> None:
    ui.stack.push(MenuScreen(ui, make_page))


def link_item(ui: Ui, label: str, make_page: Callable[[], Page], help: str = "") -> Item:
    return Item(label, lambda _: open_page(ui, make_page), help)


def back_item(ui: Ui) -> Item:
    return Item("BACK", lambda _: ui.stack.pop())


def cycled(values: Sequence[Value], value: Value, way: int) -> Value:
    """The value `way` places on, wrapping round at either end."""
    return values[(values.index(value) + way) % len(values)]


def _height(item: Item) -> int:
    return 21 if item.detail else 16


def _in_capitals(text: str) -> str:
    return "".join(
        part if place % 2 else part.upper() for place, part in enumerate(text.split("`"))
    )


def _wrapped(paragraphs: Sequence[str]) -> list[str]:
    return [
        line
        for text in paragraphs
        for line in textwrap.wrap(_in_capitals(text), _SMALL_PRINT, break_on_hyphens=False)
    ]


class MenuScreen(Screen):
    """The page is rebuilt each time it is needed, so it is never out of date.

    The mouse lights the row under it but never moves the cursor, so it cannot redirect Enter.
    """

    is_menu = True
    repeats_steering = True
    buttons = (Button(Action.BACK, "Back"),)

    def __init__(self, ui: Ui, make_page: Callable[[], Page]) -> None:
        self._ui = ui
        self._make_page = make_page
        self._cursor = 0
        self._first_shown = 0
        self._pointer: Point | None = None

    @property
    def page(self) -> Page:
        page = self._make_page()
        self._cursor = min(self._cursor, len(page.items) - 1)
        return page

    def rows_shown(self, page: Page) -> dict[int, int]:
        """The top of each item that is in view, by its index. The view follows the cursor."""
        top = _TOP + (7 * len(_wrapped(page.lines)) + 4 if page.lines else 0)
        heights = [_height(item) for item in page.items]
        first = min(self._first_shown, self._cursor)
        while first < self._cursor and sum(heights[first : self._cursor + 1]) > _FOOT - top:
            first += 1
        self._first_shown = first
        shown: dict[int, int] = {}
        for index in range(first, len(heights)):
            if top + heights[index] > _FOOT and shown:
                break
            shown[index], top = top, top + heights[index]
        return shown

    def press(self, press: Press) -> None:
        page = self.page
        match press:
            case Steer(direction, swiped_from):
                self._steer(page, direction, swiped_from)
            case Click(x, y):
                self._click(page, x, y)
            case Choose(row, way) if 0 <= row < len(page.items):
                self._cursor = row
                page.items[row].act(way)
            case Action.CONFIRM:
                page.items[self._cursor].act(1)
            case Action.MENU | Action.BACK:
                (page.leave or self._ui.stack.pop)()
            case page.shortcut:
                page.items[-1].act(1)

    def update(self, frames: int, held: Held) -> None:
        self._pointer = held.pointer

    def panel(self) -> Panel:
        page = self.page
        rows = tuple(item.row() for item in page.items)
        lines = tuple(line.replace("`", "") for line in page.lines)
        return Panel(page.title, lines, rows, self._cursor, self.buttons)

    def draw(self, canvas: Canvas) -> None:
        page = self.page
        shown = self.rows_shown(page)
        pointed = self._item_at(page, self._pointer) if self._pointer else None
        draw_frame(canvas, page.title)
        for place, line in enumerate(_wrapped(page.lines)):
            font.centred(canvas, _TOP - 2 + 7 * place, line, palette.WHITE)
        for index, y in shown.items():
            self._draw_item(canvas, page.items[index], y, index == self._cursor, index == pointed)
        if 0 not in shown:
            canvas.triangle((200, 50), (208, 50), (204, 46), palette.YELLOW)
        if len(page.items) - 1 not in shown:
            y = _FOOT - 7
            canvas.triangle((200, y), (208, y), (204, y + 4), palette.YELLOW)
        explained = page.items[self._cursor if pointed is None else pointed]
        for place, line in enumerate(_wrapped([explained.help])):
            font.centred(canvas, _FOOT + 7 * place, line, palette.PEACH)
        font.centred(canvas, HEIGHT - 11, _HOW_TO[self._ui.controls.device], palette.GREY)

    def _draw_item(self, canvas: Canvas, item: Item, y: int, is_here: bool, is_lit: bool) -> None:
        if is_lit:
            canvas.rect(10, y - 2, WIDTH - 20, 19 if item.detail else 12, palette.NAVY)
        if is_here:
            canvas.sprite(Sprite("pacman-wide-right", 18, y + 4, screen.YELLOW))
        colour = screen.RED if item.is_destructive else screen.YELLOW if is_here else screen.WHITE
        canvas.text(_LEFT, y, item.label, colour, clear=True)
        canvas.small_text(_LEFT, y + 9, item.detail, palette.GREY)
        if item.value is not None:
            x = _RIGHT - 10 - 8 * len(item.value)
            arrows = screen.YELLOW if is_here else screen.MAZE
            canvas.text(x - 10, y, "◀", arrows, clear=True)
            canvas.text(x, y, item.value, screen.CYAN, clear=True)
            canvas.text(_RIGHT - 8, y, "▶", arrows, clear=True)

    def _item_at(self, page: Page, point: Point) -> int | None:
        x, y = point
        for index, top in self.rows_shown(page).items():
            if 0 <= x < WIDTH and 0 <= y + 3 - top < _height(page.items[index]):
                return index
        return None

    def _steer(self, page: Page, direction: Direction, swiped_from: Point | None) -> None:
        if direction in (Direction.UP, Direction.DOWN):
            way = 1 if direction is Direction.DOWN else -1
            self._cursor = (self._cursor + way) % len(page.items)
            return
        index = self._cursor if swiped_from is None else self._item_at(page, swiped_from)
        if index is not None and page.items[index].value is not None:
            self._cursor = index
            page.items[index].act(1 if direction is Direction.RIGHT else -1)

    def _click(self, page: Page, x: int, y: int) -> None:
        shown = self.rows_shown(page)
        if (index := self._item_at(page, (x, y))) is None:
            # Above or below a long list, a click turns its page.
            if len(shown) < len(page.items):
                beyond = max(shown) + len(shown) if y > _TOP else min(shown) - len(shown)
                self._cursor = max(0, min(beyond, len(page.items) - 1))
            return
        self._cursor, item = index, page.items[index]
        if item.value is None or item.is_switch:
            item.act(1)
        elif x >= _LEFT + 8 * len(item.label):
            item.act(1 if x >= _RIGHT - 10 - 4 * len(item.value) else -1)
