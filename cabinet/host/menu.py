"""A menu in the cabinet's own tiles, worked by stick or pointer. `pages` says what is in it."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from cabinet.board import Direction, Picture
from cabinet.board.config import maze
from cabinet.board.config.walls import wall_tiles
from cabinet.board.hardware import screen
from cabinet.board.output.sprite import Sprite
from cabinet.frontend.canvas import HEIGHT, WIDTH
from cabinet.host import font, hud
from cabinet.host.actions import Action, Press
from cabinet.host.video import Video
from cabinet.render import palette

_TOP: Final = 62
_PITCH: Final = 16
_LEFT: Final = 30
_RIGHT: Final = 212
_FOOT: Final = 246


@dataclass(frozen=True)
class Item:
    """`act` is given 1 when the item is chosen or pushed right, and -1 when it is pushed left."""

    label: str
    act: Callable[[int], object]
    help: str = ""
    value: str | None = None


@dataclass(frozen=True)
class Page:
    title: str
    items: list[Item]
    table: tuple[tuple[str, str, str], ...] = ()
    """Lines to read, above the items."""

    def item_y(self, index: int) -> int:
        return _FOOT + 6 if self.table else _TOP + _PITCH * index


PageMaker = Callable[[], Page]


def _frame() -> Picture:
    """An empty maze with nothing but its outer wall."""
    wall, room = "#" * maze.WIDTH, "#" + "_" * (maze.WIDTH - 2) + "#"
    rows = wall_tiles([wall, *[room] * (maze.HEIGHT - 2), wall])
    blank = bytes([screen.EMPTY]) * maze.WIDTH
    tiles = blank * 3 + b"".join(map(bytes, rows)) + blank * 2
    return Picture(tiles, bytes([screen.MAZE]) * len(tiles), ())


class Menu:
    """Pages are made anew whenever they are wanted, so they always show how things stand."""

    def __init__(self) -> None:
        self._trail: list[tuple[PageMaker, int]] = []
        self._frame = _frame()

    @property
    def is_open(self) -> bool:
        return bool(self._trail)

    @property
    def page(self) -> Page:
        return self._trail[-1][0]()

    @property
    def cursor(self) -> int:
        return min(self._trail[-1][1], len(self.page.items) - 1)

    def open(self, page: PageMaker) -> None:
        self._trail.append((page, 0))

    def back(self) -> None:
        self._trail.pop()

    def close(self) -> None:
        self._trail.clear()

    def press(self, press: Press) -> None:
        if isinstance(press, Direction):
            self._push(press)
        elif isinstance(press, tuple):
            self._click(*press)
        elif press in (Action.CONFIRM, Action.PAD_START):
            self.page.items[self.cursor].act(1)
        elif press in (Action.MENU, Action.BACK):
            self.back()

    def _click(self, x: int, y: int) -> None:
        if (item := self.point(x, y)) is not None:
            # The left half of a value, with its arrow, goes backwards.
            width = 8 * len(item.value or "") + 20
            backwards = item.value is not None and -8 <= x - _RIGHT + width < width // 2
            item.act(-1 if backwards else 1)

    def _move_to(self, index: int) -> None:
        self._trail[-1] = (self._trail[-1][0], index)

    def _push(self, direction: Direction) -> None:
        items = self.page.items
        if direction in (Direction.UP, Direction.DOWN):
            self._move_to((self.cursor + (1 if direction is Direction.DOWN else -1)) % len(items))
        elif items[self.cursor].value is not None:
            items[self.cursor].act(1 if direction is Direction.RIGHT else -1)

    def point(self, x: int, y: int) -> Item | None:
        """Move the cursor to the item under the pointer, if there is one."""
        page = self.page
        for index, item in enumerate(page.items):
            if 0 <= x < WIDTH and -4 <= y - page.item_y(index) < _PITCH - 4:
                self._move_to(index)
                return item
        return None

    def draw(self, video: Video, footnote: str) -> None:
        page, cursor = self.page, self.cursor
        video.picture(
            self._frame._replace(
                sprites=(Sprite("pacman-wide-right", 18, page.item_y(cursor) + 4, 9),)
            )
        )
        hud.centred(video, 8 if page.table else 40, page.title, screen.PINK)
        for line, cells in enumerate(page.table):
            inks = (screen.WHITE, screen.YELLOW, screen.CYAN) if line else (screen.PINK,) * 3
            for x, words, ink in zip((10, 98, 176), cells, inks, strict=True):
                video.text(x, 36 + 10 * line, words, ink, clear=True)
        for index, item in enumerate(page.items):
            y, here = page.item_y(index), index == cursor
            video.text(_LEFT, y, item.label, screen.YELLOW if here else screen.WHITE)
            if item.value is not None:
                x = _RIGHT - 10 - 8 * len(item.value)
                video.text(x, y, item.value, screen.CYAN)
                for arrow_x, arrow in ((x - 10, "◀"), (_RIGHT - 8, "▶")):
                    video.text(
                        arrow_x, y, arrow, screen.YELLOW if here else screen.MAZE, clear=True
                    )
        for line, words in enumerate(textwrap.wrap(page.items[cursor].help.upper(), 50)):
            font.centred(_FOOT + 7 * line, words, palette.PEACH)
        font.centred(HEIGHT - 11, footnote, palette.GREY)
