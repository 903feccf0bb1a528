"""The host with the panel: it paints the cabinet round the board, and works the mouse."""

from math import sin
from typing import Final

import pyxel

from cabinet.frontend.app import App
from cabinet.frontend.input.actions import Action, Choose, Highlight, Scrub
from cabinet.frontend.input.reader import Inputs
from cabinet.frontend.ui.panel import Figure, Panel
from cabinet.host.cards import Card, Scroller, Spot
from cabinet.host.layout import Layout, covers_board
from cabinet.host.loop import Host
from cabinet.host.rows import SLIDER, SLIDER_MARGIN
from cabinet.render import palette
from cabinet.render.monitor import CABINET_WIDTH, FPS, HEIGHT, WIDTH
from cabinet.render.resources import Resources

_BOARD_LEFT: Final = (CABINET_WIDTH - WIDTH) // 2
# These are in frames.
_POINTER_SHOWS: Final = 2 * FPS
_MOUSE_IGNORED: Final = 12
_REPEAT_AFTER: Final = 20
_REPEAT_EVERY: Final = 4
_CONFETTI_FALLS: Final = 8 * FPS


class PanelHost(Host):
    def __init__(self, app: App, resources: Resources | None = None, *, has_room: bool) -> None:
        """`has_room` is whether the monitor is wide enough for the sides, unless it is turned."""
        self._has_room = has_room
        self._painted: object = None
        self._frame = self._clicked_at = self._deaf_until = self._record_frames = 0
        super().__init__(app, resources)
        self._wall = pyxel.Image(CABINET_WIDTH, HEIGHT)
        self._surround = pyxel.Image(CABINET_WIDTH, HEIGHT)
        self._wall.cls(palette.NAVY)
        for y in range(0, HEIGHT, 32):
            for x in range(0, CABINET_WIDTH, 32):
                self.video.decorate(self._wall, x, y, "wallpaper")
        self.cards: list[Card] = []
        self.spots: list[Spot] = []
        self._panel = Panel()
        self._scrollers: dict[str, Scroller] = {}
        self._held: Spot | None = None
        self._mouse: tuple[int, int] | None = None
        self._moved_at = -_POINTER_SHOWS
        self._pacman_y = 0

    def ignore_mouse(self) -> None:
        """For a moment: a click has brought back the focus, or the screen has turned under it."""
        self._deaf_until = self._frame + _MOUSE_IGNORED

    def _read_inputs(self) -> Inputs:
        inputs = super()._read_inputs()
        self._frame += 1
        if self.app.shows_pointer:
            self._work_mouse()
        # Under a lone button the cursor has nowhere to go, so up and down turn pages too.
        is_lone = self._panel.cursor == 0 and len(self._panel.buttons) == 1
        names = [name for name in inputs.pressed if is_lone or name.startswith("PAGE")]
        pages = sum(name.endswith("DOWN") - name.endswith("UP") for name in names)
        for scroller in self._scrollers.values():
            scroller.update(pages)
        return inputs

    def draw(self) -> None:
        self.app.draw(self.video)
        panel, screen = self.app.panel(), self.frame
        pointer = self._mouse if self._frame - self._moved_at < _POINTER_SHOWS else None
        spot = pointer and self._spot_at(*pointer)
        hovered = spot.patch.control if spot else None
        places = [scroller.first for scroller in self._scrollers.values()]
        if (state := (panel, hovered, self._held, places, not pointer)) != self._painted:
            self._painted = state
            self._paint(panel, hovered, has_pointer=pointer is not None)
        hides_board = panel.is_wide or (not self._is_wide and covers_board(panel))
        if self._is_wide or hides_board:
            screen.blt(0, 0, self._surround, 0, 0, CABINET_WIDTH, HEIGHT)
        if not hides_board:
            screen.blt((screen.width - WIDTH) // 2, 0, self.video.image, 0, 0, WIDTH, HEIGHT)
        for card in () if self._is_wide else self.cards:
            box, clear = (card.x, card.y, card.width, card.height), palette.BLACK
            screen.blt(card.x, card.y, self._surround, *box, clear if card.is_clear else None)
        is_record = any(isinstance(block, Figure) and block.is_record for block in panel.words)
        self._record_frames = self._record_frames + 1 if is_record else 0
        if 0 < self._record_frames < _CONFETTI_FALLS:
            _draw_confetti(screen, self._record_frames)
        if pointer is not None:  # Pyxel's own pointer would not turn with the screen.
            self.video.decorate(screen, *pointer, "pointer")
        self._present()

    def _turn(self, quarter_turns: int, width: int = WIDTH) -> None:
        self._is_wide = self._has_room and quarter_turns % 2 == 0
        super()._turn(quarter_turns, CABINET_WIDTH if self._is_wide else width)
        self.video.image = pyxel.Image(WIDTH, HEIGHT)
        self._painted = None
        self.ignore_mouse()

    def _paint(self, panel: Panel, hovered: int | None, *, has_pointer: bool) -> None:
        before, self._panel, image = self._panel, panel, self._surround
        if (panel.title, panel.words) != (before.title, before.words) or before.cursor is None:
            self._pacman_y = self.video.pacman_y
        if panel.title != before.title:
            self._held = None
        looks = {hovered: "hovered", panel.cursor: "chosen"}
        if self._held is not None:
            looks[self._held.patch.control] = "pressed"
        explained = hovered if hovered in range(len(panel.buttons)) else panel.cursor
        layout = Layout(panel, self.video, looks, explained)
        if self._is_wide:
            self.cards = layout.beside_board()
        else:
            self.cards = layout.over_board(self._pacman_y, has_pointer=has_pointer)
        image.blt(0, 0, self._wall, 0, 0, CABINET_WIDTH, HEIGHT)
        for y in () if panel.is_wide or not self._is_wide else range(0, HEIGHT, 32):
            self.video.decorate(image, _BOARD_LEFT - 8, y, "bezel")
            self.video.decorate(image, _BOARD_LEFT + WIDTH, y, "bezel")
        for decoration in layout.decorations:
            self.video.decorate(image, *decoration)
        self._scrollers = {c.name: self._scrollers.get(c.name) or Scroller() for c in self.cards}
        self.spots = []
        for card in self.cards:
            self._scrollers[card.name].show(card, panel.cursor)
            self.spots += self._scrollers[card.name].paint(image)

    def _spot_at(self, x: int, y: int) -> Spot | None:
        return next((s for s in self.spots if s.patch.control is not None and s.covers(x, y)), None)

    def _work_mouse(self) -> None:
        x, y, right, bottom = pyxel.mouse_x, pyxel.mouse_y, self.frame.width - 1, HEIGHT - 1
        upright = (x, y), (y, bottom - x), (right - x, bottom - y), (right - y, x)
        x, y = mouse = upright[self._quarter_turns]
        has_moved, self._mouse = self._mouse not in (None, mouse), mouse
        is_click, is_down = pyxel.btnp(pyxel.MOUSE_BUTTON_LEFT), pyxel.btn(pyxel.MOUSE_BUTTON_LEFT)
        if not is_down:
            self._held = None
        is_used = has_moved or is_click or is_down or pyxel.mouse_wheel
        if not is_used or self._frame < self._deaf_until:
            return
        self._moved_at, spot = self._frame, self._spot_at(x, y)
        cards = [card for card in self.cards if card.covers(x, y)]
        for card in cards:
            self._scrollers[card.name].frames_unused = 0
            self._scrollers[card.name].first -= pyxel.mouse_wheel * (1 + card.height // 100)
        if is_click:
            self._held, self._clicked_at = spot, self._frame
            is_on_board = not self._is_wide or 0 <= x - _BOARD_LEFT < WIDTH
            if is_on_board and not cards and not self._panel.is_wide:
                self.app.send(Action.TAP)
        if self._held is not None:
            self._hold(self._held, x, y, has_moved)
        elif has_moved and spot and self._panel.cursor is not None:
            if spot.patch.control is not None and spot.patch.control != SLIDER:
                self.app.send(Highlight(spot.patch.control))

    def _hold(self, spot: Spot, x: int, y: int, has_moved: bool) -> None:
        held_for, (image, control, left_arrow) = self._frame - self._clicked_at, spot.patch
        if control == SLIDER and (has_moved or not held_for):
            share = (x - spot.x - SLIDER_MARGIN) / (image.width - 2 * SLIDER_MARGIN - 1)
            self.app.send(Scrub(min(max(share, 0), 1)))
        elif control is not None and 0 <= control < len(self._panel.buttons) and spot.covers(x, y):
            is_due = held_for >= _REPEAT_AFTER and held_for % _REPEAT_EVERY == 0
            if not held_for or (is_due and (left_arrow or self._panel.buttons[control].repeats)):
                self.app.send(Choose(control, -1 if x - spot.x in left_arrow else 1))


def _draw_confetti(image: pyxel.Image, frames: int) -> None:
    """One shower. Each piece keeps its colour, so nothing flashes."""
    shades = (*palette.GHOSTS.values(), palette.YELLOW, palette.GREEN, palette.WHITE)
    for piece in range(image.width // 4):
        sway = sin(frames / 12 + piece)
        x, y = piece**2 * 37 % image.width + 5 * sway, frames * (1 + piece % 5 / 5) - piece**3 % 181
        image.rect(x, y - 4, 2 + (sway > 0), 3 - (sway > 0), shades[piece % len(shades)])
