"""Two short lessons. Each is a script of captions over a real board."""

from collections.abc import Callable
from dataclasses import dataclass

import pyxel

from cabinet.board import Board, Picture, Settings, Switch
from cabinet.board.hardware import screen
from cabinet.frontend.canvas import HEIGHT, WIDTH
from cabinet.game import Game
from cabinet.host import font, hud
from cabinet.host.pacing import FPS
from cabinet.host.video import Video
from cabinet.host.xray import XRay
from cabinet.render import palette


@dataclass(frozen=True)
class Beat:
    """Over its `seconds` the board runs `frames`, or the counter draws `icons`."""

    caption: str
    """Two lines, with a bar between them."""
    seconds: int
    frames: int = 0
    stick: Switch = Switch.NONE
    icons: int = 0
    xray: str | None = None


class Lesson:
    """`before` is a screen for the fruit counter to draw on. It shows until the X-ray does."""

    def __init__(self, board: Board, beats: list[Beat], before: Picture | None = None) -> None:
        self.board = board
        self.beats = beats
        self.icons_drawn = 0
        self.before = before
        self._icons = board.fruit_counter_icons()
        self._index = 0
        self._elapsed = 0

    @property
    def over(self) -> bool:
        return self._index == len(self.beats)

    @property
    def beat(self) -> Beat:
        return self.beats[min(self._index, len(self.beats) - 1)]

    @property
    def sounding(self) -> Board | None:
        return self.board if self.beat.frames else None

    def hurry(self) -> None:
        """On to the next caption."""
        self.run(self.beat.seconds * FPS - self._elapsed)

    def run(self, frames: int) -> None:
        for _ in range(frames):
            if self.over:
                return
            beat = self.beat
            for _ in range(self._share(beat.frames)):
                self.board.step(beat.stick)
            self.icons_drawn += self._share(beat.icons)
            self._elapsed += 1
            if self._elapsed == beat.seconds * FPS:
                self._index, self._elapsed = self._index + 1, 0

    def _share(self, total: int) -> int:
        """This frame's part of a total that is spread over the beat."""
        length = self.beat.seconds * FPS
        return total * (self._elapsed + 1) // length - total * self._elapsed // length

    def draw(self, video: Video, xray: XRay, draw_board: Callable[[Board], None]) -> None:
        beat = self.beat
        if self.before is not None and beat.xray is None:
            video.picture(self.drawn_over(self.before))
            self._draw_loop()
        else:
            draw_board(self.board)
            if beat.xray is not None:
                xray.draw(self.board, beat.xray, clocks=False)
        pyxel.rect(0, 0, WIDTH, 16, palette.NAVY)
        for place, line in enumerate(beat.caption.split("|")):
            hud.centred(video, 8 * place, line, screen.WHITE)
        done = (self._index + self._elapsed / (beat.seconds * FPS)) / len(self.beats)
        pyxel.rect(0, HEIGHT - 1, int(WIDTH * done), 1, palette.YELLOW)

    def drawn_over(self, before: Picture) -> Picture:
        tiles, colours = bytearray(before.tiles), bytearray(before.colours)
        for icon in self._icons[: self.icons_drawn]:
            for (col, row), cell in icon.items():
                tiles[28 * row + col], colours[28 * row + col] = cell
        return Picture(bytes(tiles), bytes(colours), ())

    def _draw_loop(self) -> None:
        """A box on the icon just drawn, and the loop's counter."""
        if not self.icons_drawn:
            return
        for col, row in self._icons[self.icons_drawn - 1]:
            pyxel.rectb(8 * col, 8 * row, 8, 8, palette.YELLOW)
        drawn = min(self.icons_drawn, 256)
        font.label(2, 132, f"DRAWN {drawn}", palette.WHITE)
        font.label(2, 140, f"COUNTER {-drawn & 255}", palette.YELLOW)


def pinkys_bug() -> Lesson:
    game = Game.start()
    game.hold(Switch.NONE, until=lambda board: board.ghost("pinky").target == (2, 26))
    beats = [
        ("Pinky aims at the pink box,|four tiles ahead of Pac-Man.", 5, 0, Switch.NONE),
        ("He heads right:|four tiles to the right.", 3, 32, Switch.RIGHT),
        ("He heads left:|four tiles to the left.", 3, 32, Switch.LEFT),
        ("Now watch him|head up.", 3, 30, Switch.UP),
        ("Four up, and four left too!|The white box was meant.", 5, 0, Switch.UP),
        ("A heading is two bytes.|Up is 0 and -1, or 00 FF.", 5, 0, Switch.UP),
        ("Added as one number, the FF|carries into the column.", 5, 0, Switch.UP),
        ("So head straight up at him,|and Pinky turns aside.", 5, 50, Switch.UP),
    ]
    return Lesson(game.board, [Beat(*beat, xray="pinky") for beat in beats])


def level_256() -> Lesson:
    before = Game.start(Settings(level=255)).board.picture(steady=True)
    beats = [
        Beat("Level 255. Below the maze, a|loop draws the last fruits.", 5),
        Beat("It counts levels in a byte.|Next, 255 + 1 makes 0.", 5),
        Beat("It draws, then counts down:|0, 255, 254, 253...", 7, icons=14),
        Beat("It runs off the bottom rows|and into the maze.", 6, icons=16),
        Beat("Out of fruit, it draws|whatever bytes come next.", 7, icons=82),
        Beat("After 256 icons it stops,|and blanks seven more.", 6, icons=151),
        Beat("The rules read the screen:|boxes are walls, rings dots.", 6, xray="no ghost"),
        Beat("The dots can never make 244,|so no one clears this level.", 6, 200, xray="no ghost"),
    ]
    return Lesson(Game.start(Settings(level=256)).board, beats, before)
