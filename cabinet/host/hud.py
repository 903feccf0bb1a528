"""What the host adds to the board's picture: hints, the practice strip, notices and progress."""

import textwrap
from collections.abc import Iterator
from typing import Final

import pyxel

from cabinet.board import Board, Direction, Phase, Settings, Switch
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import DX, DY
from cabinet.frontend.canvas import WIDTH
from cabinet.host import font
from cabinet.host.actions import Action, Device
from cabinet.host.font import LETTER
from cabinet.host.room import SPEEDS, Room, Winding
from cabinet.host.video import Video
from cabinet.render import palette

_STRIP_Y: Final = 16
_HINTS: Final = {
    Device.KEYS: ("PRESS ENTER TO PLAY", "ESC FOR THE MENU", "ENTER: PLAY    ESC: MENU"),
    Device.PAD: ("PRESS START TO PLAY", "BACK FOR THE MENU", "START: PLAY   BACK: MENU"),
    Device.TOUCH: ("TAP TO PLAY", "SWIPE TO STEER", "TAP TO PLAY"),
}
STRIP_KEYS: Final = (
    (
        ("F", "GO", Action.FREEZE),
        ("R", "REWIND", Action.REWIND),
        (",", "BACK", Action.STEP_BACK),
        (".", "STEP", Action.STEP_ON),
        ("-", "SLOW", Action.SLOWER),
        ("=", "FAST", Action.FASTER),
        ("ESC", "MENU", Action.MENU),
    ),
    (
        ("K", "MARK", Action.MARK),
        ("L", "RETRY", Action.RETRY),
        ("N", "SKIP", Action.SKIP),
        ("X", "X-RAY", Action.XRAY),
        ("G", "GHOST", Action.GHOST),
        ("O", "PILOT", Action.PILOT),
        ("M", "MUTE", Action.MUTE),
    ),
)
_NOTICE_FRAMES: Final = 150


def centred(video: Video, y: int, text: str, colour: int) -> None:
    video.text((WIDTH - 8 * len(text)) // 2, y, text, colour, clear=True)


def departures(settings: Settings) -> list[str]:
    """How the settings differ from the factory's."""
    words = [f"{name} {word}".upper() for name, word in settings.changes().items()]
    factory = Settings()
    words += ["OTHER MAZE"] * (settings.maze != factory.maze)
    return words + ["OTHER RULES"] * (settings.rules != factory.rules)


def draw_hints(video: Video, board: Board, device: Device) -> None:
    """Between games: how to start one, how to reach the menu, and what the settings are."""
    play, menu, both = _HINTS[device]
    if board.phase not in (Phase.ROLL_CALL, Phase.PARADE, Phase.START_SCREEN):
        centred(video, _STRIP_Y, both, screen.YELLOW)
        return
    centred(video, 223, play, screen.YELLOW)
    centred(video, 234, menu, screen.WHITE)
    changes = departures(board.settings)
    if board.phase is Phase.START_SCREEN:
        for place, words in enumerate(changes):
            centred(video, 112 - 12 * (len(changes) - place), words, screen.PINK)
    else:
        for place, line in enumerate(textwrap.wrap(", ".join(changes), 54)):
            font.centred(262 + 7 * place, line, palette.PINK)


def _strip_buttons() -> Iterator[tuple[int, int, str, str, Action]]:
    for line, buttons in enumerate(STRIP_KEYS):
        letters = sum(len(key) + len(word) for key, word, _ in buttons)
        gap = (WIDTH - 4 - LETTER * letters - 3 * len(buttons)) // (len(buttons) - 1)
        x = 2
        for key, word, action in buttons:
            yield x, 8 * line, key, word, action
            x += LETTER * (len(key) + len(word)) + 3 + gap


def strip_action(x: int, y: int) -> Action | None:
    """What a click asks for, while the strip shows its keys."""
    for left, top, key, word, action in _strip_buttons():
        if top <= y < top + 8 and left - 2 <= x < left + LETTER * (len(key) + len(word)) + 5:
            return action
    return None


def _draw_stick(x: int, y: int, switches: Switch) -> None:
    for way in Direction:
        colour = palette.YELLOW if switches & way.switch else palette.DARK_GREY
        pyxel.rect(x + 3 * DX[way.value], y + 2 * DY[way.value], 3, 2, colour)


def draw_strip_keys() -> None:
    """Every practice key, in place of the scores. Each can be clicked too."""
    pyxel.rect(0, 0, WIDTH, _STRIP_Y, palette.BLACK)
    for x, y, key, word, _ in _strip_buttons():
        pyxel.rect(x - 1, y, LETTER * len(key) + 1, 7, palette.YELLOW)
        pyxel.text(x, y + 1, key, palette.BLACK)
        pyxel.text(x + LETTER * len(key) + 2, y + 1, word, palette.WHITE)


def draw_strip(room: Room) -> None:
    """The frame, speed and stick."""
    board = room.board
    pyxel.rect(0, _STRIP_Y, WIDTH, 8, palette.NAVY)
    motion = "REWIND" if room.rewound_for else "FROZEN" if room.frozen else "SPEED"
    parts = [(f"FRAME {max(board.frame - 1, 0)}", palette.WHITE)]
    parts.append((f"{motion} x{SPEEDS[room.speed]}", palette.YELLOW))
    if room.watching:
        length = max(len(room.timeline.replay), 1)
        pyxel.rect(0, _STRIP_Y + 7, WIDTH * board.frame // length, 1, palette.CYAN)
        parts.append(
            ("REPLAY: T TAKES OVER" if room.timeline.has_future else "THE END", palette.CYAN)
        )
    elif room.pilot is not None:
        parts.append(("AUTOPILOT", palette.CYAN))
    elif board.in_game and not room.fair:
        parts.append(("NO HIGH SCORE", palette.GREY))
    font.spans(2, _STRIP_Y + 1, parts, gap=8)
    wish = room.stick.direction if room.frozen else None
    _draw_stick(WIDTH - 8, _STRIP_Y + 3, wish.switch if wish else room.last_switches)


def draw_progress(video: Video, winding: Winding, board: Board) -> None:
    done = (board.frame - winding.start) / max(winding.goal - winding.start, 1)
    pyxel.rect(24, 116, 176, 56, palette.BLACK)
    pyxel.rectb(24, 116, 176, 56, palette.BLUE)
    centred(video, 124, f"WINDING ON {int(100 * done):2}%", screen.YELLOW)
    pyxel.rect(36, 140, 152, 6, palette.DARK_GREY)
    pyxel.rect(36, 140, int(152 * done), 6, palette.YELLOW)
    font.centred(156, f"LEVEL {board.level}   ESC STOPS HERE", palette.WHITE)


class Notices:
    """A few words at the foot of the maze, for a moment. Warnings wait their turn."""

    def __init__(self) -> None:
        self.showing = ""
        self._waiting: list[str] = []
        self._frames = 0

    def say(self, words: str) -> None:
        self.showing, self._frames = words, _NOTICE_FRAMES // 2

    def warn(self, words: str) -> None:
        self._waiting.append(words)

    def tick(self, frames: int) -> None:
        self._frames -= frames
        if self._frames <= 0:
            self.showing = self._waiting.pop(0) if self._waiting else ""
            self._frames = 2 * _NOTICE_FRAMES if self.showing else 0

    def draw(self) -> None:
        if self.showing:
            pyxel.rect(0, 264, WIDTH, 9, palette.NAVY)
            words = self.showing[: WIDTH // LETTER]
            pyxel.text((WIDTH - LETTER * len(words)) // 2, 266, words, palette.YELLOW)
